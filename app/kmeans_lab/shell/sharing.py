"""What Share offers for a frame: how much of the lab it shows, and the snippet that each host takes."""

from dataclasses import dataclass

from kmeans_core.support.language import translatable
from kmeans_lab.model.state.vocabulary import PICTURE

_TOOLS = ("steer", "layers", "save")
_RESULTS = ("readout", "spread", "elbow", "answers", "seedings", "restarts", "numbers")


@dataclass(frozen=True)
class Preset:
    title: str
    about: str
    hides: dict[str, tuple[str, ...]]  # by view. A lesson chooses its own pieces, so it takes no preset that has these
    embeds: bool = True

    def queries(self) -> dict[str, str]:
        """Return, by view, what this preset puts in a link."""
        return {view: f"hide={','.join(pieces)}" for view, pieces in self.hides.items()}


def _after(earlier: Preset, title: str, about: str, hides: dict[str, tuple[str, ...]]) -> Preset:
    """Return a preset that hides all that an earlier one does, and more."""
    return Preset(title, about, {view: (*pieces, *hides[view]) for view, pieces in earlier.hides.items()})


_EXERCISE = Preset(
    translatable("One exercise"),
    translatable("Fixed points, with controls and results"),
    {
        "explore": ("set", "fix", *_TOOLS),
        "choose": ("set", *_TOOLS),
        "data": ("table", "export", *_TOOLS),
        PICTURE: ("picture", *_TOOLS),
    },
)
_SLIDE = _after(
    _EXERCISE,
    translatable("A slide"),
    translatable("The charts, with their sliders"),
    {
        "explore": ("header", "seeding", *_RESULTS),
        "choose": ("header", "seeding", "silhouettes"),
        "data": ("header", "columns", "preview"),
        PICTURE: ("header", "seeding", "readout", "pixels", "bits"),
    },
)
_FIGURE = _after(
    _SLIDE,
    translatable("A figure"),
    translatable("The charts alone"),
    {
        "explore": ("k", "start", "steps", "method"),
        "choose": ("k", "start", "steps", "verdict"),
        "data": ("k", "start", "steps", "segments"),
        PICTURE: ("k", "start", "steps"),
    },
)
PRESETS = {
    "lab": Preset(translatable("Whole lab"), translatable("Every view and lesson"), {}, embeds=False),
    "view": Preset(translatable("This view"), translatable("As it is now, made compact"), {}),
    "exercise": _EXERCISE,
    "slide": _SLIDE,
    "figure": _FIGURE,
}


def _frame(source: str = "src", width: str = "100%", more: str = "") -> str:
    return (
        f'<iframe {source}="{{src}}" title="k-means lab" width="{width}" height="{{height}}" style="border: 0"'
        f' allow="clipboard-write; fullscreen"{more}></iframe>'
    )


_LAZY = ' loading="lazy"'
_RESIZING = """<script>addEventListener("message", (e) =>
  document.querySelectorAll("iframe[title='k-means lab']").forEach((f) => {
  if (f.contentWindow === e.source && e.data?.subject === "lti.frameResize") f.height = e.data.height }))</script>"""

# By host. The page fills in {height}, and the address: {src} escaped for HTML, and {address} as it is.
SNIPPETS = {
    "html": f"{_frame(more=_LAZY)}\n{_RESIZING}",
    "canvas": _frame(more=_LAZY),  # it strips scripts, and resizes the frame itself
    "quarto": "~~~{=html}\n" + _frame(more=' data-external="1"') + "\n~~~",  # or embed-resources would inline the page
    "reveal": f"<section>\n  {_frame('data-src', '900')}\n</section>",
    "sphinx": f".. raw:: html\n\n   {_frame(more=_LAZY)}",
    "address": "{address}",
}
HOSTS = {
    "html": translatable("Moodle, MkDocs or any HTML"),
    "canvas": "Canvas",
    "quarto": "Quarto",
    "reveal": "reveal.js",
    "sphinx": "Sphinx",
    "address": translatable("A tool that asks for an address"),
}
