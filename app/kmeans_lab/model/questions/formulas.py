"""LaTeX formulas as MathML, which browsers typeset and screen readers speak with no script or download."""

import html
import re
from typing import Any, TypeAlias
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

from kmeans_presets.refusal import Refusal

Node: TypeAlias = str | list[Any]  # text, or [tag, attributes, child, …]

# Only what affects layout: \href, \style and \class leave nothing behind.
_ATTRIBUTES = {
    *("display", "displaystyle", "scriptlevel", "mathvariant", "stretchy", "fence", "form", "accent", "separator"),
    *("width", "lspace", "rspace", "minsize", "maxsize", "linethickness", "movablelimits", "columnalign"),
}
_CHILDREN = {"mfrac": 2, "mroot": 2, "msub": 2, "msup": 2, "mover": 2, "munder": 2, "msubsup": 3, "munderover": 3}

# Everyday LaTeX that the converter lacks, and what it has in its place.
_SPELLINGS = {
    r"\\arg(?:\s|\\[,!])*\\(min|max)(?![a-z])": r"\\arg\1",
    r"\\operatorname\*?\{arg(?:\s|\\[,; ])*(min|max)\}": r"\\arg\1 ",
    r"\\arg(?![a-z])": r"\\operatorname{arg}",
    r"\\operatorname\*": r"\\operatorname",
    r"\\(begin|end)\{aligned\}": r"\\\1{align*}",
    r"\\(begin|end)\{gather(?:ed|\*)?\}": r"\\\1{matrix}",
}


def formula(latex: str, block: bool) -> Node:
    known = latex
    for spelling, other in _SPELLINGS.items():
        known = re.sub(spelling, other, known)
    try:
        return _node(convert_to_element(known, display="block" if block else "inline"))
    except Exception as error:  # the library's errors share no base class
        cause = error if type(error) is Refusal else "look for a missing brace or argument"
        raise Refusal(f"cannot typeset ${latex}$: {cause}") from None


def is_garbled(node: Node) -> bool:
    """Whether a formula has an & or a line break outside the environments in which the converter handles them."""
    return isinstance(node, list) and (node in (["mi", {}, "&"], ["mspace", {}]) or any(map(is_garbled, node[2:])))


def _node(element: Element) -> Node:
    text = html.unescape(element.text or "")
    if element.tag == "mi" and text.startswith("\\"):
        raise Refusal(f"{text} is not a known command")
    if len(element) != _CHILDREN.get(element.tag, len(element)):
        raise Refusal("a fraction, root or index lacks a part")
    attributes = {name: value for name, value in element.attrib.items() if name in _ATTRIBUTES}
    return [element.tag, attributes, *([text] if text else []), *map(_node, element)]
