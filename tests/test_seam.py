"""The page and Python meet by name. Every name that one side uses must exist on the other."""

import re
from collections import defaultdict
from urllib.parse import parse_qsl

import pytest
from bokeh.document import Document
from bokeh.models import ColumnDataSource

from kmeans_lab.model.state.links import read_query
from kmeans_lab.model.state.settings import PARAMETERS
from kmeans_lab.model.state.vocabulary import PIECES, VIEWS
from kmeans_lab.screens import all_screens
from kmeans_lab.shell import page
from kmeans_lab.shell.figures import chart_documents
from tests.markup import Markup
from tests.model.tour import every_update

FRAME = {"low", "high", "equal"}  # what the page's script reads of a chart's "frame"
FILLED_IN_THE_BROWSER = {"spotlight"}  # a data source that follows the pointer


def paths_in(values, lists, within=()):
    for name, value in values.items():
        yield (path := (*within, name))
        for row in value if path in lists else ():
            yield from paths_in(row, lists, path)


def keys_in_script(script):
    found = re.findall(
        r'\b(?:scene|changes)(?:\.(\w+)(?![\w(]|")|\["([\w.]+)"\])|"([\w.]+)" in (?:scene|changes)', script
    )
    unpacked = re.findall(r"onScene\(\(\{ (.+?) \}\)", script)
    keys = {"".join(groups) for groups in found} | {name for names in unpacked for name in names.split(", ")}
    rows = re.findall(r"scene\.(\w+)\??\.\w+\(\(\{ (.+?) \}", script)
    return {(key,) for key in keys - {"js"}} | {(key, name) for key, names in rows for name in names.split(", ")}


@pytest.fixture(scope="module")
def markup():
    return Markup(page.body())


@pytest.fixture(scope="module")
def emitted(markup):
    lists = {key[:length] for key in markup.keys for length in range(1, len(key))}
    return {path for update in every_update() for path in paths_in(update, lists)}


def test_every_key_that_the_page_reads_is_emitted(markup, emitted):
    assert (markup.keys | keys_in_script(markup.script)) - emitted == set()


def test_every_key_that_is_emitted_is_read(markup, emitted):
    def is_read_by_pattern(key):
        kind, _, name = key.partition(".")
        return "/" in key or kind == "busy" or name in {"setting": PARAMETERS, "view": VIEWS}.get(kind, ())

    unread = emitted - markup.keys - keys_in_script(markup.script)
    assert {path for path in unread if not is_read_by_pattern(path[0])} == set()


def test_every_part_that_the_page_waits_for_reports(markup, emitted):
    assert {(f"busy.{name}",) for name in markup.named("data-part")} - emitted == set()


def test_the_page_sends_exactly_the_actions_that_python_has(markup):
    in_script = re.findall(r'(?:action: |gesture\()"([\w ]+)"', markup.script)
    assert markup.named("data-action", "data-send") | set(in_script) == set(all_screens().actions)


def test_controls_name_settings_and_values_that_exist(markup, emitted):
    assert {(f"setting.{name}",) for name in markup.named("data-setting", "data-pick")} - emitted == set()
    queries = markup.named("data-go")
    queries |= {each.get("value", "") for each in markup.elements if each.get("data-action") in ("change", "show")}
    for query in queries:
        assert dict(parse_qsl(query, keep_blank_values=True)).keys() <= PARAMETERS.keys() and read_query(query)[1] == []


def test_a_link_can_hide_exactly_the_pieces_that_the_page_has(markup):
    assert markup.named("data-piece") == set(PIECES)


def test_each_chart_is_sent_exactly_the_columns_that_it_draws(markup, emitted):
    sent = defaultdict(lambda: defaultdict(set))
    for chart, model, column in (key.split("/") for key, *_ in emitted if "/" in key):
        sent[chart][model].add(column)
    assert set(sent) == markup.named("data-chart")
    assert {chart.split("-")[0] for chart in sent} == set(chart_documents())
    for chart, models in sent.items():
        document = Document.from_json(chart_documents()[chart.split("-")[0]])
        sources = {each.name: set(each.data) for each in document.select({"type": ColumnDataSource}) if each.name}
        for name in sources.keys() - FILLED_IN_THE_BROWSER:
            assert models.pop(name, None) == sources[name], (chart, name)
        assert {"low", "high"} <= models.pop("frame") <= FRAME, chart
        for name, properties in models.items():
            assert properties <= set(document.get_model_by_name(name).properties()), (chart, name)


def test_the_joined_scripts_declare_no_name_twice(markup):
    names = re.findall(r"^(?:const|let|class|(?:async )?function) (\w+)", markup.script, re.MULTILINE)
    assert [name for name in set(names) if names.count(name) > 1] == []
