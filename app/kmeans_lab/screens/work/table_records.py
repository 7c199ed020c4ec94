"""The records of the work on the visitor's table, for the browser to store."""

from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.protocol.scene import Scene
from kmeans_lab.model.protocol.screen import Turn, part
from kmeans_lab.model.state.vocabulary import OWN
from kmeans_lab.model.visit.table_records import own_records


@part(Turn.CONTROLS, lambda analysis: analysis.snapshot.is_kept)
def table_records(analysis: Analysis) -> Scene:
    """The file's hash and its records. They are in several keys, so that a slider does not send the names again."""
    records = own_records(now := analysis.snapshot)
    is_worth_keeping = any(each.is_worth_keeping for each in records)
    *earlier, latest = [each.as_data() for each in records] if is_worth_keeping else [{}]
    return {
        "record.digest": now.files[OWN].digest if records else "",
        "record.earlier": earlier,
        "record.names": latest.pop("names", []),
        "record.latest": latest or None,
    }
