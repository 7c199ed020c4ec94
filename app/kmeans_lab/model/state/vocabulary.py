"""The words that settings choose among, with their titles on the page."""

from kmeans_core import SEEDINGS
from kmeans_core.alternatives import LINKAGES
from kmeans_lab.model.wording import seeding_name
from kmeans_presets.catalog import CATALOG
from kmeans_presets.tables import SAMPLES

DRAWN = "drawn"  # the point set that the visitor edits
TABLE = "table"  # the point set that is made of a table's columns
OWN, LESSON_TABLE = "own", "lesson"  # tables that no link holds: the visitor's, and one that a lesson brings
SAVED = "segmentation"  # the kind of file that is applied to a table
LESSONS = "lessons"  # the view without a plot: the contents, or a page of text alone
PICTURE = "picture"  # the view whose points are a picture's colors, and the kind of file that the visitor brings to it
COFFEE = "coffee"  # the built-in picture

VIEWS = {"explore": "Explore", "choose": "Choose k", "data": "Your data", PICTURE: "Pictures", LESSONS: "Lessons"}
SETS = {name: preset.title for name, preset in CATALOG.items()} | {DRAWN: "Draw your own", TABLE: "A table"}
TABLES = {OWN: "Your table", LESSON_TABLE: "The lesson’s table"} | {
    name: sample.title for name, sample in SAMPLES.items()
}
PICTURES = {COFFEE: "Coffee", OWN: "Your picture"}
SEEDING_TITLES = {name: seeding_name(name) for name in SEEDINGS}
COMMON_SEEDINGS = ("random", "k-means++")  # the page folds the others away
METHODS = {"mixture": "Gaussian mixture", "density": "DBSCAN", "linkage": "Hierarchical clustering"}
BESIDE = {"none": "Nothing", "truth": "True groups", "scaling": "Raw and standardized", **METHODS}
LINKAGE_TITLES = {name: name.title() for name in LINKAGES}
PANELS = {"overview": "Overview", "answers": "Answers", "restarts": "Seedings", "numbers": "Numbers"}
TABS = {"rules": "Four rules", "valleys": "Valleys", "scoreboard": "Scoreboard", "study": "Seeding study"}
OF_BUILT_IN_SETS = ("scoreboard", "study")  # tabs that say nothing about a table
DETAILS = {"names": "Names", "members": "Members", "profiles": "Profiles", "trust": "Trust", "labels": "Known labels"}
THEMES = {"system": "As the system", "light": "Light", "dark": "Dark"}
TOOLS = {"centers": "Centers", "add": "Add", "brush": "Brush", "move": "Move", "erase": "Erase"}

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
