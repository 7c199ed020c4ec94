"""Pictures as arrays and as files."""

import io

import numpy as np
from PIL import ExifTags, Image


def noise(height, width):
    return np.random.default_rng(0).integers(256, size=(height, width, 3), dtype=np.uint8)


RED, BLUE, WHITE = (200, 30, 30), (20, 40, 190), (255, 255, 255)


def file_of(image, kind, **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def phone_photo():
    """12 megapixels, stored on its side as phones do. Upright, its top is red."""
    image, exif = Image.new("RGB", (4000, 3000), BLUE), Image.Exif()
    image.paste(RED, (0, 0, 1000, 3000))
    exif[ExifTags.Base.Orientation] = 6
    return file_of(image, "jpeg", exif=exif)
