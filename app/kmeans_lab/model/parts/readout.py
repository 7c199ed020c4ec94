"""The figures of the finished answer."""

from kmeans_lab.model import narration
from kmeans_lab.model.analysis import Analysis
from kmeans_lab.model.colors import color_of
from kmeans_lab.model.scene import Scene
from kmeans_lab.model.settings import STARTS
from kmeans_lab.model.wording import amount, count, percent


def readout(analysis: Analysis) -> Scene:
    run, starts = analysis.run, analysis.starts
    sizes = run.sizes[analysis.slots.argsort()].tolist()
    standing, wcss = narration.standing(analysis), amount(run.wcss)
    iterations = count(run.iterations, "iteration")
    return {
        "readout.wcss": wcss,
        "readout.standing": standing,
        "readout.tone": "good" if analysis.excess <= 0 and run.converged else "bad",
        "readout.iterations": str(run.iterations),
        "readout.spread": percent(starts.spread),
        "readout.answers": f"{starts.answer_count} of {STARTS}",
        "readout.sizes": [{"size": f"{size:,} ", "slot": color_of(slot)} for slot, size in enumerate(sizes)],
        "readout.is_long": len(wcss) > 9,
        "readout.cannot_fix": analysis.k == 1,
        "spoken.result": f"{narration.finding(analysis)}. WCSS {wcss} after {iterations}. {standing}.",
    }
