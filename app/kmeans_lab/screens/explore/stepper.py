"""The step bar: the current step of the run, the highlighted line of pseudocode, and WCSS so far."""

from kmeans_core.support.language import tr
from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.protocol.scene import Scene
from kmeans_lab.model.protocol.screen import Turn, part, showing, shows_picture
from kmeans_lab.model.wording import amount
from kmeans_lab.screens.common.wcss_axis import wcss_range

LINES = {
    "seed": ("label", "pick", "seed"),
    "assign": ("assign",),
    "move": ("move",),
    "stop": ("end",),
    "fix": ("swap", "kept", "undone", "fixed"),
}


@part(Turn.ANSWER, lambda analysis: showing(view="explore")(analysis) or shows_picture(analysis))
def stepper(analysis: Analysis) -> Scene:
    moments, step, moment = analysis.moments, analysis.step, analysis.moment
    last = len(moments) - 1
    steps = [index for index, each in enumerate(moments) if each.wcss is not None]
    wcss = [each.wcss for each in moments if each.wcss is not None]
    past = sum(index <= step for index in steps)
    low, high = wcss_range(wcss)
    return {
        "setting.step": step,
        "step.last": last,
        "step.text": tr("Step {step} of {last}", step=step, last=last),
        "step.at_first": step == 0,
        "step.at_last": step == last,
        **{f"line.{line}": bool(moment and moment.kind in kinds) and "step" for line, kinds in LINES.items()},
        "trace/frame": {
            "low": (-0.032 * last, low - 0.1 * (high - low)),
            "high": (1.032 * last, high + 0.1 * (high - low)),
        },
        "trace/past": {"step": steps[:past], "wcss": wcss[:past]},
        "trace/now": {"step": steps[:past][-1:], "wcss": wcss[:past][-1:]},
        "trace.value": amount(wcss[past - 1]) if past else "–",
        "trace.text": tr(
            "WCSS at each half-step so far, from {first} to {last}.", first=amount(wcss[0]), last=amount(wcss[past - 1])
        )
        if past
        else tr("There is no WCSS until the points are assigned."),
    }
