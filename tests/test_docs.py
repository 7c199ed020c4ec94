"""The manual's examples run and print what it says, and its links lead somewhere."""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest

from kmeans_lab import cli
from tests.model import Page

ROOT = Path(__file__).parents[1]
SAMPLES = ROOT / "presets/kmeans_presets/data"
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCE = re.compile(r"^```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def text_of(page):
    return page.read_text(encoding="utf-8")


def anchors(page):
    headings = re.findall(r"^#+ (.*)", text_of(page), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@each_page
def test_links_to_files_and_headings(page):
    """As a clone shows them. `make manual` checks them again as MkDocs does, but never sees the README."""
    prose = re.sub(r"```.*?```|`.*?`", "", text_of(page), flags=re.DOTALL)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def test_links_to_the_lab_open_without_a_notice():
    links = {link for page in PAGES for link in re.findall(r"http://localhost:5006/\?([^)\s]+)", text_of(page))}
    assert len(links) > 20 and [link for link in links if Page(link).scene["notices"]] == []


def test_every_picture_is_used_and_small():
    used = {name for page in PAGES for name in re.findall(r"images/([\w-]+\.webp)", text_of(page))}
    sizes = {picture.name: picture.stat().st_size for picture in (ROOT / "docs/images").glob("*.webp")}
    assert set(sizes) == used and max(sizes.values()) < 200_000


@pytest.fixture
def readers_folder(tmp_path, monkeypatch):
    """Holds the files that the examples name."""
    shutil.copytree(SAMPLES, tmp_path, dirs_exist_ok=True)
    header, *rows = text_of(SAMPLES / "customer_segments.csv").splitlines()
    for name, half in (("may.csv", rows[::2]), ("june.csv", rows[1::2])):
        (tmp_path / name).write_text("\n".join([header, *half]))
    (tmp_path / "my-lessons").mkdir()
    monkeypatch.chdir(tmp_path)
    # These have tests of their own, and here only their options are checked: one never ends, and the others download.
    for slow in ("_serve", "_site", "_scorm"):
        monkeypatch.setattr(cli, slow, lambda options: None)


def run_command(line):
    program, *words = shlex.split(line, comments=True)
    if program == "kmeans-lab":
        assert cli.main(words) == 0, line
    elif program == "make":
        assert f"\n{words[0]}:" in text_of(ROOT / "Makefile"), line
    else:
        assert program in ("docker", "pip"), f"nothing checks: {line}"


@each_page
def test_examples_run_in_order_and_print_what_is_shown(page, readers_folder, capsys):
    names = {}
    for language, code in FENCE.findall(text_of(page)):
        if language == "python":
            exec(code, names)
        elif language == "pycon":
            session, report = doctest.DocTestParser().get_doctest(code, names, page.name, None, 0), []
            assert not doctest.DocTestRunner().run(session, out=report.append, clear_globs=False).failed, report
            names = session.globs
        elif language == "sh":
            for line in code.splitlines():
                run_command(line)
        elif language == "console":
            line, shown = code.removeprefix("$ ").split("\n", 1)
            capsys.readouterr()
            run_command(line)
            printed = capsys.readouterr().out
            assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed
        elif language == "toml" and code.startswith("format"):
            Path("my-lessons/example.toml").write_text(code, encoding="utf-8")
            run_command("kmeans-lab check my-lessons")
