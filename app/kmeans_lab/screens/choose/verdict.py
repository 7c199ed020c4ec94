"""How many groups there are: the verdict, and the curve and pick of each usual rule."""

import numpy as np

import kmeans_core as km
from kmeans_core.support.language import tr
from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.protocol.scene import Scene
from kmeans_lab.model.protocol.screen import Turn, part, showing
from kmeans_lab.model.report import evidence
from kmeans_lab.model.state.vocabulary import TABLE
from kmeans_lab.model.wording import amount


@part(Turn.SLOW, showing(view="choose"))
def verdict(analysis: Analysis) -> Scene:
    choice = analysis.choice
    is_table = analysis.settings.set == TABLE  # which is worth dividing even without natural groups
    useful = choice.suggested if is_table else choice.k
    reasons = [choice.reason]
    if choice.sample_size:
        reasons.append(tr("The verdict rests on a sample of {size:,} points.", size=choice.sample_size))
    if is_table:
        reasons.append(choice.why)
    scene: Scene = {
        "verdict.headline": choice.headline,
        "verdict.reason": " ".join(reasons),
        "verdict.of_table": is_table,
        "verdict.adopt": f"k={useful}",
        "verdict.adopt_text": tr("Use k = {k}", k=useful)
        if useful == choice.k
        else tr("Use the suggested k = {k}", k=useful),
        "verdict.names_k": is_table or not choice.other_shape,
        "verdict.is_adopted": str(useful == analysis.k).lower(),
        "spoken.verdict": tr("Verdict: {headline}.", headline=choice.headline),
    }
    for key, rule in choice.rules.items():
        scene |= _rule(f"rule-{key}", rule, analysis.k)
    return scene


@part(Turn.SLOW, showing(view="choose", tab="valleys"))
def valleys(analysis: Analysis) -> Scene:
    return {"valleys": [evidence.valleys(analysis.choice, analysis.run.centers, analysis.slots.tolist())]}


def _rule(chart: str, rule: km.Rule, current: int) -> Scene:
    ks = np.arange(1, len(rule.curve) + 1)
    defined = np.isfinite(rule.curve)
    values = rule.curve[defined]
    errors = np.zeros(len(values)) if rule.errors is None else np.nan_to_num(rule.errors[defined])
    low, high = ((values - errors).min(), (values + errors).max()) if len(values) else (0.0, 1.0)
    margin = 0.14 * (high - low) or 0.5
    picked = ks[defined] == rule.pick
    listed = "; ".join(f"k = {k}: {amount(value, 3)}" for k, value in zip(ks[defined], values, strict=True))
    sampled = " " + tr("(Sample of {size:,}.)", size=rule.sample_size) if rule.sample_size else ""
    return {
        f"{chart}/frame": {"low": (0.5, low - margin), "high": (len(ks) + 0.5, high + margin)},
        f"{chart}/ticks": {"ticks": ks[:: 1 + len(ks) // 11].tolist()},
        f"{chart}/y_axis": {"axis_label": rule.measure},
        f"{chart}/curve": {"k": ks[defined], "value": values, "low": values - errors, "high": values + errors},
        f"{chart}/pick": {"k": ks[defined][picked], "value": values[picked]},
        f"{chart}/current": {"x": [current]},
        f"{chart}.title": _title(rule),
        f"{chart}.adopt": f"k={rule.pick or current}",
        f"{chart}.has_no_pick": rule.pick is None,
        f"{chart}.asks": rule.asks + sampled,
        f"{chart}.text": f"{rule.measure}. " + (listed or tr("Undefined for these points.")),
    }


def _title(rule: km.Rule) -> str:
    if rule.pick is None:
        # Translators: {rule} is a rule’s name, such as Elbow or Silhouette, without an article.
        return tr("{rule} picks no k", rule=rule.name)
    if rule.pick == 1:
        return tr("{rule} picks 1: no groups", rule=rule.name)
    if rule.pick == len(rule.curve):
        # Translators: the edge is the largest k that was tried.
        return tr("{rule} picks {k}, the edge", rule=rule.name, k=rule.pick)
    return tr("{rule} picks {k}", rule=rule.name, k=rule.pick)
