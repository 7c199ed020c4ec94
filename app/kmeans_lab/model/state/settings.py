"""Every setting, declared once. The link format, the page's controls and the Python component all derive from this."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field, fields, replace
from typing import Any, Literal, TypeVar

from kmeans_core.support.language import translatable
from kmeans_lab.model.segments import clustering
from kmeans_lab.model.segments.preparing.pipeline import OPTIONS
from kmeans_lab.model.segments.preparing.wishes import Option, Takes
from kmeans_lab.model.state import vocabulary as words
from kmeans_lab.model.state.drawing import DRAWING, Drawing
from kmeans_lab.model.state.parameters import (
    Flag,
    Labels,
    Length,
    Linked,
    OneOf,
    Several,
    Spot,
    Spots,
    Text,
    Whole,
    Wholes,
    WholesOrNone,
)
from kmeans_presets.catalog import DEFAULT_SIZE, FEWEST_POINTS, MOST_POINTS
from kmeans_presets.tables.limits import MOST_COLUMNS, MOST_ROWS

T = TypeVar("T")

STARTS = clustering.STARTS  # the same as `kmeans-lab run`, so that both reach the same answer
MOST_K = 20
MOST_COLORS = 64
KMAX_BOUNDS = (3, MOST_K)
DISPLAY = ("embed", "hide", "present", "theme")  # how the page is shown, which no lesson changes

_COLUMNS = ("columns", "known", "prepare", *(name for name, option in OPTIONS.items() if option.picks_columns))
_SPACE = ("set", "table", "scale", *_COLUMNS, *OPTIONS)  # these decide what a position means
_PALETTE = ("picture", "colors")
_SEEDS = (*_SPACE, "k", "start", "seeding", "auto", "best")
_POINTS = ("n", "sample", "outlier", "points")
_RUN = (*_SEEDS, *_POINTS, "centers", "labels", "partition")


@dataclass(frozen=True)
class Declaration:
    parameter: Linked
    # frame: where the lab is shown, which a reset or a scenario leaves alone. answer: what is computed.
    # look: how it is drawn.
    role: Literal["frame", "answer", "look"]
    outdated_by: Collection[str] = ()  # a change to one of these puts it back to its default
    in_link: Callable[["Settings"], bool] = lambda settings: True
    undo_name: str = ""  # what to call a change to it, if it takes work to make: that is then a step of the history


def _setting(parameter: Linked, *rules: Any, **more: Any) -> Any:
    return field(default=parameter.blank, metadata={"declaration": Declaration(parameter, *rules, **more)})


def _shows_table(settings: "Settings") -> bool:
    return settings.set == words.TABLE


def _never(settings: "Settings") -> bool:
    return False


def _of_table(parameter: Linked) -> Any:
    """It lasts for as long as its table is on show."""
    return _setting(
        parameter, "frame", ["table"], in_link=_shows_table, undo_name=translatable("the change to the columns or rows")
    )


def _parameter_of(option: Option) -> Linked:
    doc = f"As `{option.flag}`: {option.help}."
    if option.takes is Takes.SWITCH:
        return Flag(option.default, allow_None=option.default is None, doc=doc)
    if option.takes is Takes.COLUMNS:
        return Wholes((1, MOST_COLUMNS), doc=doc)
    return Wholes((0 if option.takes_every_row else 1, MOST_ROWS), doc=doc)


def _with_step_options(cls: type[T]) -> type[T]:
    """Add a setting for each option of the steps of preparation."""
    cls.__annotations__ = {**cls.__annotations__, **dict.fromkeys(OPTIONS, Any)}
    for name, option in OPTIONS.items():
        setattr(cls, name, _of_table(_parameter_of(option)))
    return cls


@dataclass(frozen=True)
@_with_step_options
class Settings:
    """The values of all settings at one moment. Their order is that of a link."""

    view: str = _setting(OneOf("explore", words.VIEWS, doc="The screen on show."), "frame")
    lesson: str = _setting(Text("", doc="The lesson whose text stands beside the view."), "frame", ["view"])
    page: int = _setting(Whole(1, bounds=(1, 999), doc="The lesson’s step."), "frame", ["view", "lesson"])
    variant: int = _setting(
        Whole(0, bounds=(0, 10**9), doc="Which variant of that step. 0: as written."),
        "frame",
        ["view", "lesson", "page"],
    )

    set: str = _setting(
        OneOf("blobs", words.SETS, label=translatable("Point set"), doc="The points to cluster."), "answer"
    )
    n: int = _setting(
        Whole(
            DEFAULT_SIZE,
            bounds=(FEWEST_POINTS, MOST_POINTS),
            label=translatable("Sample size"),
            doc="Points in a generated set.",
        ),
        "answer",
        in_link=lambda settings: not _shows_table(settings),
    )
    sample: int = _setting(Whole(1, bounds=(1, 10**9), doc="Which draw of a generated set."), "answer", ["set"])
    scale: bool | None = _setting(
        Flag(
            None, allow_None=True, label=translatable("Standardize the columns"), doc="None: if they have unlike units."
        ),
        "answer",
        ["set", "table"],
    )
    outlier: tuple[Spot, ...] = _setting(
        Spots(1, doc="Where the outlier set has its far point."),
        "answer",
        ["set"],
        undo_name=translatable("the change to the outlier"),
    )

    # Columns are counted and never named, so a link gives away nothing of a table.
    table: str = _setting(
        OneOf(words.OWN, words.TABLES, doc="The table that set=table shows."), "frame", in_link=_shows_table
    )
    columns: tuple[int, ...] = _of_table(
        WholesOrNone((1, MOST_COLUMNS), doc="The columns to cluster on, from 1. Empty: as suggested. 0: none.")
    )
    known: int | None = _of_table(
        Whole(None, bounds=(0, MOST_COLUMNS), allow_None=True, doc="The column of known labels. 0: none.")
    )
    prepare: bool | None = _of_table(
        Flag(None, allow_None=True, doc="Do more than standardize. None: unless it is a lesson’s table or an array.")
    )
    axes: tuple[int, ...] = _setting(
        Wholes((1, MOST_COLUMNS), doc="Two of the chosen columns to plot. Empty: the principal components."),
        "look",
        ["set", "table", *_COLUMNS],
        in_link=_shows_table,
    )

    picture: str = _setting(OneOf(words.COFFEE, words.PICTURES, doc="The picture that Pictures shows."), "frame")
    # A picture has a k of its own, so that visiting it leaves the other views as they were. A link calls it k.
    colors: int = _setting(
        Whole(6, bounds=(1, MOST_COLORS), doc="The k of Pictures."), "answer", in_link=lambda settings: False
    )

    k: int = _setting(
        Whole(3, bounds=(1, MOST_K), label=translatable("Number of clusters"), doc="How many centers k-means places."),
        "answer",
        in_link=lambda settings: not settings.auto,
    )
    kmax: int = _setting(
        Whole(8, bounds=KMAX_BOUNDS, label=translatable("Largest k"), doc="Where the charts of k end."), "answer"
    )
    start: int = _setting(
        Whole(
            1,
            bounds=(1, STARTS),
            # Translators: a noun, on a slider. Each start is one run from its own first centers.
            label=translatable("Start"),
            doc="Which of the seeded starts to show.",
        ),
        "answer",
        in_link=lambda settings: not settings.best,
    )
    seeding: str = _setting(OneOf("random", words.SEEDING_TITLES, doc="How a start picks its centers."), "answer")
    auto: bool = _setting(Flag(False, doc="Use the suggested k."), "answer", ["set", "k", "centers"])
    best: bool = _setting(Flag(False, doc="Show the best start."), "answer", ["set", "start", "centers"])
    centers: tuple[Spot, ...] = _setting(
        Spots(MOST_K, doc="Starting centers in place of the seeding’s, in the plot’s units."),
        "answer",
        [*_SEEDS, "labels", "partition"],
        # Those not yet moved sit on rows of the visitor's table.
        in_link=lambda settings: not (_shows_table(settings) and settings.table == words.OWN),
        undo_name=translatable("the change to the centers"),
    )
    taps: tuple[Spot, ...] = _setting(
        Spots(MOST_K, doc="The centers placed so far, in a lesson’s step that begins with none."),
        "look",
        [*_SEEDS, "centers", "labels", "partition", "view"],
        in_link=lambda settings: not (_shows_table(settings) and settings.table == words.OWN),
    )
    dragged: bool = _setting(
        Flag(False, doc="The centers were dragged from an answer, and keep its colors."),
        "answer",
        [*_SEEDS, "centers", "labels", "partition"],
    )
    labels: tuple[int, ...] = _setting(
        Labels((1, MOST_K), doc="A first cluster for each point, from 1, to start from in place of centers."),
        "answer",
        [*_SEEDS, *_POINTS, "centers", "partition"],
        undo_name=translatable("the change to the labels"),
    )
    partition: bool = _setting(
        Flag(
            False,
            label=translatable("Start from random labels"),
            doc="Give each point a random cluster, in place of seeding.",
        ),
        "answer",
        ["set", "table", "seeding", "best", "centers", "labels"],
    )
    fix: bool = _setting(Flag(False, doc="Go on by moving centers between regions."), "answer", _RUN)
    step: int | None = _setting(
        Whole(None, bounds=(0, 10**6), allow_None=True, doc="The moment of the run on show. None: the end."),
        "look",
        [*_RUN, *_PALETTE, "fix", "view"],
    )

    territories: bool = _setting(
        Flag(True, label=translatable("Territories"), doc="Shade each center’s region."), "look"
    )
    trails: bool = _setting(
        Flag(True, label=translatable("Trails of the centers"), doc="Draw each center’s path."), "look"
    )
    lines: bool = _setting(
        Flag(False, label=translatable("Lines to the centers"), doc="Join each point to its center."), "look"
    )
    unlabeled: bool = _setting(
        Flag(False, label=translatable("Unlabeled points only"), doc="Hide the answer."), "look", ["view", "step"]
    )
    beside: str = _setting(OneOf("none", words.BESIDE, doc="A second plot."), "look", ["view"])
    radius: float | None = _setting(Length(doc="DBSCAN’s, in the plot’s units. None: as suggested."), "answer", _SPACE)
    neighbors: int = _setting(Whole(5, bounds=(1, 50), doc="Points in the radius that make a core point."), "answer")
    linkage: str = _setting(OneOf("ward", words.LINKAGE_TITLES, doc="How far apart two clusters are."), "answer")
    panel: str = _setting(OneOf("overview", words.PANELS, doc="The tab on show in Explore."), "look")
    squared: bool = _setting(
        Flag(
            False,
            # Translators: show squared distances.
            label=translatable("Squared"),
            doc="List squared distances under Numbers.",
        ),
        "look",
    )
    row: int = _setting(
        Whole(1, bounds=(1, 10**9), doc="A point whose page of the Numbers table is on show."), "look", [*_SPACE, "n"]
    )
    tab: str = _setting(OneOf("rules", words.TABS, doc="The tab on show in Choose k."), "look")
    detail: str = _setting(OneOf("names", words.DETAILS, doc="The tab on show in Your data."), "look")
    segment: int = _setting(Whole(1, bounds=(1, MOST_K), doc="The segment whose members are listed."), "look", _SPACE)
    rank: int = _setting(
        Whole(1, bounds=(1, MOST_ROWS), doc="Where the list of members begins."), "look", [*_SEEDS, "segment", "find"]
    )
    member: int = _setting(
        Whole(0, bounds=(0, MOST_ROWS), doc="The row that is ringed. 0: none."), "look", ["set", "table"]
    )
    # What is typed in a search is a piece of the table, and so stays out of the link.
    find: str = _setting(Text("", doc="Text to look for in the rows."), "look", ["table", "segment"], in_link=_never)
    find_column: str = _setting(
        Text("", doc="Text to look for in the columns’ names."), "look", ["table"], in_link=_never
    )
    tool: str = _setting(
        OneOf("none", {"none": "None", **words.TOOLS}, doc="What pointing at the plot does."), "look", ["view", "set"]
    )

    embed: bool = _setting(Flag(False, doc="One compact view, for a frame."), "frame")
    hide: tuple[str, ...] = _setting(Several(words.PIECES, doc="Pieces of the page to remove."), "frame")
    present: bool = _setting(Flag(False, doc="One large plot for a hall, led by a clicker."), "frame")
    revealed: bool = _setting(
        Flag(False, doc="While presenting, show the findings."), "look", ["view", "lesson", "page", "set", "present"]
    )
    theme: str = _setting(OneOf("system", words.THEMES, doc="Light or dark colors."), "frame")

    # Last, since it is by far the longest part of a link.
    points: Drawing = _setting(  # noqa: RUF009
        DRAWING,
        "answer",
        in_link=lambda settings: settings.set == words.DRAWN,
        undo_name=translatable("the change to the points"),
    )

    @staticmethod
    def declarations() -> dict[str, Declaration]:
        return _DECLARATIONS

    @property
    def has_typed_points(self) -> bool:
        return self.set == words.DRAWN and self.points.is_typed

    def of(self, name: str) -> Any:
        """The value of a setting that a step of preparation declares."""
        return getattr(self, name)

    def of_steps(self) -> dict[str, Any]:
        return {name: self.of(name) for name in OPTIONS}

    def of_role(self, role: str) -> dict[str, Any]:
        return {name: getattr(self, name) for name, each in _DECLARATIONS.items() if each.role == role}

    def in_effect(self) -> "Settings":
        """A picture is clustered by its start and seeding alone. The other choices wait for the other views."""
        if self.view != words.PICTURE:
            return self
        kept = ("view", "lesson", "page", *_PALETTE, "start", "seeding", "step", "revealed", *DISPLAY)
        return Settings(k=self.colors, kmax=MOST_COLORS, **{name: getattr(self, name) for name in kept})

    def displayed_as(self, other: "Settings") -> "Settings":
        """These settings with the other's DISPLAY."""
        return replace(self, **{name: getattr(other, name) for name in DISPLAY})

    @property
    def is_before_reveal(self) -> bool:
        return self.present and not self.revealed

    def frame(self) -> "Settings":
        """The defaults, in the same view and frame."""
        return Settings(**self.of_role("frame"))


_DECLARATIONS: dict[str, Declaration] = {each.name: each.metadata["declaration"] for each in fields(Settings)}
PARAMETERS = {name: each.parameter for name, each in _DECLARATIONS.items()}
DEFAULTS = Settings()
