"""Which picture is on show, and the visitor's own, which their browser decodes."""

import numpy as np

from kmeans_core.support.language import localized, tr, translatable, trn
from kmeans_core.support.progress import Progress
from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.compute.held_file import HeldFile
from kmeans_lab.model.compute.photograph import MOST_PIXELS, Photograph, memory_for
from kmeans_lab.model.protocol.scene import Message, Scene
from kmeans_lab.model.protocol.screen import Turn, action, part, shows_picture
from kmeans_lab.model.state.vocabulary import COFFEE, OWN, PICTURE
from kmeans_lab.model.visit.lab import Lab
from kmeans_lab.screens.picture.encoding import data_url
from kmeans_lab.screens.work.uploads import KINDS, FileKind
from kmeans_presets.refusal import Refusal

_UNREADABLE = translatable("This browser cannot open it as a picture. JPEG, PNG, WebP and GIF work everywhere.")


@part(Turn.TEXT, shows_picture)
def original(analysis: Analysis) -> Scene:
    now, photograph = analysis.snapshot, analysis.snapshot.photograph
    own = now.content(PICTURE)
    note = photograph.credit
    if photograph is own:
        note = _changes(now.files[PICTURE])
    elif now.settings.picture == OWN:
        is_coming = PICTURE in now.files
        note += " " + (tr("Yours is not back yet.") if is_coming else tr("A link does not hold a picture of your own."))
    return {
        "setting.picture": OWN if photograph is own else COFFEE,
        "original.url": data_url(photograph.file),
        "original.text": trn(
            "{title}, in its own {n:,} color.",
            "{title}, in its own {n:,} colors.",
            photograph.colors,
            title=photograph.title,
        ),
        "original.size": localized(f"{photograph.width:,} × {photograph.height:,}"),
        "original.shape": f"--aspect: {photograph.width / photograph.height:.4f}",
        "original.is_wide": photograph.width > 1.15 * photograph.height,
        "original.is_tiny": photograph.pixels < 128**2,
        "original.note": note,
        "original.own": own.title if own else "",
    }


@action("remove picture")
def remove(lab: Lab, analysis: Analysis, message: Message) -> None:
    lab.put(PICTURE, None)
    lab.change(picture=COFFEE)


def _changes(file: HeldFile) -> str:
    """What the browser did to it."""
    changes = []
    if size := file.options.get("shrunk_from"):
        changes.append(tr("Shrunk from {width:,} × {height:,} pixels.", width=size[0], height=size[1]))
    if file.options.get("is_transparent"):
        changes.append(tr("Its transparent parts are white here."))
    return " ".join(changes)


def _shape(file: HeldFile) -> tuple[int, int]:
    height, width = (int(file.options.get(side, 0)) for side in ("height", "width"))
    if min(height, width) < 1 or height * width > MOST_PIXELS or 3 * height * width > file.size:
        raise Refusal(tr(_UNREADABLE))
    return height, width


def _read(data: bytes, file: HeldFile, progress: Progress) -> Photograph:
    """The browser sends each pixel's red, green and blue, and then the same as a small file to show."""
    height, width = _shape(file)
    image = np.frombuffer(data, np.uint8, 3 * height * width).reshape(height, width, 3)
    return Photograph(image, data[image.size :], file.title)


def _place(lab: Lab, file: HeldFile) -> None:
    lab.put(PICTURE, file)
    lab.change(picture=OWN, **({} if lab.settings.view == PICTURE else {"view": PICTURE}))


KINDS[PICTURE] = FileKind(_read, _place, lambda data, file: memory_for(len(data)))
