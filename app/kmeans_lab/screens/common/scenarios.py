"""One-click set-ups, each showing one finding."""

from kmeans_core.support.language import translatable
from kmeans_lab.model.visit.lab import Lab


def scenarios() -> dict[str, str]:
    """Return each scenario's query, by its title."""
    starts = Lab().analysis().starts
    lucky, unlucky = starts.best_index + 1, int(starts.wcss.argmax()) + 1
    return {
        translatable("Lucky start"): f"start={lucky}",
        translatable("Unlucky start"): f"start={unlucky}",
        translatable("k-means++"): f"start={unlucky}&seeding=k-means%2B%2B",
        translatable("The ring"): "set=ring&k=2",
        translatable("Uneven set"): "set=uneven&k=3",
        # Translators: k-means reports clusters in a regular grid of points, which has none.
        translatable("Confident lattice"): "set=lattice&n=100&k=4",
        translatable("Dollars and years"): "set=households&k=2&beside=scaling",
    }
