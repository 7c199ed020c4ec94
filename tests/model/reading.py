"""Reads text and files back from a scene."""

import base64
import csv
import io
from html.parser import HTMLParser

import numpy as np
from PIL import Image


def names(page):
    return [segment["name"] for segment in page.scene["segments"]]


def notice(page):
    return page.scene["notices"][0]["text"]


def words(nodes):
    return "".join(node if isinstance(node, str) else words(node[2:]) for node in nodes)


def feedback(scene):
    return [(each["mark"], words(each["why"])) for each in scene["feedback"]]


def pixels_of(url):
    return np.asarray(Image.open(io.BytesIO(base64.b64decode(url.rpartition(",")[2]))).convert("RGB"), float)


def saved(scene):
    return list(csv.reader(base64.b64decode(scene["download"]["base64"]).decode("utf-8-sig").splitlines()))


def downloaded(page, value, action="export"):
    return base64.b64decode(page.send(action, value)["download"]["base64"])


class Document(HTMLParser):
    def __init__(self, data):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ""
        self.feed(data.decode())

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes |= {name for name, _ in attributes}

    def handle_data(self, text):
        self.text += text
