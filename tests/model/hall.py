"""A class without browsers. Each page does what its script would: it keeps its copy, and sends what is due."""

from kmeans_lab.screens.lecture.room import Attendance
from kmeans_lab.screens.lecture.room_hub import Hub
from tests.model import Page

ADDRESS = "https://example.edu/lab/"
GOOD_START = [(0.1, 0.6), (0.5, 0.5), (0.9, 0.6)]  # on the three blobs
STUCK_START = [(0.45, 0.74), (0.55, 0.74), (0.5, 0.3)]
VOTE = "lesson=play-first&page=3"


class Hall:
    def __init__(self, hub=None, new_page=Page):
        self.hub, self.pages, self.new_page = hub or Hub(), [], new_page

    def page(self, query=""):
        self.pages.append(page := self.new_page(query))
        page.session.lab.attendance = Attendance(self.hub)
        return page

    def presenter(self, query, earlier=None):
        """A presenter who has invited the class, or who carries on from an `earlier` page."""
        page = self.page(f"{query}&present=1")
        page.send("invite", ADDRESS, kept=earlier and room_copy(earlier))
        self.settle()
        return page

    def phone(self, presenter, earlier=None):
        page = self.page()
        page.send("join", presenter.scene["invite.code"], kept=earlier and earlier.scene["phone.kept"])
        self.settle()
        return page

    def drop(self, page):
        page.session.lab.attendance.close()
        self.pages.remove(page)

    def settle(self):
        """Redraw every page, until none has anything more to send."""
        for _ in range(10):
            for page in self.pages:
                page.session.post([{}])
                page.session.work()
            due = [(page, "announce") for page in self.pages if page.scene.get("room.due")]
            due += [(page, "keep up") for page in self.pages if page.scene.get("phone.due")]
            if not due:
                return
            for page, action in due:
                page.send(action)
        raise AssertionError("the class never comes to rest")


def room_copy(presenter):
    copies = [update["room.kept"] for update in presenter.updates if update.get("room.kept")]
    return copies[-1] | {"rounds": list({each["round"]: each["entries"] for each in copies}.items())}


def run_by_hand(phone, centers):
    phone.send("change", "centers=&step=0")
    for center in centers:
        phone.send("stroke", path=[center], pixel=0.002)
    while not phone.scene["play.is_over"]:
        phone.send("advance", phone.scene["play.advance"])
