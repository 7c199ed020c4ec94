"""What a presenter does with a class: invite it, announce each round, begin one afresh, and end the class."""

import secrets
from typing import Any

from kmeans_core.support.language import tr, trn
from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.protocol.scene import Message, Scene
from kmeans_lab.model.protocol.screen import Turn, action, part
from kmeans_lab.model.state.drawing import MOST_IN_LINK
from kmeans_lab.model.visit.lab import Lab
from kmeans_lab.screens.lecture.class_rounds import MOST_POINTS, is_private, round_on_show, task_on_show
from kmeans_lab.screens.lecture.room import MOST_PHONES, MOST_ROUNDS, Attendance, Entry, Presenter, Round, with_latest
from kmeans_lab.screens.lecture.room_hub import Hub
from kmeans_presets.refusal import Refusal

LONGEST_ADDRESS = 300


def is_presenter(analysis: Analysis) -> bool:
    return bool(analysis.snapshot.attendance) and isinstance(analysis.snapshot.attendance.member, Presenter)


def presenter_of(analysis: Analysis) -> Presenter:
    presenter: Presenter = analysis.snapshot.attendance.member
    return presenter


@action("invite")
def invite(lab: Lab, analysis: Analysis, message: Message) -> None:
    """Open a room. `value` is the page's address. A page that had a room adds the copy that it `kept`."""
    attendance = lab.attendance = lab.attendance or Attendance()
    attendance.address = str(message["value"])[:LONGEST_ADDRESS]
    if is_presenter(analysis):  # which takes the lead back from another tab
        announce(lab, analysis, message)
    if attendance.member or not attendance.hub or attendance.hub.needs_broker:
        return
    kept = message.get("kept") or {"secret": secrets.token_hex(16), "repeats": {}, "rounds": []}
    presenter = Presenter(attendance.hub, attendance.redraw, str(kept["secret"]))
    _restore(presenter, kept)
    attendance.become(presenter)


@action("announce", is_presenter)
def announce(lab: Lab, analysis: Analysis, message: Message) -> None:
    """Tell the phones the round on show. The page asks for this once the presenter's controls have come to rest."""
    presenter = presenter_of(analysis)
    presenter.announce(round_on_show(analysis, presenter.repeats))


@action("new round", is_presenter)
def new_round(lab: Lab, analysis: Analysis, message: Message) -> None:
    presenter = presenter_of(analysis)
    if not (task := task_on_show(analysis)):
        raise Refusal(_why_no_round(analysis))
    presenter.repeats = with_latest(presenter.repeats, task, presenter.repeats.get(task, 0) + 1)
    presenter.announce(round_on_show(analysis, presenter.repeats))


@action("end class", is_presenter)
def end_class(lab: Lab, analysis: Analysis, message: Message) -> Scene:
    presenter_of(analysis).announce(Round("ended"))
    lab.attendance.become(None)
    lab.attendance.address = ""
    return {
        "room.on": False,
        "room.kept": None,
        "room.due": "",
        "room.problem": "",
        "board.on": False,
        "board.count": "",
    }


@part(Turn.TEXT, is_presenter)
def class_room(analysis: Analysis) -> Scene:
    """The state of the room, and the copy of it that the presenter's browser keeps."""
    presenter = presenter_of(analysis)
    current, joined = round_on_show(analysis, presenter.repeats), len(presenter.phones)
    return {
        "room.on": True,
        "room.status": trn("{n:,} phone has joined", "{n:,} phones have joined", joined),
        "room.problem": _problem(presenter, analysis.snapshot.attendance.hub),
        "room.due": "" if presenter.round == current else f"{current.id} {current.is_closed}",
        "room.kept": {
            "secret": presenter.secret,
            "repeats": presenter.repeats,
            "round": current.id,
            "entries": list(presenter.entries(current.id).items()),
            "most_rounds": MOST_ROUNDS,
        },
    }


def _problem(presenter: Presenter, hub: Hub) -> str:
    if not hub.is_connected:
        return tr("The server cannot reach its broker, and keeps trying. Entries wait on the phones.")
    if presenter.round and not presenter.is_leading:
        return tr("Another tab is leading this class. Press the class’s code to lead it from here.")
    return tr("The class is full at {most:,} phones.", most=MOST_PHONES) if len(presenter.phones) >= MOST_PHONES else ""


def _restore(presenter: Presenter, kept: dict[str, Any]) -> None:
    presenter.repeats = {str(task): int(times) for task, times in list(kept["repeats"].items())[-MOST_ROUNDS:]}
    for round_id, entries in kept["rounds"][-MOST_ROUNDS:]:
        for phone, (revision, value) in entries[:MOST_PHONES]:
            presenter.count(str(round_id), str(phone), Entry(int(revision), value))


def _why_no_round(analysis: Analysis) -> str:
    if is_private(analysis):
        return tr("Your own table or picture is never sent to a class. Choose a built-in point set.")
    return tr(
        "A class places centers in Explore, on up to {built_in:,} built-in points or {drawn} drawn ones.",
        built_in=MOST_POINTS,
        drawn=MOST_IN_LINK,
    )
