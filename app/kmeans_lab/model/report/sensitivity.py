"""How far the segments agree with those of each other choice, as a table."""

from collections.abc import Callable

from kmeans_core.support.language import tr, trc
from kmeans_core.support.progress import Progress
from kmeans_lab.model.report.elements import Child, Node, badges, bar, element, section, table
from kmeans_lab.model.segments import Segmentation
from kmeans_lab.model.segments.findings import sensitivity as finding
from kmeans_lab.model.wording import signed


def sensitivity_table(
    found: Segmentation, heading: Callable[[finding.Choice], Child] = str, progress: Progress = None
) -> Node | None:
    """`heading` makes what names each choice."""
    if not (trials := finding.sensitivity(found, progress)):
        return None
    marks = badges(found)

    def survivors(labels: list[int]) -> Node:
        if len(labels) in (0, len(marks)):
            return element("td.survivors", trc("segments", "All") if labels else trc("segments", "None"))
        return element("td.survivors", *(marks[label] for label in labels))

    rows = (
        [
            heading(each.choice),
            element(
                "td.agreement" + ".weak" * each.outcome.matters, signed(each.outcome.match), bar(each.outcome.match)
            ),
            survivors(each.survivors),
        ]
        for each in trials
    )
    notes = (element("li", text) for text in (*finding.near_repeats(found), tr(finding.MATCH_MEANS)))
    # Translators: headings of a table: how the clustering was done again, and which segments are still found.
    head = [tr("Redone"), tr("Agreement"), tr("Survive")]
    return section(
        finding.sensitivity_headline(found, trials),
        finding.weakest_point(trials),
        table(tr("Other choices"), head, rows),
        element("ul.how", *notes),
    )
