"""The page's HTML, style and script, put together once for each language."""

import json
from pathlib import Path

from kmeans_lab import screens
from kmeans_lab.model.compute.photograph import MOST_PIXELS
from kmeans_lab.model.languages.caching import per_language
from kmeans_lab.model.lessons.course import PLAY_FIRST
from kmeans_lab.model.protocol.scene import EVENTS
from kmeans_lab.model.report.document import style_sheet
from kmeans_lab.model.segments.names import LONGEST_NAME
from kmeans_lab.model.state import vocabulary
from kmeans_lab.model.state.links import write_changes
from kmeans_lab.model.state.preparing import NOT_OF_ROWS
from kmeans_lab.model.state.settings import PARAMETERS
from kmeans_lab.screens.common.scenarios import scenarios
from kmeans_lab.screens.common.thumbnails import preset_thumbnail
from kmeans_lab.screens.explore.view.source_code import steps_of_the_loop
from kmeans_lab.shell import sharing
from kmeans_lab.shell.bundling import bundle
from kmeans_lab.shell.figures import chart_documents
from kmeans_lab.shell.menu import Menu
from kmeans_lab.templating import environment
from kmeans_presets import catalog, preset, tables

HERE = Path(__file__).parent
_VIEWS = [HERE.parent / "screens" / name / "view" for name in screens.NAMES]
_GIFENC = HERE.parent / "screens" / "lecture" / "view" / "gifenc"
_FIRST_LISTENERS = ("outbox.js", "bindings.js", "controls.js", "charts.js")  # get each scene first, in this order


@per_language
def head(menu: Menu = ()) -> str:
    sheets = sorted(_files(HERE / "css", "*.css"), key=lambda sheet: sheet.name)  # each declares its cascade layer
    return _render(
        "head.html",
        menu=menu,
        style="".join(sheet.read_text(encoding="utf-8") for sheet in sheets) + style_sheet("figures"),
    )


@per_language
def body(menu: Menu = ()) -> str:
    """Return the HTML of the page's body, with its script. The host adds BokehJS before it and its own script after."""
    modules = [*(HERE / "js" / name for name in _FIRST_LISTENERS), *_files(HERE / "js", "*.js")]
    modules.sort(key=lambda each: each.name == "main.js")
    return _render(
        "body.html",
        menu=menu,
        catalog=catalog,
        families=preset,
        tables=tables,
        longest_name=LONGEST_NAME,
        suggested_columns=write_changes(dict.fromkeys(NOT_OF_ROWS)),
        thumbnail=preset_thumbnail,
        scenarios=scenarios(),
        sharing=sharing,
        play_first=PLAY_FIRST,
        steps_of_the_loop=steps_of_the_loop(),
        charts={
            name: json.dumps(figure, separators=(",", ":")).replace("<", "\\u003c")
            for name, figure in chart_documents().items()
        },
        gifenc=(_GIFENC / "gifenc-1.0.3.mjs").read_text(encoding="utf-8"),
        gifenc_license=(_GIFENC / "LICENSE.txt").read_text(encoding="utf-8"),
        events=" ".join(EVENTS),
        script=bundle(modules),
    )


def _files(own: Path, pattern: str) -> list[Path]:
    """Return the files that match in the shell's `own` folder, and then those in each screen's view folder."""
    return [file for folder in (own, *_VIEWS) for file in sorted(folder.glob(pattern))]


def _render(template: str, **values: object) -> str:
    pages = environment([HERE / "html", *_VIEWS])
    pages.globals |= {"parameters": PARAMETERS, "words": vocabulary, "most_pixels": MOST_PIXELS}
    return pages.get_template(template).render(values)
