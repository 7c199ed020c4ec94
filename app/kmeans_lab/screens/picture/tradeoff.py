"""The bits that each size of palette saves, against its error."""

from kmeans_core.support.language import tr, trn
from kmeans_core.support.progress import reporting
from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.protocol.scene import Scene
from kmeans_lab.model.protocol.screen import Turn, part, shows_picture, unhidden
from kmeans_lab.model.state.normalization import changed
from kmeans_lab.model.wording import amount, percent

SIZES = (1, 2, 4, 8, 16, 32, 64)  # the most colors that each number of bits can tell apart


@part(Turn.SLOW, shows_picture, unhidden("bits"))
def bits(analysis: Analysis) -> Scene:
    photograph, k = analysis.snapshot.photograph, analysis.k

    def error_at(size: int) -> float:
        return photograph.error(analysis.at(changed(analysis.settings, colors=size)).run.centers)

    sizes = sorted({min(size, analysis.k_max) for size in SIZES})
    saved = [100 * photograph.saved(size) for size in sizes]
    errors = [error_at(size) for size in reporting(sizes, analysis.progress)]
    margin, top = 0.07 * max(saved[0] - saved[-1], 10), max(errors) or 1.0
    shares, amounts = [percent(max(0, share / 100)) for share in saved], [amount(error, 3) for error in errors]
    listed = (
        trn(
            "{n:,} color: {share} saved, error {error}.",
            "{n:,} colors: {share} saved, error {error}.",
            size,
            share=share,
            error=error,
        )
        for size, share, error in zip(sizes, shares, amounts, strict=True)
    )
    return {
        "bits/frame": {"low": (saved[-1] - margin, -0.3 * top), "high": (saved[0] + margin, 1.12 * top)},
        "bits/curve": {"saved": saved, "error": errors, "text": list(map(str, sizes))},
        "bits/current": {"saved": [100 * photograph.saved(k)], "error": [error_at(k)]},
        "bits.title": tr("Fewer bits cost more error") if len(sizes) > 1 else tr("One color has no error"),
        "bits.means": tr("Each dot is a palette of that many colors."),
        "bits.text": " ".join(listed),
    }
