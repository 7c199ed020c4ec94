"""Every rule for k against the truth, on every built-in set."""

import kmeans_core as km
from kmeans_core.support.language import tr, trc
from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.compute.comparisons import choices_by_set
from kmeans_lab.model.protocol.scene import Scene
from kmeans_lab.model.protocol.screen import Turn, part, showing
from kmeans_lab.model.state.settings import DEFAULTS
from kmeans_presets import CATALOG


@part(Turn.SLOWEST, showing(view="choose", tab="scoreboard"))
def scoreboard(analysis: Analysis) -> Scene:
    choices = choices_by_set(analysis.progress)
    rows = [_row(name, choice, name == analysis.settings.set) for name, choice in choices.items()]
    names = [tr("Verdict"), *(rule.name for rule in choices[DEFAULTS.set].rules.values())]
    totals = [sum(row["picks"][column]["mark"] == "right" for row in rows) for column in range(len(names))]
    title = tr(
        "The verdict is right on {right} of {sets} sets; the best rule on {best}",
        right=totals[0],
        sets=len(rows),
        best=max(totals[1:]),
    )
    return {
        "scoreboard.title": title,
        "scoreboard.columns": [{"text": name} for name in [tr("Point set"), tr("Truth"), *names]],
        "scoreboard.rows": rows,
        "scoreboard.totals": [
            {"text": text} for text in [trc("how many were correct", "Right"), "", *map(str, totals)]
        ],
    }


def _row(name: str, choice: km.Verdict, current: bool) -> Scene:
    preset = CATALOG[name]
    picks = [_pick(rule.pick, preset.true_k) for rule in choice.rules.values()]
    own = (
        _marked(trc("the shape of groups", "not round"), is_right=False)
        if choice.other_shape
        else _pick(choice.k, preset.true_k)
    )
    return {
        "title": tr(preset.title),
        "change": f"set={name}&n={DEFAULTS.n}&kmax={DEFAULTS.kmax}&k={choice.k}",
        "truth": _groups(preset.true_k),
        "picks": [own, *picks],
        "current": current,
    }


def _pick(k: int | None, truth: int) -> Scene:
    return _marked(_groups(k), k == truth)


def _marked(text: str, is_right: bool) -> Scene:
    spoken = trc("correct", "right") if is_right else tr("wrong")
    return {"text": text, "mark": "right" if is_right else "wrong", "spoken": spoken}


def _groups(k: int | None) -> str:
    return "–" if k is None else trc("no groups", "none") if k == 1 else str(k)
