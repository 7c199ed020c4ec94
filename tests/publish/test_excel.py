"""Exports, opened by a stand-in that follows what Excel is documented to do with a double-clicked CSV file."""

import codecs
import csv
import io
from contextlib import suppress

import pytest

from kmeans_lab.cli import main


def opened_by_excel(path):
    """Without a byte order mark, the file is in Windows' code page. A cell that begins like a formula is run."""
    data = path.read_bytes()
    assert not data.startswith(b"ID"), "taken for a SYLK file"
    text = data.decode("utf-8-sig" if data.startswith(codecs.BOM_UTF8) else "cp1252", errors="replace")

    def cell(text):
        with suppress(ValueError):
            return float(text)
        assert not text.startswith(("=", "+", "-", "@")), f"{text} is run as a formula"
        return text

    return [list(map(cell, row)) for row in csv.reader(io.StringIO(text, newline=""))]


def test_accents_negative_numbers_and_text_like_formulas_arrive_as_they_were(tmp_path):
    notes = ["=1+1", "+44 20 7946", "- none -", "@home", "Zoë 東京"]
    rows = [[f"c{at}", at % 2 * 50 - 30.5 + at % 7, at % 5 + 0.25, notes[at % 5]] for at in range(40)]
    with (tmp_path / "in.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([["ID", "größe", "=total", "note"], *rows])
    outputs = ["--out", str(tmp_path / "rows.csv"), "--segments-out", str(tmp_path / "segments.csv")]
    assert main(["run", str(tmp_path / "in.csv"), "-k", "2", *outputs]) == 0
    header, *shown = opened_by_excel(tmp_path / "rows.csv")
    assert header[:2] == ["ID", "größe"] and [row[:3] for row in shown] == [row[:3] for row in rows]
    assert [row[3].removeprefix("'") for row in shown] == [row[3] for row in rows]
    assert len(opened_by_excel(tmp_path / "segments.csv")) == 3


@pytest.mark.parametrize("name", ["=1+1", "+a", "-b", "@c"])
def test_a_column_named_like_a_formula_starts_no_cell(tmp_path, name):
    rows = [f"{at % 2 * 50 - 60.5 + at % 7},{at % 5 + 0.25}" for at in range(40)]
    (tmp_path / "in.csv").write_text("\n".join([f"{name},y", *rows, "99999999,1"]))
    outputs = ["--out", str(tmp_path / "rows.csv"), "--segments-out", str(tmp_path / "segments.csv")]
    assert main(["run", str(tmp_path / "in.csv"), "-k", "2", *outputs]) == 0
    assert opened_by_excel(tmp_path / "rows.csv")[0][0] == f"'{name}"
    _, *segments = opened_by_excel(tmp_path / "segments.csv")
    assert all(name in row[-1] for row in segments) and min(row[3] for row in segments) < -50
