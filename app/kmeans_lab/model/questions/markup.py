"""A lesson's Markdown as a tree of elements. The page builds those one by one, so no text is ever read as HTML."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.dollarmath import dollarmath_plugin

from kmeans_lab.model.questions.formulas import Node, formula
from kmeans_presets.refusal import Refusal

VALUE = "value"  # the tag of a {value} that is still to be filled in
MISTAKE = "mistake"  # and of what could not be read; its text says why
_BRACES = re.compile(r"\{([^{}]*)\}")
_K_WORD = re.compile(r"\b(k-[a-z]+)")  # a line must not end on the "k-" of k-means


def _value_rule(state: StateInline, silent: bool) -> bool:
    if not (found := _BRACES.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.push(VALUE, "", 0).content = found[1].strip()
    state.pos = found.end()
    return True


_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
_MARKDOWN.use(dollarmath_plugin, allow_labels=False, allow_space=False, allow_digits=False, double_inline=True)
_MARKDOWN.inline.ruler.push(VALUE, _value_rule)


@lru_cache(maxsize=2000)
def parse(text: str, inline: bool = False) -> list[Node]:
    return _children(SyntaxTreeNode(_MARKDOWN.parseInline(text) if inline else _MARKDOWN.parse(text)))


def filled(nodes: list[Node], text_of: Callable[[str], str]) -> list[Node]:
    """Return the nodes with each value written out."""

    def fill(node: Node) -> Node:
        if isinstance(node, str):
            return node
        if node[0] == MISTAKE:
            raise Refusal(node[2])
        return text_of(node[2]) if node[0] == VALUE else [*node[:2], *map(fill, node[2:])]

    return [fill(node) for node in nodes]


def elements(nodes: list[Node]) -> Iterator[list[Any]]:
    """Yield all the elements at any depth, in the order of the text."""
    for node in nodes:
        if isinstance(node, list):
            yield node
            yield from elements(node[2:])


def query_of(element: list[Any]) -> str:
    """Return what a link to a step or a button applies; empty for any other element."""
    return str(element[1].get("data-go") or element[1].get("value", ""))


def _children(parent: SyntaxTreeNode) -> list[Node]:
    nodes: list[Node] = []
    for child in parent.children:
        try:
            nodes += _nodes(child)
        except Refusal as mistake:
            nodes.append([MISTAKE, {}, str(mistake)])
    return nodes


def _nodes(node: SyntaxTreeNode) -> list[Node]:
    match node.type:
        case "text":
            pieces = enumerate(_K_WORD.split(node.content))
            return [["span", {"class": "unbroken"}, piece] if at % 2 else piece for at, piece in pieces]
        case "softbreak":
            return [" "]
        case "value":
            return [[VALUE, {}, node.content]]
        case "math_inline" | "math_inline_double" | "math_block":
            return [formula(node.content.strip(), block=node.type != "math_inline")]
        case "code_inline":
            return [["code", {}, node.content]]
        case "fence" | "code_block":
            return [["pre", {"tabindex": "0"}, node.content]]
        case "image":
            raise Refusal("a lesson cannot hold an image, since that would call another site")
        case "link":
            return [[*_link(str(node.attrs["href"])), *_children(node)]]
        case "heading":  # the step's title is the h3
            return [["h4", {}, *_children(node)]]
        case _ if node.type == "inline" or node.hidden:
            return _children(node)
        case _:
            start = {"start": node.attrs["start"]} if "start" in node.attrs else {}
            return [[node.tag, start, *_children(node)]]


def _link(address: str) -> tuple[str, dict[str, str]]:
    if address.startswith("?lesson="):
        return "a", {"href": address, "data-go": address[1:]}
    if address.startswith("?"):
        return "button", {"class": "link", "data-action": "change", "value": address[1:]}
    if address.startswith(("https://", "http://", "mailto:")):
        return "a", {"href": address, "target": "_blank", "rel": "noreferrer"}
    raise Refusal(f"the link “{address}” must begin with https://, or with ? to change the lab")
