"""Brings a picture to the page, and reads the one that it saves."""

import io

import numpy as np
from PIL import Image
from playwright.sync_api import expect


def offer(lab, name, data):
    with lab.page.expect_file_chooser() as chooser:
        lab.control("button", "Use your own…").click()
    chooser.value.set_files({"name": name, "mimeType": "", "buffer": data})


def choose(lab, name, data):
    offer(lab, name, data)
    return shows(lab, name)


def shows(lab, name):
    expect(lab.control("radio", name)).to_be_checked(timeout=60_000)
    return lab.settle()


def saved(lab):
    return np.asarray(Image.open(io.BytesIO(lab.download("Save as PNG"))).convert("RGB"))
