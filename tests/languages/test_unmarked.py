"""The pseudo-language where the browser's sweep does not go: uploads, refusals, a class, reuse and homework."""

import html
import re

import pytest

from kmeans_lab.cli import main
from kmeans_lab.model.lessons.course import Course
from kmeans_lab.shell import page as shell
from tests.languages.pseudo import SPOKEN, TAG, english_in, words_of, write_catalog
from tests.markup import Markup
from tests.model import Page
from tests.model.reading import notice
from tests.model.sending import upload
from tests.model.tour import every_update
from tests.samples.tables import shoppers

FILES = {"shop.csv", "saved.json", "holiday.jpg", "k-means-points.csv"}
OWN = {*FILES, *words_of(shoppers()), "Sheet", "Later", "example.edu/lab/join"}
# Words that a script puts on the page or on a chart.
FOR_SCRIPTS = re.compile(r"spoken\..*|.*\.(title|problem)|.*/(text|axis_label|major_label_overrides)")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return write_catalog(tmp_path_factory.mktemp("catalog"))


def texts_in(value):
    """The words of a text, of a list or dict of texts, or of a tree of [tag, attributes, child, …]."""
    match value:
        case str():
            yield value
        case ["code" | "math", dict(), *_]:
            pass
        case [str(), dict(attributes), *children]:
            yield from texts_in([*map(attributes.get, SPOKEN), *children])
        case dict():
            yield from texts_in(list(value.values()))
        case list():
            for each in value:
                yield from texts_in(each)


def values_at(values, path):
    name, *rest = path
    if not rest:
        return [values.get(name)]
    return [each for row in values.get(name) or () for each in values_at(row, rest)]


def test_no_scene_of_the_tour_shows_english(folder):
    course, shown = Course(folder), set()
    paths = {key for key, target in Markup(shell.body()).bindings if target in ("text", "rich", *SPOKEN)}
    paths -= {("snippet.python",), ("snippet.r",), ("invite.link",)}
    for update in every_update(lambda query="", **options: Page(f"{query}&lang={TAG}", course, **options)):
        for path in paths | {(key,) for key in update if FOR_SCRIPTS.fullmatch(key)}:
            shown |= {(path, text) for value in values_at(update, path) for text in texts_in(value)}
    assert {"phone.status", "board.votes", "applied.figures", "notices"} <= {path[0] for path, _ in shown}
    codes = {text for path, text in shown if path == ("invite.code",)}
    assert english_in({text for _, text in shown}, OWN | codes) == []


@pytest.mark.parametrize(
    ("kind", "data"),
    [
        ("table", b""),
        ("table", b"age,spend\n"),
        ("table", b"kind\na\nb\nc\n"),
        ("table", b"%PDF-1.7\n\0\0"),
        ("table", b"PK\3\4\0\0"),
        ("table", b"\x89PNG\r\n\x1a\n\0\0"),
        ("segmentation", b"{}"),
        ("segmentation", b"age"),
    ],
)
def test_a_refusal_has_no_english(kind, data, folder):
    page = Page(f"view=data&lang={TAG}", Course(folder))
    upload(page, data, kind=kind)
    assert english_in([notice(page)], OWN) == []


def test_the_homework_page_has_no_english(folder, tmp_path):
    options = ["--url", "https://example.edu/lab/", "--variants", "2", "--lessons", str(folder), "--lang", TAG]
    assert main(["homework", str(tmp_path), *options]) == 0
    written = (tmp_path / "homework.html").read_text(encoding="utf-8")
    assert f'<html lang="{TAG}" dir="rtl">' in written
    texts = re.sub(r"<(style|code|math).*?</\1>|<[^>]*>|https://[^<]*", "\n", written, flags=re.DOTALL).splitlines()
    labels = [each[name] for each in Markup(written).elements for name in SPOKEN if name in each]
    assert english_in(map(html.unescape, texts + labels)) == []
