"""Segments in another language: every word changes, and nothing that a program reads does."""

import csv
import io
import json
import re
from dataclasses import replace
from itertools import pairwise

import numpy as np
import openpyxl
import pytest

from kmeans_core.support.language import ENGLISH, Language, Translation, speaking
from kmeans_lab.cli import main
from kmeans_lab.commands.terminal import aligned
from kmeans_lab.languages.catalogs import language_from
from kmeans_lab.model import segments as sg
from kmeans_lab.model.segments import notes
from kmeans_lab.model.segments.findings import sensitivity, trust
from kmeans_lab.model.segments.findings.descriptors import descriptors, remarks
from kmeans_lab.model.segments.findings.splits import splits
from kmeans_lab.model.segments.method import in_a_paragraph
from kmeans_lab.model.segments.row_names import find_row, titled
from kmeans_lab.model.segments.workbook.sheets import applied_workbook, workbook
from kmeans_presets.tables import read
from tests.languages.pseudo import TAG, pseudo, write_catalog

HEADINGS = "имя,доход,возраст,долг,город"  # no Latin letters, so any that show are the lab's


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return write_catalog(tmp_path_factory.mktemp("catalog"))


@pytest.fixture(scope="module")
def other(folder):
    return language_from(TAG, [folder / f"{TAG}.po"])


def customers(headings=HEADINGS):
    """Three groups, with a skewed column, gaps and an outlier."""
    random, groups = np.random.default_rng(1), np.arange(150) % 3
    values = np.array([[2, 20, 9], [5, 60, 9], [8, 40, 1]])[groups] + random.normal(0, [0.3, 2, 0.2], (150, 3))
    values[:, 0] = np.exp(values[:, 0])
    rows = [[f"ж{at}", *(f"{each:.2f}" for each in own), "юяэ"[groups[at]]] for at, own in enumerate(values)]
    rows[4][2], rows[7][3], rows[9][2] = "", "", "90000"
    return "\n".join([headings, *map(",".join, rows)]).strip().encode()


def segmented(data):
    selection = sg.select(read(data))
    return sg.Segmentation.of(selection, sg.cluster(selection).as_found)


def english_in(*texts):
    return re.findall(r"[A-Za-z]{2,}", re.sub(r"--[a-z-]+|\b(UTF|CSV)\b", "", " ".join(texts)))


def cells_of(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))


def sheets_of(data):
    return {sheet.title: list(sheet.values) for sheet in openpyxl.load_workbook(io.BytesIO(data))}


@pytest.mark.parametrize("headings", [HEADINGS, ""])
def test_the_segments_and_their_saved_file_differ_only_in_names(other, headings):
    files, labels = {}, {}
    for language in (ENGLISH, other):
        with speaking(language):
            found = segmented(customers(headings))
            files[language], labels[language] = sg.write_saved(sg.to_saved(found)), found.selection.by_row(found.labels)
    assert labels[ENGLISH].max() == 2
    assert labels[ENGLISH].tolist() == labels[other].tolist()
    first, second = (json.loads(file) for file in files.values())
    assert {each.pop("name") for each in first["segments"]}.isdisjoint(
        {each.pop("name") for each in second["segments"]}
    )
    assert first == second
    for saved_in, applied_in in ((ENGLISH, other), (other, ENGLISH)):
        with speaking(applied_in):
            applied = sg.apply(sg.read_saved(files[saved_in]), read(customers(headings)))
        assert applied.labels.tolist() == labels[ENGLISH].tolist()


def test_csv_files_keep_their_headings_and_numbers(other):
    def exported():
        found = segmented(customers())
        rows = sg.export_rows(found.selection, found.labels, found.segments)
        return cells_of(rows), cells_of(sg.export_segments(found.selection, found.segments))

    english_rows, english_segments = exported()
    with speaking(replace(other, decimal=",", group=".")):
        rows, segments = exported()
    assert (rows[0], segments[0]) == (english_rows[0], english_segments[0])
    assert [each[:-1] for each in rows] == [each[:-1] for each in english_rows]
    assert [each[1:-1] for each in segments] == [each[1:-1] for each in english_segments]
    assert english_in(*(each[-1] for each in rows[1:])) == []


def test_findings_and_workbooks_have_no_english(other):
    with speaking(other):
        found = segmented(customers())
        trials, levels = sensitivity.sensitivity(found), splits(found)
        texts = [
            in_a_paragraph(found, is_suggested=True),
            *found.selection.notes,
            *remarks(descriptors(found), 0),
            *(str(each.choice) for each in trials),
            sensitivity.sensitivity_headline(found, trials),
            sensitivity.weakest_point(trials),
            trust.trust_headline(trust.trust(found)),
            *map(str, trust.trust(found)),
            *(level.story(before) for before, level in pairwise(levels)),
        ]
        for data in (workbook(found), applied_workbook(sg.apply(sg.to_saved(found), found.selection.table))):
            for title, rows in sheets_of(data).items():
                texts += [title, *(cell for row in rows for cell in row if isinstance(cell, str))]
    assert english_in(*texts) == []


def test_run_and_apply_print_no_english_and_keep_their_json(folder, tmp_path, capsys):
    table, saved = tmp_path / "table.csv", tmp_path / "saved.json"
    table.write_bytes(customers())
    commands = ["run", str(table), "-k", "3", "--sensitivity", "--save", str(saved)], ["apply", str(saved), str(table)]

    def printed(tag, *words):
        assert main([*words, "--lang", tag, "--lessons", str(folder)]) == 0
        return capsys.readouterr().out

    for command in commands:
        assert english_in(printed(TAG, *command)) == []
        first, second = (json.loads(printed(tag, *command, "--json")) for tag in ("en", TAG))
        assert first.pop("notes") != second.pop("notes")
        for misfit in (*first.get("fit_none", ()), *second.get("fit_none", ())):
            del misfit["why"]  # for people, as the notes are
        assert first == second


def test_a_name_is_a_pattern_that_leaves_the_headings_as_they_are():
    patterns = {"low {columns}": "nivel bajo de {columns}", "high {columns}": "{columns} en nivel alto"}
    spanish = Language(
        "es", messages={key: Translation([text], "0") for key, text in patterns.items()}, last_and="{0} y {1}"
    )
    with speaking(spanish):
        selection = sg.select(read(b"pH,Fertilidad total\n1,2\n2,1\n1,1\n8,9\n9,8\n9,9"), ["pH", "Fertilidad total"])
        both = sg.describe(selection.dataset, np.arange(6) // 3)
        one = sg.describe(sg.select(selection.table, ["pH"]).dataset, np.arange(6) // 3)
    assert [each.name for each in both] == [
        "Nivel bajo de Fertilidad total y pH",
        "Fertilidad total y pH en nivel alto",
    ]
    assert one[1].name == "pH en nivel alto"


@pytest.mark.parametrize("group", [".", "\u202f"])
def test_a_row_is_found_by_the_title_that_it_is_shown_under(other, group):
    table = read(("a,b\n" + "1,2\n3,5\n" * 700).encode())
    with speaking(replace(other, decimal=",", group=group)):
        [title] = titled([1233], [""])
        assert title == f"{pseudo('Row')} 1{group}234"
        assert {find_row(table, text) for text in (title, title.replace("\u202f", " "), "1234", "row 1234")} == {1233}


@pytest.mark.parametrize(
    ("title", "expected"), [("Filas/datos: " + "x" * 30, "Filas datos  " + "x" * 18), ("METHOD", "Rows")]
)
def test_a_sheet_gets_a_title_that_excel_takes(title, expected):
    with speaking(Language("es", messages={"Rows": Translation([title], "0")})):
        assert list(sheets_of(workbook(segmented(customers())))) == [expected, "Segments", "Method"]


def test_printed_columns_line_up_in_chinese():
    assert list(aligned([["均值", "1"], ["abcde", "占比"]])) == ["均值       1", "abcde   占比"]


def test_fixed_texts_agree_with_what_they_describe():
    assert all(str(each) in trust.STABILITY_MEANS for each in (trust.RESAMPLES, trust.HIGHLY_STABLE, trust.DOUBTFUL))
    assert f"{trust.STABLE:.0%}" in sensitivity.MATCH_MEANS
    assert notes.LEFT_OUT_AS.keys() == notes.LEFT_OUT.keys()
