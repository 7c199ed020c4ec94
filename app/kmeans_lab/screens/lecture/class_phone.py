"""A student's phone in a class. It places and runs its centers in a lesson's step, and hands in only the start."""

import secrets
from typing import Any

from kmeans_core.support.language import current_language, localized, tr, translatable
from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.lessons.course import CLASS_ROUND
from kmeans_lab.model.protocol.scene import Message, Scene
from kmeans_lab.model.protocol.screen import Turn, action, part
from kmeans_lab.model.questions.judging import typed_number
from kmeans_lab.model.state.links import read_changes
from kmeans_lab.model.state.settings import DEFAULTS
from kmeans_lab.model.visit.following import follow
from kmeans_lab.model.visit.lab import Lab
from kmeans_lab.screens.lecture.ballot import ballot_of
from kmeans_lab.screens.lecture.class_rounds import points_query
from kmeans_lab.screens.lecture.room import (
    LARGEST_VOTE,
    MOST_PHONES,
    MOST_ROUNDS,
    Attendance,
    Entry,
    Phone,
    Round,
    as_vote,
)
from kmeans_lab.screens.lecture.room_codes import grouped, read_code
from kmeans_presets.refusal import Refusal

LONGEST_ID = 64

_NO_ANSWER = translatable(
    "No presenter has answered yet. Check the code. If it is right, tell your presenter: a lab with several replicas "
    "needs --broker."
)


def is_phone(analysis: Analysis) -> bool:
    return bool(analysis.snapshot.attendance) and isinstance(analysis.snapshot.attendance.member, Phone)


@action("join")
def join(lab: Lab, analysis: Analysis, message: Message) -> None:
    """Join the class whose code is `value`, with the copy that this phone `kept`. A connection may try one code."""
    attendance = lab.attendance = lab.attendance or Attendance()
    if attendance.member or attendance.typed_code is not None:
        return
    attendance.typed_code = str(message["value"])
    if attendance.hub and not _problem(attendance):
        code, kept = read_code(attendance.typed_code), message.get("kept") or {}
        kept = kept if kept.get("code") == code else {"name": secrets.token_hex(6), "followed": "", "entries": []}
        phone = Phone(attendance.hub, attendance.redraw, code, str(kept["name"])[:LONGEST_ID])
        phone.followed = str(kept["followed"])
        phone.entries = {str(key): Entry(int(at), value) for key, (at, value) in kept["entries"][-MOST_ROUNDS:]}
        attendance.become(phone)


@action("keep up", is_phone)
def keep_up(lab: Lab, analysis: Analysis, message: Message) -> None:
    """Set the lab up for the presenter's round, or hand in a run that has ended. The page asks when one is due."""
    phone: Phone = lab.attendance.member
    current = phone.round or Round()
    if _is_behind(analysis, phone, current):
        entry = phone.entries.get(current.id)
        centers = tuple(map(tuple, entry.value)) if entry and current.k and current.accepts(entry.value) else ()
        run = {"centers": centers, "taps": centers, "step": None if centers else 0, "lines": True}
        changes = {"set": DEFAULTS.set} | read_changes(current.query)[0] | run | {"lesson": CLASS_ROUND}
        lab.settings, phone.followed = follow(lab, changes, DEFAULTS)[0], current.id
        lab.begin_afresh()
    elif start := _new_start(analysis, phone, current):
        phone.hand_in(current.id, start)


@action("vote", is_phone)
def vote(lab: Lab, analysis: Analysis, message: Message) -> None:
    """Vote in the `round` that the page showed, since a vote can be made before a lost connection is back."""
    phone: Phone = lab.attendance.member
    round_id, value = str(message["round"])[:LONGEST_ID], str(message["value"])
    if phone.round and phone.round.id == round_id and phone.round.is_closed:
        raise Refusal(tr("Voting has closed."))
    if message.get("is_number"):
        if abs(number := typed_number(value, current_language().decimal)) > LARGEST_VOTE:
            raise Refusal(tr("That number is too large."))
        value = as_vote(number)
    phone.hand_in(round_id, value)


@part(Turn.TEXT, lambda analysis: getattr(analysis.snapshot.attendance, "typed_code", None) is not None)
def class_phone(analysis: Analysis) -> Scene:
    attendance: Attendance = analysis.snapshot.attendance
    if not isinstance(phone := attendance.member, Phone):
        problem = _problem(attendance) if attendance.typed_code else ""
        return {
            "phone.kind": "code",
            "phone.title": tr("Join a class"),
            "phone.status": problem,
            "phone.asks_code": True,
        }
    current = phone.round or Round()
    entry, is_behind = phone.entries.get(current.id), _is_behind(analysis, phone, current)
    has_ballot = current.kind == "vote"
    scene = {
        "phone.due": [current.id] if is_behind else _new_start(analysis, phone, current) or None,
        "phone.kept": {
            "code": phone.code,
            "name": phone.name,
            "followed": phone.followed,
            "entries": list(phone.entries.items()),
        },
    }
    if not phone.round and phone.followed:  # after a lost connection, the page keeps the round that it shows
        return scene | {"phone.status": tr("Waiting for the presenter…"), "phone.is_counted": False}
    ballot = ballot_of(analysis.snapshot.course, current)
    return scene | {
        "phone.kind": "wait" if is_behind and not has_ballot else current.kind,
        "phone.title": tr("Class {code}", code=grouped(phone.code)),
        "phone.status": _status(phone, ballot.unit),
        "phone.is_counted": phone.is_counted,
        "phone.asks_code": not phone.round,
        "phone.round": current.id,
        "phone.ask": ballot.ask,
        "phone.language": ballot.language or None,
        "phone.choices": [_choice(value, text, entry, current) for value, text in ballot.choices.items()],
        "phone.asks_number": has_ballot and not current.choices and not current.is_closed,
        "phone.unit": ballot.unit,
    }


def _choice(value: str, text: list[Any], entry: Entry | None, current: Round) -> Scene:
    is_chosen = entry is not None and entry.value == value
    return {
        "value": value,
        "text": text,
        "pressed": str(is_chosen).lower(),
        "is_locked": current.is_closed and not is_chosen,
    }


def _problem(attendance: Attendance) -> str:
    """Return why the typed code cannot be used here, or an empty text."""
    if not attendance.hub:
        return tr("This site has no server, so it has no classes to join.")
    if attendance.hub.needs_broker:
        return tr("This server runs several workers. It needs --broker before it can hold a class.")
    try:
        read_code(attendance.typed_code or "")
    except Refusal as refusal:
        return str(refusal)
    return ""


def _is_behind(analysis: Analysis, phone: Phone, current: Round) -> bool:
    """Return whether the lab has yet to be set up. A phone rests in the lesson's step, which costs little to draw."""
    if analysis.settings.lesson != CLASS_ROUND:
        return True
    if current.kind != "place":
        return bool(current.id) and phone.followed != current.id
    return phone.followed != current.id or points_query(analysis) != current.query


def _new_start(analysis: Analysis, phone: Phone, current: Round) -> list[list[float]]:
    """Return the centers of a run that has ended, unless they have been handed in already."""
    if current.kind != "place" or analysis.is_midway:
        return []
    start, entry = [list(center) for center in analysis.settings.centers], phone.entries.get(current.id)
    return [] if entry and entry.value == start else start


def _status(phone: Phone, unit: str) -> str:
    current, entry = phone.round, phone.entry
    if not current:
        return tr(_NO_ANSWER)
    if phone.is_turned_away:
        return tr("This class is full at {most:,} phones, so yours is not counted.", most=MOST_PHONES)
    if current.kind in ("wait", "ended"):
        return tr("You are in. Watch the projector.") if current.kind == "wait" else tr("The class has ended.")
    if entry and not phone.is_counted:
        return tr("Sending to the presenter…")
    if current.kind == "place":
        return (
            tr("Your latest run is on the projector.") if entry else tr("Finish your run to send it to the projector.")
        )
    if current.is_closed:
        return tr("Voting has closed. Watch the projector.")
    if entry and not current.choices:
        return tr("Your vote, {number}, is counted. You can still change it.", number=localized(entry.value) + unit)
    return tr("Your vote is counted. You can still change it.") if entry else tr("Vote before the answer is revealed.")
