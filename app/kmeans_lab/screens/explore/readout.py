"""The numbers of what the plot shows: a finished run, a step of one, or dragged centers. Also their button."""

from dataclasses import replace

import numpy as np

from kmeans_core.support.language import localized, tr, translatable, trn
from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.compute.colors import color_of
from kmeans_lab.model.protocol.scene import Message, Scene
from kmeans_lab.model.protocol.screen import Turn, action, has_plot, part, showing
from kmeans_lab.model.state.normalization import changed
from kmeans_lab.model.visit.lab import Lab
from kmeans_lab.model.wording import amount, percent
from kmeans_lab.screens.common import narration


@part(Turn.ANSWER, showing(view=("explore", "choose")))
def readout(analysis: Analysis) -> Scene:
    run, starts = analysis.run, analysis.starts
    is_worse = analysis.excess > 0
    if analysis.is_midway:  # nothing may give the ending away
        moment, labels = analysis.moments[analysis.step], analysis.labels_on_show()
        sizes = np.zeros(analysis.k, dtype=np.intp) if labels is None else np.bincount(labels, minlength=analysis.k)
        rounds = max(each.iteration for each in analysis.moments[: analysis.step + 1] if each.kind != "end")
        wcss = "–" if moment.wcss is None else amount(moment.wcss)
        standing, tone, spoken = tr("Where will it end?"), "open", ""
    else:
        sizes, rounds = run.sizes, run.iterations
        if analysis.is_held and (labels := analysis.labels_on_show()) is not None:
            sizes, rounds = np.bincount(labels, minlength=analysis.k), 0
        standing, wcss = narration.standing(analysis), amount(analysis.reported_wcss)
        tone = "good" if not is_worse and run.converged else "bad"
        spoken = trn(
            "{finding}. WCSS {wcss} after {n:,} iteration. {comparison}.",
            "{finding}. WCSS {wcss} after {n:,} iterations. {comparison}.",
            rounds,
            finding=narration.finding(analysis),
            wcss=wcss,
            comparison=standing,
        )
    return {
        "readout.wcss": wcss,
        "readout.standing": standing,
        "readout.tone": tone,
        "readout.iterations": str(rounds),
        "readout.spread": percent(starts.spread),
        "readout.answers": str(starts.answer_count),
        "readout.sizes": [
            {"size": localized(f"{size:,} "), "slot": color_of(slot)}
            for slot, size in enumerate(sizes[analysis.slots.argsort()].tolist())
        ],
        "readout.is_long": len(wcss) > 7,
        **_next_button(analysis, is_worse),
        "spoken.result": spoken,
    }


def _next_button(analysis: Analysis, is_worse: bool) -> Scene:
    """Return the button to offer: run, fix the answer or, if fixing did not reach the best WCSS, see the best start."""
    best = analysis.starts.best_index + 1
    is_over = not analysis.is_held and not analysis.is_midway
    falls_short = analysis.settings.fix and is_worse and not analysis.is_midway
    return {
        "readout.can_run": analysis.is_held,
        "readout.can_fix": analysis.k > 1 and is_over and is_worse != analysis.settings.fix,
        "readout.fix": tr("Fix this answer") if is_worse else tr("Replay the tries"),
        "readout.better": tr("See start {start}", start=best) if falls_short else "",
        "readout.to_better": f"start={best}&partition=0",
    }


@action("fix", has_plot)
def fix(lab: Lab, analysis: Analysis, message: Message) -> None:
    """Go to the moment before the first swap, ready to play."""
    unfixed = analysis.at(changed(lab.settings, fix=False))
    # Translators: the step that repairs a poor answer.
    lab.undo_label = "" if lab.settings.fix else translatable("Fix")
    lab.settings = replace(unfixed.settings, fix=True, unlabeled=False, step=len(unfixed.moments) - 1)
