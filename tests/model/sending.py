"""What a browser sends to a `Page` for gestures that take several messages."""

import base64
import io

import numpy as np
from PIL import Image

from kmeans_lab.model.state.drawing import DRAWING, Drawing
from kmeans_lab.model.state.extent import UNIT_SQUARE


def upload(page, data, name="shop.csv", ticket=1, **about):
    """As the browser does it: each chunk when it is asked for."""
    page.scene.pop("wanted", None)
    page.send("upload", name=name, size=len(data), ticket=ticket, **about)
    while wanted := page.scene.pop("wanted", None):
        page.send("chunk", base64.b64encode(data[wanted["start"] : wanted["end"]]).decode(), **wanted)
    return page.scene


def upload_picture(page, image, name="holiday.jpg", ticket=1):
    """As choosing.js does it."""
    Image.fromarray(image).save(shown := io.BytesIO(), "png")
    options = {"height": image.shape[0], "width": image.shape[1]}
    return upload(page, image.tobytes() + shown.getvalue(), name, ticket, kind="picture", options=options)


def draw(page):
    page.send("change", "tool=brush")
    page.send("stroke", path=[[0.5, 0.5]], pixel=0.002)
    page.send("stroke", path=[[0.6, 0.5]] * 300, pixel=0.002, continues=True)
    return page.session.lab.space.points


def drawn(points):
    return "set=drawn&points=" + DRAWING.write(Drawing.of(np.reshape(points, (-1, 2)), UNIT_SQUARE))
