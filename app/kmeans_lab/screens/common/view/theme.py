"""The look that all charts share. Colors are the page's CSS variables, so light and dark are defined once."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from bokeh.core.properties import expr, field
from bokeh.model import Model
from bokeh.models import (
    ColumnDataSource,
    CustomJSExpr,
    CustomJSHover,
    CustomJSTickFormatter,
    CustomJSTransform,
    HoverTool,
    LinearColorMapper,
    Range1d,
)
from bokeh.plotting import figure

from kmeans_core.support.language import current_language, localized, tr, translatable
from kmeans_lab.model.compute.colors import BLANK_PIXEL, COLORS
from kmeans_lab.model.state.settings import MOST_K

M = TypeVar("M", bound=Model)

FONT = "Inter, system-ui, sans-serif"
# Each marker, and the size at which it weighs about as much as a circle of size 1.
SHAPES = {
    "circle": 1,
    "square": 0.88,
    "triangle": 1.15,
    "diamond": 1.4,
    "inverted_triangle": 1.15,
    "plus": 1.1,
    "hex": 1.1,
    "star": 1.4,
}
_SHORTENED = (
    # Translators: thousands, on a chart's axis, where there is little room.
    translatable("{number}K"),
    # Translators: millions, on a chart's axis.
    translatable("{number}M"),
    # Translators: thousands of millions, on a chart's axis.
    translatable("{number}B"),
    # Translators: millions of millions, on a chart's axis.
    translatable("{number}T"),
)
_SLOTS = range(MOST_K + 1)
_SLOT_SHAPES = [list(SHAPES)[(slot + slot // COLORS) % len(SHAPES)] for slot in _SLOTS]


@dataclass(frozen=True)
class Figure:
    """As a decorator, declares an empty figure. The page shows it wherever a data-chart names its function."""

    build: Callable[[], Any]


def themed(model: M, **variables: str | list[str]) -> M:
    """Have the page set these properties from CSS variables, now and whenever the color scheme changes."""
    model.tags = [*model.tags, {"theme": variables}]
    return model


def chart(x_label: str = "", y_label: str = "") -> Any:
    """Return an empty figure. A scene's "frame" sets its ranges; its axes are named x_axis and y_axis."""
    plot: Any = figure(
        x_range=Range1d(),
        y_range=Range1d(),
        tools=[],
        toolbar_location=None,
        title=None,
        context_menu=None,
        lod_threshold=None,
        sizing_mode="stretch_both",
        outline_line_color=None,
        min_border=6,
        min_border_left=56,  # room for most tick labels, so that the frame holds still as they change
        min_width=0,
        min_height=0,
    )
    themed(plot, background_fill_color="--surface", border_fill_color="--surface")
    plot.grid.clear()
    plot.center = []
    style_axis(plot.xaxis[0], x_label, name="x_axis")
    style_axis(plot.yaxis[0], y_label, name="y_axis").ticker.desired_num_ticks = 4
    return plot


def style_axis(axis: Any, label: str, name: str | None = None) -> Any:
    axis.update(name=name, axis_label=label, minor_tick_line_color=None, major_tick_in=0, major_tick_out=4)
    axis.update(axis_label_text_font_style="normal", axis_label_standoff=3, major_label_standoff=3)
    axis.update(axis_label_text_font=FONT, major_label_text_font=FONT)
    axis.formatter = CustomJSTickFormatter(
        args={"decimal": current_language().decimal, "forms": ["{number}", *map(tr, _SHORTENED)]},
        # Not toLocaleString, which would take a tenth of the time that a chart takes to paint.
        code="""const size = Math.abs(tick)
        const power = size < 1e4 ? 0 : Math.min(4, Math.floor(Math.log10(size) / 3))
        const number = Number((tick / 1000 ** power).toPrecision(9))
        const text = size && size < 1e-4 ? number.toExponential() : String(number)
        return forms[power].replace("{number}", text.replace("-", "−").replace(".", decimal))""",
    )
    muted, line = "--muted", "--axis"
    return themed(
        axis,
        axis_label_text_font_size="--chart-text",
        major_label_text_font_size="--chart-text",
        axis_label_text_color=muted,
        major_label_text_color=muted,
        axis_line_color=line,
        major_tick_line_color=line,
    )


def hover(renderer: Any, tooltips: list[tuple[str, str]], name: str | None = None) -> HoverTool:
    """Return a tooltip whose numbers have the language's marks. A field's format is like {0.0}, {0.[00]} or {0.0%}."""
    formatter = CustomJSHover(
        args={"marks": {mark: localized(mark) for mark in ".,%"}},
        code="""const digits = (format.split(".")[1] ?? "").split("0").length - 1
        const style = format.endsWith("%") ? "percent" : "decimal"
        const options = {style, maximumFractionDigits: digits, minimumFractionDigits: format.includes("[") ? 0 : digits}
        return value.toLocaleString("en-US", options).replace(/[.,%]/g, (mark) => marks[mark])""",
    )
    formatters: dict[str, Any] = {f"@{column}": formatter for column in renderer.data_source.data}
    return HoverTool(name=name, renderers=[renderer], tooltips=tooltips, formatters=formatters, limit=1)


def source(name: str, *columns: str, glide: tuple[str, ...] = ()) -> ColumnDataSource:
    """Return an empty data source that a scene fills by name. `glide` columns are animated between steps."""
    return ColumnDataSource({column: [] for column in columns}, name=name, tags=[{"glide": list(glide)}])


def paint(renderer: Any, **variables: str) -> Any:
    """Color a glyph from CSS variables."""
    themed(renderer.glyph, **variables)
    glyph = renderer.glyph  # for None, the browser would build a copy
    renderer.update(nonselection_glyph=glyph, selection_glyph=glyph, muted_glyph=glyph)
    return renderer


def color_by(column: str, variables: list[str], first: int = 0) -> Any:
    """Return a color mapping that gives the whole numbers from `first` up one CSS variable each."""
    mapper = LinearColorMapper(palette=["gray"] * len(variables), low=first - 0.5, high=first + len(variables) - 0.5)
    return field(column, themed(mapper, palette=variables))


def slot_color() -> Any:
    return color_by("slot", ["--clear", "--unlabeled", *(f"--cluster-{slot % COLORS}" for slot in _SLOTS)], BLANK_PIXEL)


def slot_shape() -> Any:
    lookup = "return Array.from(xs, (slot) => shapes[slot] ?? 'circle')"
    return field("slot", CustomJSTransform(args={"shapes": _SLOT_SHAPES}, v_func=lookup))


def marker_size(zoom: Range1d, size: float | None = None, shaped: bool = False) -> Any:
    """Return a marker size that grows with the plot: `size`, or the "size" column, times the page's `zoom.end`."""
    weights = [SHAPES[shape] for shape in _SLOT_SHAPES] if shaped else []
    code = """const {x, size: own, slot} = this.data
    return Array.from(x, (_, row) => zoom.end * (size ?? own[row]) * (weights[slot?.[row]] ?? 1))"""
    return expr(CustomJSExpr(args={"zoom": zoom, "size": size, "weights": weights}, code=code))


def outcome_color() -> Any:
    """Return a color mapping: one color for starts that reach the best WCSS, and another for the rest."""
    return color_by("worse", ["--good", "--bad"])


def label(plot: Any, data: ColumnDataSource, x: str | float, y: str, **placing: Any) -> Any:
    """Write the source's "text" column on the chart."""
    text = plot.text(x, y, text="text", source=data, text_font={"value": FONT}, **placing)
    return paint(text, text_color="--ink", text_font_size="--chart-text")


def mark_current(plot: Any, data: ColumnDataSource, width: float = 1) -> None:
    """Shade the column at the source's "x": the chosen start, k or seeding."""
    left, right = (
        field("x", CustomJSTransform(v_func=f"return Array.from(xs, (x) => x + {side * width / 2})"))
        for side in (-1, 1)
    )
    paint(plot.vstrip(left, right, source=data, line_color=None), fill_color="--highlight")


def ring(plot: Any, data: ColumnDataSource, x: str, y: str, size: int = 17) -> None:
    paint(plot.scatter(x, y, source=data, size=size, fill_color=None, line_width=2), line_color="--ink")
