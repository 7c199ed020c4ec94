"""Images in the forms that a browser shows."""

import base64
import io

import numpy as np
import png

from kmeans_core.support.arrays import Floats, Labels
from kmeans_lab.model.compute.photograph import as_levels

QUICKEST, SMALLEST = 1, 9  # zlib's levels


def as_png(labels: Labels, colors: Floats, compression: int) -> bytes:
    """With a palette, so the file is itself what k-means found: k colors, and a label for each pixel."""
    file = io.BytesIO()
    writer = png.Writer(*labels.shape[::-1], palette=as_levels(colors), compression=compression)
    writer.write_packed(file, map(bytes, labels.astype(np.uint8, copy=False)))
    return file.getvalue()


def data_url(file: bytes) -> str:
    kind = "png" if file.startswith(png.signature) else "jpeg"
    return f"data:image/{kind};base64,{base64.b64encode(file).decode()}"
