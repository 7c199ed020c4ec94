"""HTML and SVG as trees of [tag, attributes, child, …]. A string is always text, so no name can become markup."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias
from xml.etree import ElementTree

from kmeans_lab.model.compute.colors import color_of, slots_by_position
from kmeans_lab.model.segments import Segmentation

Node: TypeAlias = list[Any]
Child: TypeAlias = Node | str | None  # None and "" are left out


def element(tag: str, *children: Child, **attributes: object) -> Node:
    """`tag` may carry classes, as in "p.hint". An underscore in an attribute's name is a hyphen."""
    name, *classes = tag.split(".")
    named = {key.replace("_", "-"): str(value) for key, value in attributes.items()}
    return [name, named | ({"class": " ".join(classes)} if classes else {}), *filter(None, children)]


def as_html(node: Node) -> str:
    builder = ElementTree.TreeBuilder()

    def build(tag: str, attributes: dict[str, str], *children: Any) -> None:
        builder.start(tag, attributes)
        for child in children:
            builder.data(child) if isinstance(child, str) else build(*child)
        builder.end(tag)

    build(*node)
    return ElementTree.tostring(builder.close(), encoding="unicode", method="html")


def table(label: str, head: Sequence[Any], rows: Iterable[Sequence[Any]]) -> Node:
    """Each row begins with its heading. A cell that is not a "td" yet is put in one."""

    def line(first: Child, *cells: Child) -> Node:
        wrapped = (cell if isinstance(cell, list) and cell[0] == "td" else element("td", cell) for cell in cells)
        return element("tr", element("th", first, scope="row"), *wrapped)

    headings = element("tr", *(element("th", each, scope="col") for each in head))
    grid = element("table.facts", element("thead", headings), element("tbody", *(line(*row) for row in rows)))
    return element("div.wide", grid, tabindex=0, role="group", aria_label=label)


def section(title: str, means: str, *content: Child) -> Node:
    """Under a title that states its finding, and a line on how to read it."""
    return element("section.finding", element("h3", title), means and element("p.how", means), *content)


def bar(share: float) -> Node:
    return element("span.meter", element("span", style=f"width:{min(1, max(0, share)):.1%}"), aria_hidden="true")


def colors(found: Segmentation) -> list[int]:
    """Each segment's data-slot."""
    return [color_of(slot) for slot in slots_by_position(found.run.centers)]


def badge(number: int, color: int, name: str = "") -> Node:
    """A screen reader hears the name too."""
    hidden = element("span.spoken", f" {name}") if name else None
    return element("span.badge", str(number), hidden, data_slot=color, **({"title": name} if name else {}))


def badges(found: Segmentation, spoken: bool = True) -> list[Node]:
    pairs = zip(found.segments, colors(found), strict=True)
    return [badge(each.label + 1, color, each.name if spoken else "") for each, color in pairs]


def named(mark: Node, *text: Child) -> Node:
    return element("span.with-badge", mark, element("span", *text))


def stretched(width: float, height: float, *shapes: Node, **attributes: object) -> Node:
    """A drawing that fills whatever box the style sheet gives it, and so must hold no text."""
    return element("svg", *shapes, viewBox=f"0 0 {width} {height}", preserveAspectRatio="none", **attributes)
