"""A command's files are written whole or not at all."""

import errno
import os
import subprocess
import sys

import pytest

from kmeans_lab.cli import main
from kmeans_lab.commands import export
from kmeans_lab.outputs import write_outputs
from kmeans_lab.publish.site import build

RUN = "run in.csv -k 2 --out rows.csv --segments-out segments.csv"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in.csv").write_text("a,b\n0.5,1.5\n0.7,1.1\n9.5,8.5\n9.1,8.2\n")
    monkeypatch.setattr(build.archives, "runtime", lambda: {name: os.urandom(8) for name in build._RUNTIME})
    monkeypatch.setattr(build.archives, "packages", lambda *_: {})
    monkeypatch.setattr(build, "_split", lambda *_: build.Split({}, {}, {}))
    monkeypatch.setattr(build, "licenses", lambda packages: "")
    monkeypatch.setattr(build, "in_parallel", lambda jobs: {})
    monkeypatch.setattr(export, "single_file", lambda *_: os.urandom(8).hex())
    return tmp_path


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def fill_the_disk(monkeypatch, after):
    room = iter(range(after))

    def sync(descriptor):
        if next(room, None) is None:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", sync)


@pytest.mark.parametrize(
    ("first", "second", "fitting", "named"),
    [
        (RUN, RUN.replace("-k 2", "-k 3"), 1, "segments.csv"),
        ("export lab.html", "export lab.html", 0, "lab.html"),
        ("site site", "site site", 3, build.ASSETS),
    ],
)
def test_a_full_disk_leaves_the_earlier_output(first, second, fitting, named, folder, monkeypatch, capsys):
    assert main(first.split()) == 0
    before = contents(folder)
    fill_the_disk(monkeypatch, fitting)
    assert main(second.split()) == 1
    complaint = capsys.readouterr().err.splitlines()[-1]
    assert named in complaint and complaint.endswith("could not be written: No space left on device.")
    assert contents(folder) == before


def test_a_failed_first_site_can_be_built_again(monkeypatch):
    with monkeypatch.context() as patch:
        fill_the_disk(patch, 2)
        assert main(["site", "site"]) == 1
    assert main(["site", "site"]) == 0


def test_a_dash_is_standard_output_and_holds_only_the_table(folder, capsysbinary):
    assert main(RUN.split()) == 0
    summary = capsysbinary.readouterr().out
    assert main(RUN.replace("rows.csv", "-").split()) == 0
    assert capsysbinary.readouterr() == ((folder / "rows.csv").read_bytes(), summary)
    assert not (folder / "-").exists()
    assert main(["run", "in.csv", "--out", "-", "--json"]) == 1


def test_links_permissions_and_pipes_stay_what_they_are(folder):
    private, link, pipe = folder / "private.csv", folder / "link.csv", folder / "pipe"
    private.touch(0o600)
    link.symlink_to(private)
    os.mkfifo(pipe)
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_outputs({link: b"new", pipe: b"poured"})
        assert reader.read() == b"poured"
    assert link.is_symlink() and private.read_bytes() == b"new" and private.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("words", "code", "complaint"),
    [
        (f"{RUN} >&-", 0, ""),
        (f"{RUN} <&- 2>&-", 0, ""),
        ("run in.csv -k 2 --out - >&-", 1, "Standard output is closed"),
        ("run in.csv -k 2 --json >&-", 1, "Standard output is closed"),
        ("run - <&-", 1, "empty"),
        ("run in.csv -k 2 1<in.csv", 1, "Bad file descriptor"),
    ],
)
def test_a_closed_stream_gives_no_traceback(words, code, complaint, folder):
    done = subprocess.run(["sh", "-c", f'"$0" -m kmeans_lab {words}', sys.executable], capture_output=True, text=True)
    assert done.returncode == code and complaint in done.stderr and len(done.stderr.splitlines()) == code
    assert (folder / "rows.csv").exists() == (code == 0)


@pytest.mark.parametrize(
    "words",
    [
        "run loop.html",
        "run in.csv -k 2 --out loop.html",
        "run in.csv -k 2 --out rows.csv --report loop.html/in.html",
        "apply loop.html in.csv",
        "export loop.html",
        "site loop.html",
        "check loop.html",
    ],
)
def test_a_loop_of_symbolic_links_is_named(words, folder, capsys):
    (folder / "loop.html").symlink_to("loop.html")
    assert main(words.split()) == 1
    assert "loop.html" in capsys.readouterr().err.splitlines()[-1] and (folder / "loop.html").is_symlink()
