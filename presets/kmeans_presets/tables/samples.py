"""Tables to start from."""

from dataclasses import dataclass
from importlib.resources import files

from kmeans_core.support.language import translatable
from kmeans_presets.tables.reader import read
from kmeans_presets.tables.table import Table


@dataclass(frozen=True)
class Sample:
    """Its words are English. Call `tr` on them where they are shown."""

    title: str
    about: str
    credit: str


SAMPLES: dict[str, Sample] = {
    "customer_segments": Sample(
        translatable("Customers"),
        translatable("What customers spend in a year, and how often they visit."),
        translatable("Synthetic, with the parameters of the tutorial “k-Means Clustering From Scratch”."),
    ),
    "faithful": Sample(
        # Translators: the name of a geyser.
        translatable("Old Faithful"),
        translatable("How long the geyser erupts, and the wait between eruptions, in minutes."),
        translatable("Azzalini & Bowman (1990) and Härdle (1991), as shipped with R."),
    ),
    "iris": Sample(
        translatable("Iris"),
        translatable("Petal and sepal sizes of three species of iris, in centimeters."),
        translatable("Anderson (1935) and Fisher (1936), as shipped with R."),
    ),
    "penguins": Sample(
        translatable("Palmer penguins"),
        translatable("Bill, flipper and body measurements of three species of penguin."),
        translatable("Horst, Hill & Gorman (2020); collected by Kristen Gorman and Palmer Station LTER. CC0."),
    ),
}


def load_sample(name: str) -> Table:
    if name not in SAMPLES:
        raise ValueError(f"unknown sample table {name!r}: choose from {', '.join(SAMPLES)}")
    return read(files("kmeans_presets").joinpath("data", f"{name}.csv").read_text(encoding="utf-8"))
