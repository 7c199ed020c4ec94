"""The words that settings choose among, with their titles. A title stays English until `tr` shows it."""

from kmeans_core import SEEDINGS
from kmeans_core.alternatives import LINKAGES
from kmeans_core.support.language import translatable
from kmeans_lab.model.wording import SEEDING_NAMES
from kmeans_presets.catalog import CATALOG
from kmeans_presets.tables import SAMPLES

DRAWN = "drawn"  # the point set that the visitor edits
TABLE = "table"  # the point set that is made of a table's columns
OWN, LESSON_TABLE = "own", "lesson"  # tables that no link holds: the visitor's, and one that a lesson brings
SAVED = "segmentation"  # the kind of file that is applied to a table
LESSONS = "lessons"  # the view without a plot: the contents, or a page of text alone
PICTURE = "picture"  # the view whose points are a picture's colors, and the kind of file that the visitor brings to it
COFFEE = "coffee"  # the built-in picture

VIEWS = {
    "explore": translatable("Explore"),
    "choose": translatable("Choose k"),
    "data": translatable("Your data"),
    PICTURE: translatable("Pictures"),
    LESSONS: translatable("Lessons"),
}
SETS = {name: preset.title for name, preset in CATALOG.items()} | {
    DRAWN: translatable("Draw your own"),
    TABLE: translatable("A table"),
}
TABLES = {OWN: translatable("Your table"), LESSON_TABLE: translatable("The lesson’s table")} | {
    name: sample.title for name, sample in SAMPLES.items()
}
PICTURES = {COFFEE: translatable("Coffee"), OWN: translatable("Your picture")}
SEEDING_TITLES = {name: SEEDING_NAMES.get(name, name) for name in SEEDINGS}
COMMON_SEEDINGS = ("random", "k-means++")  # the page folds the others away
METHODS = {
    "mixture": translatable("Gaussian mixture"),
    "density": "DBSCAN",
    "linkage": translatable("Hierarchical clustering"),
}
BESIDE = {
    # Translators: no second plot.
    "none": translatable("Nothing"),
    "truth": translatable("True groups"),
    "scaling": translatable("Raw and standardized"),
    **METHODS,
}
_LINKAGE_NAMES = {
    # Translators: single linkage, in hierarchical clustering.
    "single": translatable("Single"),
    # Translators: complete linkage, in hierarchical clustering.
    "complete": translatable("Complete"),
    # Translators: average linkage, in hierarchical clustering.
    "average": translatable("Average"),
}
LINKAGE_TITLES = {name: _LINKAGE_NAMES.get(name, name.title()) for name in LINKAGES}
PANELS = {
    "overview": translatable("Overview"),
    # Translators: a tab with the different clusterings that the starts end in.
    "answers": translatable("Answers"),
    "restarts": translatable("Seedings"),
    "numbers": translatable("Numbers"),
}
TABS = {
    "rules": translatable("Four rules"),
    # Translators: a valley is a place between two clusters where the points thin out.
    "valleys": translatable("Valleys"),
    "scoreboard": translatable("Scoreboard"),
    "study": translatable("Seeding study"),
}
OF_BUILT_IN_SETS = ("scoreboard", "study")  # tabs that say nothing about a table
DETAILS = {
    "names": translatable("Names"),
    "members": translatable("Members"),
    "profiles": translatable("Profiles"),
    # Translators: a tab on how far the segments can be trusted.
    "trust": translatable("Trust"),
    "labels": translatable("Known labels"),
}
THEMES = {
    "system": translatable("As the system"),
    # Translators: the page’s light colors, as against dark ones.
    "light": translatable("Light"),
    "dark": translatable("Dark"),
}
TOOLS = {
    "centers": translatable("Centers"),
    "add": translatable("Add"),
    # Translators: a tool that sprays points.
    "brush": translatable("Brush"),
    # Translators: a tool that drags points.
    "move": translatable("Move"),
    "erase": translatable("Erase"),
}

INNER_PIECES = ("n", "kmax", "profiles")  # in a lesson, these come with the piece that they lie in
# What `hide=` can remove; each is a data-piece of the page.
PIECES = (
    *("header", "scenarios", "set", "k", "start", "seeding", "more"),
    *("steer", "layers", "method", "save", "steps", "readout", "fix", "panels", "spread", "elbow"),
    *("answers", "seedings", "restarts", "numbers", "verdict", "rules", "silhouettes"),
    *("table", "columns", "preview", "segments", "export"),
    *("picture", "pixels", "bits"),
    *INNER_PIECES,
)
