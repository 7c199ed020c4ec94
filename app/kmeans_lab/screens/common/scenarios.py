"""One-click set-ups, each showing one finding."""

from kmeans_lab.model.visit.lab import Lab


def scenarios() -> dict[str, str]:
    """Return each scenario's query, by its title."""
    starts = Lab().analysis().starts
    lucky, unlucky = starts.best_index + 1, int(starts.wcss.argmax()) + 1
    return {
        "Lucky start": f"start={lucky}",
        "Unlucky start": f"start={unlucky}",
        "k-means++": f"start={unlucky}&seeding=k-means%2B%2B",
        "The ring": "set=ring&k=2",
        "Uneven set": "set=uneven&k=3",
        "Confident lattice": "set=lattice&n=100&k=4",
        "Dollars and years": "set=households&k=2&beside=scaling",
    }
