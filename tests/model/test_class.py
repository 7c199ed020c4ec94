"""A class's rounds, through the same messages that the pages send."""

import json
import random

import pytest

from kmeans_lab.model.lessons.course import BUILT_IN
from kmeans_lab.screens.lecture import room
from kmeans_lab.screens.lecture.room_codes import code_of, grouped, read_code
from kmeans_lab.screens.lecture.room_hub import Hub
from kmeans_presets.refusal import Refusal
from tests.model import Page
from tests.model.hall import ADDRESS, GOOD_START, STUCK_START, VOTE, Hall, run_by_hand
from tests.model.sending import upload, upload_picture
from tests.samples.pictures import noise
from tests.samples.tables import shoppers


class Wire(Hub):
    """A hub that, like a broker, carries JSON and loses it while it is not connected."""

    def __init__(self):
        super().__init__()
        self.carried = []

    def publish(self, topic, letter):
        if self.is_connected:
            self.carried.append(json.dumps(letter))
            self.deliver(topic, json.loads(self.carried[-1]))


@pytest.fixture
def hall(caplog):
    yield Hall(Wire())
    assert caplog.get_records("call") == []


def handed_in(hall, presenter, *starts):
    phones = [hall.phone(presenter) for _ in starts]
    for phone, start in zip(phones, starts, strict=True):
        run_by_hand(phone, start)
    hall.settle()
    return phones


def vote(phone, value, **more):
    return phone.send("vote", value, round=phone.scene["phone.round"], **more)


def counts(presenter, key="board.answers"):
    return [each["count"] for each in presenter.scene[key]]


def test_the_projector_counts_the_answers_and_replays_a_start(hall):
    presenter = hall.presenter("set=blobs")
    phones = handed_in(hall, presenter, GOOD_START, STUCK_START, GOOD_START)
    assert presenter.scene["board.title"] == "2 found the 3 groups;\n1 got stuck"
    assert [dot["is_stuck"] for dot in presenter.scene["board.dots"]] == [False, True, False]
    assert (counts(presenter), presenter.scene["room.status"]) == ([2, 1], "3 phones have joined")
    assert all(phone.scene["phone.is_counted"] for phone in phones)
    presenter.send("change", presenter.scene["board.dots"][1]["replay"])
    assert presenter.session.lab.settings.centers == tuple(STUCK_START)
    assert presenter.session.lab.analysis().run.wcss == phones[1].session.lab.analysis().run.wcss
    assert [dot["is_current"] for dot in presenter.scene["board.dots"]] == [False, True, False]


def test_a_class_that_is_all_stuck_is_not_called_the_best(hall):
    presenter = hall.presenter("set=blobs")
    handed_in(hall, presenter, STUCK_START)
    assert presenter.scene["board.title"] == "Nobody found the best answer;\n1 got stuck"


@pytest.mark.parametrize(
    "query",
    ["set=ring&n=300&sample=4&k=2", "set=households&scale=0", "set=outlier&outlier=2,2", "set=lattice&k=12&kmax=14",
     "set=drawn&points=1,2,3,4,5,9&k=2", "set=blobs&auto=1&start=17&tool=erase"],
)  # fmt: skip
def test_a_phone_shows_the_presenters_points_and_k(hall, query):
    presenter = hall.presenter("")
    phone = hall.phone(presenter)
    assert presenter.send("show", query)["notices"] == []
    hall.settle()
    theirs, ours = (page.session.lab.analysis() for page in (presenter, phone))
    assert (ours.space.points.tolist(), ours.k, ours.is_placing) == (theirs.space.points.tolist(), theirs.k, True)


def test_a_phone_has_one_entry_which_it_can_change(hall):
    presenter = hall.presenter("set=blobs")
    (phone,) = handed_in(hall, presenter, GOOD_START)
    second_tab = hall.phone(presenter, earlier=phone)
    run_by_hand(second_tab, STUCK_START)
    hall.settle()
    hall.drop(presenter)
    presenter = hall.presenter("set=blobs", earlier=presenter)  # which hears from both tabs again
    assert [dot["is_stuck"] for dot in presenter.scene["board.dots"]] == [True]


def test_going_back_finds_a_round_and_a_new_round_is_empty(hall):
    presenter = hall.presenter("set=blobs")
    (phone,) = handed_in(hall, presenter, STUCK_START)
    for change, expected in (("k=4", []), ("k=3", [1])):
        presenter.send("change", change)
        hall.settle()
        assert counts(presenter) == expected
    assert phone.session.lab.settings.centers == tuple(STUCK_START)
    presenter.send("new round")
    hall.settle()
    assert (counts(presenter), phone.session.lab.analysis().is_placing) == ([], True)


@pytest.mark.parametrize("seed", range(6))
def test_no_outage_loses_a_vote_or_counts_it_twice(hall, seed):
    rng, presenter = random.Random(seed), hall.presenter(VOTE)
    phones, latest = [hall.phone(presenter) for _ in range(4)], {}
    choices, round_id = [each["value"] for each in phones[0].scene["phone.choices"]], phones[0].scene["phone.round"]
    for _ in range(16):
        event, who = rng.choice(["vote", "vote", "sleep", "reload", "broker"]), rng.randrange(len(phones))
        if event == "vote":
            latest[who] = rng.choice(choices)
            phones[who].send("vote", latest[who], round=round_id)
        elif event == "sleep":
            hall.drop(phones[who])
            phones[who] = hall.phone(presenter, earlier=phones[who])
        elif event == "reload":
            hall.drop(presenter)
            presenter = hall.presenter(VOTE, earlier=presenter)
        else:
            hall.hub.set_connected(not hall.hub.is_connected)
    hall.hub.set_connected(True)
    presenter.send("reveal")
    assert counts(presenter, "board.votes") == [list(latest.values()).count(choice) for choice in choices]


def test_a_restart_keeps_the_entry_of_a_phone_that_has_left(hall):
    presenter = hall.presenter("set=blobs")
    handed_in(hall, presenter, STUCK_START)
    restarted = Hall().presenter("set=blobs", earlier=presenter)
    assert (counts(restarted), restarted.scene["invite.code"]) == ([1], presenter.scene["invite.code"])


def test_the_tally_is_hidden_until_reveal_and_voting_then_closes(hall):
    presenter = hall.presenter(VOTE)
    phones = [hall.phone(presenter) for _ in range(3)]
    for phone, value in zip([*phones, phones[0]], ["time", "own-points", "too-few", "own-points"], strict=True):
        vote(phone, value)
    hall.settle()
    assert (presenter.scene["board.count"], presenter.scene["board.votes"]) == ("3 votes", [])
    presenter.send("reveal")
    hall.settle()
    assert vote(phones[2], "own-points")["notices"] == [{"text": "Voting has closed."}]
    hall.settle()
    assert (presenter.scene["board.title"], counts(presenter, "board.votes")) == ("2 of 3 voted right", [0, 2, 1])


def test_numbers_are_tallied_by_value_and_words_are_refused(hall):
    steps = ((lesson, page, step) for lesson in BUILT_IN.lessons for page, step in enumerate(lesson.steps, 1))
    lesson, page, _ = next(each for each in steps if each[2].question and each[2].question.kind == "number")
    presenter = hall.presenter(f"lesson={lesson.name}&page={page}")
    for typed in ("2.5", "2,50", " 7 ", "my name"):
        scene = vote(hall.phone(presenter), typed, is_number=True)
    assert scene["notices"] == [{"text": "Type a number first."}]
    vote(hall.phone(presenter), "my name")  # as no page would send it
    presenter.send("reveal")
    assert counts(presenter, "board.votes") == [2, 1]


@pytest.mark.parametrize("value", [[[0, 0]], "text", None, [[0, 0], [1, 1], [1e300, 0]], [["a", "b"]] * 3, [[0], 1, 2]])
def test_a_damaged_entry_is_not_counted(hall, value):
    presenter = hall.presenter("set=blobs")
    hall.drop(phone := hall.phone(presenter))
    phone.scene["phone.kept"]["entries"] = [[phone.scene["phone.round"], [1, value]]]
    hall.phone(presenter, earlier=phone)
    assert counts(presenter) == []


@pytest.mark.parametrize(
    "bring", [lambda page: upload(page, shoppers()), lambda page: upload_picture(page, noise(4, 6))]
)
def test_an_own_table_or_picture_is_never_sent(hall, bring):
    presenter = hall.presenter("view=data")
    phone = hall.phone(presenter)
    bring(presenter)
    if presenter.session.lab.settings.set == "table":
        presenter.send("change", "view=explore&columns=2,3")
    assert "never sent" in presenter.send("new round")["notices"][0]["text"]
    hall.settle()
    rounds = [letter["round"] for letter in map(json.loads, hall.hub.carried) if "sender" in letter]
    assert rounds and all(each == vars(room.Round()) for each in rounds)
    assert phone.scene["phone.status"] == "You are in. Watch the projector."


def test_only_the_secret_steers(hall):
    presenter = hall.presenter("set=blobs")
    (phone,) = handed_in(hall, presenter, GOOD_START)
    code, secret = read_code(presenter.scene["invite.code"]), presenter.scene["room.kept"]["secret"]
    for action in ("invite", "new round", "end class", "announce"):
        phone.send(action, ADDRESS)
    other = hall.page("set=ring")
    other.send("invite", ADDRESS, kept={"secret": code, "repeats": {}, "rounds": []})
    hall.settle()
    assert (counts(presenter), phone.scene["phone.kind"], phone.scene["setting.set"]) == ([1], "place", "blobs")
    assert secret not in json.dumps([phone.updates, hall.hub.carried])


def test_the_newer_of_two_tabs_leads(hall):
    first = hall.presenter("set=blobs")
    phone = hall.phone(first)
    hall.presenter("set=ring", earlier=first)
    assert phone.scene["setting.set"] == "ring" and "Another tab is leading" in first.scene["room.problem"]
    first.send("invite", ADDRESS)
    hall.settle()
    assert phone.scene["setting.set"] == "blobs"


def test_a_code_is_read_as_people_type_it():
    assert read_code(" o1l-abc xyz\n") == "011ABCXYZ"
    assert read_code(grouped(code := code_of("a secret")).lower()) == code != code_of("another")
    for text in ("", "ABC-DEF", "ABC-DEF-GHU", "ABC-DEF-GHJK"):
        with pytest.raises(Refusal, match="9 letters and digits"):
            read_code(text)


def test_a_connection_may_try_one_code(hall):
    presenter, phone = hall.presenter(""), hall.page()
    phone.send("join", "AAA-AAA-AAA")
    phone.send("join", presenter.scene["invite.code"])
    hall.settle()
    assert "--broker" in phone.scene["phone.status"] and phone.scene["phone.asks_code"]
    assert presenter.scene["room.status"] == "0 phones have joined"


def test_rooms_and_phones_have_limits(hall, monkeypatch):
    monkeypatch.setattr(room, "MOST_ROOMS", 1)
    monkeypatch.setattr(room, "MOST_PHONES", 1)
    presenter = hall.presenter("set=blobs")
    _, late = handed_in(hall, presenter, GOOD_START, STUCK_START)
    assert counts(presenter) == [1] and "is full" in late.scene["phone.status"]
    assert "its limit" in hall.page().send("invite", ADDRESS)["notices"][0]["text"]
    presenter.send("end class")
    hall.settle()
    assert late.scene["phone.kind"] == "ended"
    assert hall.presenter("").scene["room.on"]
    for page in list(hall.pages):
        hall.drop(page)
    assert hall.hub.topics() == []


def test_several_workers_without_a_broker_say_what_to_add():
    scene = Hall(Hub(needs_broker=True)).presenter("").scene
    assert "--broker redis://" in scene["invite.note"] and not scene["invite.link"]


def test_without_a_server_the_link_holds_the_points_and_never_a_table():
    page = Page("set=ring&k=2&start=9")
    assert page.send("invite", ADDRESS)["invite.link"] == f"{ADDRESS}?set=ring&n=90&k=2&seeding=random&join=any"
    assert "no tally" in page.scene["invite.note"]
    page.send("change", "view=data")
    assert upload(page, shoppers())["invite.link"] == ""
