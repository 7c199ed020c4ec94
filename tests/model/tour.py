"""Visits that together make the lab emit every key that it has. A new part or action adds its stop here."""

import base64
import io
from unittest.mock import patch

import openpyxl

from kmeans_lab.model.lessons.course import BUILT_IN
from kmeans_lab.model.protocol import scene
from kmeans_lab.model.state.vocabulary import DETAILS, METHODS, PANELS, TABS, VIEWS
from tests.model import Page
from tests.model.hall import GOOD_START, VOTE, Hall, run_by_hand
from tests.model.sending import upload, upload_picture
from tests.samples.pictures import noise
from tests.samples.tables import doubtful_survey, shoppers


def explore(page):
    page.send("open", opening="")
    for change in (*(f"panel={name}" for name in PANELS), "beside=truth", "tool=centers", "step=2", "view=choose"):
        page.send("change", change)
    for change in (*(f"tab={name}" for name in TABS), *(f"view={name}" for name in VIEWS)):
        page.send("change", change)
    for name in METHODS:
        page.send("change", f"beside={name}&view=explore")
    page.send("probe", column=1, row=1)
    page.send("type", points="1", centers="", labels="1 1")
    page.send("snippets")
    with patch.object(scene, "CHUNK_BYTES", 500):
        page.send("csv")
    page.send("change", "k=0")


def bring_a_table(page):
    page.send("change", "view=data")
    book, data = openpyxl.Workbook(), io.BytesIO()
    for sheet in (book.active, book.create_sheet("Later")):
        for row in [("x", "y"), *((at * at / 2, at % 3) for at in range(7))]:
            sheet.append(row)
    book.save(data)
    upload(page, data.getvalue())
    page.send("clarify", "0")
    upload(page, doubtful_survey())
    upload(page, shoppers())
    page.send("find row", "2")
    page.send("undo")
    page.send("redo")
    for name in DETAILS:
        page.send("change", f"detail={name}&known=2&member=5")
    saved = base64.b64decode(page.send("export", "saved")["download"]["base64"])
    upload(page, shoppers(5200), ticket=2)
    page.send("change", "detail=members")
    x, y = page.session.lab.analysis().projection.spots[0]
    page.send("hover", x=x, y=y)
    upload(page, saved, "saved.json", ticket=3, kind="segmentation")


def bring_a_picture(page):
    upload_picture(page, noise(4, 6))
    page.send("save picture")
    page.send("remove picture")
    page.send("change", "view=lessons")


def learn(page):
    for number in range(1, len(BUILT_IN.find("start").steps) + 1):
        choices = page.send("change", f"lesson=start&page={number}").get("quiz.choices")
        page.send("answer", choices[0]["value"] if choices else "1")


def resume(page):
    page.send("resume", lessons=["start"])


def play(page):
    page.send("change", "lesson=play-first&page=2")


def present(page):
    page.send("animation")
    page.send("change", "present=1")
    page.send("change", "view=choose&tab=study")
    page.send("change", "lesson=start")
    page.send("reveal")


def teach_a_class(new_page):
    hall = Hall(new_page=new_page)
    presenter = hall.presenter("set=blobs")
    phone = hall.phone(presenter)
    run_by_hand(phone, GOOD_START)
    hall.settle()
    presenter.send("change", VOTE)
    hall.settle()
    presenter.send("reveal")
    presenter.send("end class")
    return [*presenter.updates, *phone.updates]


def every_update(new_page=Page):
    yield from teach_a_class(new_page)
    for visit in (explore, bring_a_table, bring_a_picture, learn, resume, play, present):
        visit(page := new_page(looks_ahead=True))
        yield from page.updates
