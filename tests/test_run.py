import json
import os
import subprocess
import sys

import pytest

from kmeans_lab.cli import main
from kmeans_lab.commands import terminal

TEXT = 'id,"a, b",c,kind\n1,0,10,u\n2,2,10,u\n3,NA,5,u\n4,10,30,v\n5,12,30,v\n6,11,30,v\n'


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in.csv").write_text(TEXT)
    return tmp_path / "in.csv"


def test_json(file, capsys):
    assert main(["run", "in.csv", "-k", "2", "--no-scale", "--json", "--columns", 'c,"a, b"']) == 0
    result = json.loads(capsys.readouterr().out)
    assert "Left out as an identifier: “id”." in result.pop("notes")
    assert result == {
        "rows_used": 5,
        "rows_skipped": 1,
        "columns": ["c", "a, b"],
        "scaled": False,
        "k": 2,
        "wcss": 4,
        "centers": [[30, 11], [10, 1]],
        "labels": [1, 1, None, 0, 0, 0],
    }


def test_summary_and_files(file, capsys):
    assert main(["run", "in.csv", "-k", "2", "--out", "r.tsv", "--segments-out", "s.csv", "--compare", "kind"]) == 0
    printed = capsys.readouterr().out
    assert "1. High a, b and c: 3 rows (60%)" in printed and "Rand index is 1.000" in printed
    assert file.with_name("r.tsv").read_text("utf-8").splitlines()[3:5] == [
        "3\tNA\t5\tu\t",
        "4\t10\t30\tv\tHigh a, b and c",
    ]
    assert len(file.with_name("s.csv").read_bytes().splitlines()) == 3


def test_k_is_chosen_and_long_work_shows_progress(file, capsys, monkeypatch):
    monkeypatch.setattr(terminal, "PATIENCE", -1)
    assert main(["run", "in.csv", "--json"]) == 0
    printed = capsys.readouterr()
    assert json.loads(printed.out)["notes"][-1].startswith("Chose k")
    assert "Clustering: 100%" in printed.err


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["in.csv", "--out", "./in.csv"], "never overwritten"),
        (["in.csv", "--segments-out", "link.csv"], "never overwritten"),
        (["in.csv", "--out", "a.csv", "--segments-out", "a.csv"], "different files"),
        (["in.csv", "--segments-out", "a.xls"], "use --out a.xlsx"),
        (["in.csv", "--out", "no/a.csv"], "folder"),
        (["in.csv", "-k", "9"], "5 distinct points"),
        (["in.csv", "-k", "0"], "at least 1"),
        (["in.csv", "--columns", "kind", "--compare", "kind"], "besides the known labels"),
        (["in.csv", "--keep", "first"], "no row “first”. Give a number"),
        (["in.csv", "--set-aside", "99"], "no row “99”"),
        (["in.csv", "--log", "z"], "no column “z”"),
        (["in.csv", "--encoding", "klingon"], "no text encoding"),
        (["in.csv", "--separator", "x"], "one of"),
        (["in.csv", "--header", "99"], "Line 99"),
        (["absent.csv"], "cannot be read"),
        (["unclear.csv"], "--decimal comma  (Decimal comma: 1234)"),
    ],
)
def test_bad_input_gets_a_message(file, capsys, words, cause):
    file.with_name("link.csv").hardlink_to(file)
    file.with_name("unclear.csv").write_text("x;y\n1.234;5\n")
    assert main(["run", *words]) == 1
    assert cause in capsys.readouterr().err
    assert file.read_text() == TEXT


def test_a_pipe_works_without_the_page_libraries():
    script = (
        "import sys; from kmeans_lab.cli import main; main(['run', '-', '-k', '2']);"
        "print({'panel', 'bokeh', 'param', 'jinja2', 'python_calamine'} & set(sys.modules))"
    )
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "PYTHONIOENCODING": "ascii"}
    done = subprocess.run([sys.executable, "-c", script], input=TEXT, capture_output=True, text=True, env=environment)
    assert done.stdout.startswith("2 segments in 5 rows") and done.stdout.endswith("set()\n")
