"""The picture in its k colors, finished or at one step, with its palette and what it costs."""

from pathlib import PurePath

import numpy as np

from kmeans_core.quantization import Quantized, label_bits
from kmeans_core.support.arrays import Floats
from kmeans_core.support.language import tr, translatable, trn
from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.compute.photograph import css_colors
from kmeans_lab.model.protocol.scene import Message, Scene, download
from kmeans_lab.model.protocol.screen import Turn, action, part, shows_picture
from kmeans_lab.model.visit.lab import Lab
from kmeans_lab.model.wording import amount, count, percent
from kmeans_lab.screens.common import narration
from kmeans_lab.screens.picture.encoding import QUICKEST, SMALLEST, as_png, data_url
from kmeans_presets.refusal import Refusal

_BARE = np.full((1, 3), 0.5)  # the canvas before there is a palette
_SENTENCES = {
    "points": translatable(
        "Each pixel is a point with three coordinates: its red, green and blue. There is no palette yet."
    ),
    "pick": translatable("The seeding picks the palette from the picture’s own colors, each far from those before it."),
    "seed": translatable("The palette starts as colors that the seeding picked from the picture."),
    "assign": translatable("Every pixel takes the nearest color of the palette."),
    "move": translatable("Each color of the palette becomes the mean of the pixels that took it."),
    "end": translatable("The palette has stopped changing."),
}


@part(Turn.PLOT, shows_picture, sent_at_once=shows_picture)
def painting(analysis: Analysis) -> Scene:
    moment, centers = analysis.moment, analysis.centers_on_show
    labels, colors = _painted(analysis).labels, _colors(analysis)
    title, sentence = (
        (narration.describe(analysis, moment)[0], tr(_SENTENCES[moment.kind])) if moment else _found(analysis)
    )
    name = trn("{n:,} color", "{n:,} colors", len(centers)) if len(centers) else tr("No colors yet")
    shares = np.bincount(labels.ravel(), minlength=len(colors)) / labels.size
    swatches = [
        {"color": color, "text": tr("{color}: {share} of the pixels", color=color, share=percent(share))}
        for color, share in zip(css_colors(centers), shares.tolist(), strict=False)
    ]
    return {
        "scatter.title": title,
        "scatter.sentence": sentence,
        "spoken.step": narration.spoken(title, sentence) if moment else "",
        "painting.url": data_url(as_png(labels, colors, QUICKEST)),
        "painting.name": name,
        "painting.text": tr("The same picture, repainted: {title}.", title=name),
        "palette": [swatches[at] for at in centers.sum(axis=1).argsort(kind="stable")],
        "palette.is_large": analysis.k > 16,
    }


@part(Turn.ANSWER, shows_picture)
def cost(analysis: Analysis) -> Scene:
    """Return the figures of the picture on show, which may be that of a step."""
    photograph, run, moment = analysis.snapshot.photograph, analysis.run, analysis.moment
    centers, assigned_by = analysis.centers_on_show, moment.claimed_by if moment else None
    k = len(centers)
    return {
        "cost.saved": percent(max(0, photograph.saved(k))) if k else "–",
        "cost.bits": trn("{n:,} bit a pixel, not 24", "{n:,} bits a pixel, not 24", label_bits(k))
        if k
        else tr("no palette yet"),
        "cost.error": amount(photograph.error(centers, assigned_by), 3) if k else "–",
        "cost.iterations": str(min(moment.iteration, run.iterations) if moment else run.iterations),
        "spoken.result": narration.spoken(*_found(analysis)),
    }


@action("save picture", shows_picture)
def save(lab: Lab, analysis: Analysis, message: Message) -> Scene:
    if not (k := len(analysis.centers_on_show)):
        raise Refusal(tr("There is no palette at this step. Step forward, and save then."))
    name = f"{PurePath(analysis.snapshot.photograph.title).stem} in {count(k, 'color')}.png"
    return download(name, "image/png", as_png(_painted(analysis).labels, _colors(analysis), SMALLEST))


def _colors(analysis: Analysis) -> Floats:
    return analysis.centers_on_show if len(analysis.centers_on_show) else _BARE


def _painted(analysis: Analysis) -> Quantized:
    """Return the picture on show. A move changes the colors, and leaves each pixel's label as it was."""
    assigned_by = analysis.moment.claimed_by if analysis.moment else None
    return analysis.snapshot.photograph.paint(_colors(analysis), assigned_by)


def _found(analysis: Analysis) -> tuple[str, str]:
    photograph, k = analysis.snapshot.photograph, analysis.k
    if k == photograph.colors:
        return trn("{n:,} color, with nothing lost", "{n:,} colors, with nothing lost", k), tr(
            "The picture has no more colors than that."
        )
    title = trn(
        "{n:,} color in place of {original:,}", "{n:,} colors in place of {original:,}", k, original=photograph.colors
    )
    if k == 1:
        return title, tr("The one center is the mean of all the pixels.")
    return title, tr("The centers are the palette, and every pixel takes the nearest.")
