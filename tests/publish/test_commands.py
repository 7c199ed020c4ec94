"""What `site` and `export` refuse, and what they leave alone."""

import hashlib
import os
import re
import subprocess

import pytest

from kmeans_lab.cli import main
from kmeans_lab.model.lessons.course import BUILT_IN
from kmeans_lab.publish.site import archives, build, bytecode, downloads, licensing
from kmeans_lab.publish.site.splitting import Split
from tests.browser.serving import FROM_SOURCE, ROOT, SOURCE_PATH
from tests.publish.hosting import file_host


def test_site_replaces_only_its_own_files(tmp_path, monkeypatch, capsys):
    builds = iter([b"first", b"second"])
    monkeypatch.setattr(archives, "runtime", lambda: dict.fromkeys(build._RUNTIME, next(builds)))
    monkeypatch.setattr(archives, "packages", lambda course, languages: {})
    monkeypatch.setattr(build, "_split", lambda runtime, packages: Split({}, {}, {}))
    monkeypatch.setattr(build, "_recordings", lambda course, only_links: {})
    (tmp_path / "index.html").write_text("mine")
    assert main(["site", str(tmp_path)]) == 1 and "did not write" in capsys.readouterr().err
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("index.html", "mine")]

    site = tmp_path / "site"
    (site / ".git").mkdir(parents=True)
    assert main(["site", str(site)]) == 0
    first = set(site.rglob("*"))
    theirs = {site / "CNAME", site / build.ASSETS / "notes.txt"}
    for path in theirs:
        path.touch()
    assert main(["site", str(site)]) == 0
    second = set(site.rglob("*"))
    assert theirs | {site / ".git", site / ".nojekyll"} <= second
    assert len(first - second) == len(second - first - theirs) == len(build._RUNTIME)


def test_a_download_is_verified_and_cached(tmp_path, monkeypatch):
    monkeypatch.setattr(downloads.pooch, "os_cache", lambda name: tmp_path / "cache")
    (tmp_path / "a.whl").write_bytes(b"wheel")
    right = hashlib.sha256(b"wheel").hexdigest()
    with file_host(tmp_path) as host:
        with pytest.raises(ValueError, match="hash"):
            downloads.fetch(f"{host}a.whl", "0" * 64)
        with pytest.raises(OSError, match="Could not download"):
            downloads.fetch(f"{host}missing.whl", right)
        downloads.fetch(f"{host}a.whl", right).write_bytes(b"damaged")
        assert downloads.fetch(f"{host}a.whl", right).read_bytes() == b"wheel"
        (tmp_path / "a.whl").unlink()
        assert downloads.fetch(f"{host}a.whl", right).read_bytes() == b"wheel"


def test_every_library_that_the_site_ships_has_its_license():
    packages = archives.packages(BUILT_IN)
    sections = re.split(r"\n={80}\n", licensing.licenses(packages))
    texts = dict(zip(sections[1::2], sections[2::2], strict=True))
    libraries = {name.partition("-")[0] for name in packages if name.endswith(".dist-info/METADATA")}
    assert len(libraries) == len(downloads.WHEELS)
    for name in (*libraries, "k-means lab", "BokehJS", "Pyodide", "Python"):
        assert any(title.startswith(name) and len(text) > 500 for title, text in texts.items()), name
    assert (ROOT / "LICENSE").read_text() in texts["k-means lab"]
    assert "Palmer Station" in texts["kmeans_presets/data/README.md"]


def test_check_prints_any_title_on_a_windows_code_page(tmp_path):
    lesson = 'format = 1\ntitle = "k ≥ 2 é"\nabout = "Ours."\n[[step]]\ntitle = "One"\ntext = "k ≥ 2"\n'
    (tmp_path / "ours.toml").write_text(lesson, encoding="utf-8")
    windows = {"PYTHONIOENCODING": "cp1252", "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONPATH": SOURCE_PATH}
    printed = subprocess.check_output([*FROM_SOURCE, "check", tmp_path], env=os.environ | windows)
    assert "k \\u2265 2 é: 1 step" in printed.decode("cp1252")


def test_the_site_needs_no_node(monkeypatch, capsys):
    monkeypatch.setenv("PATH", "")
    assert bytecode.precompiled({}, b"") == ({}, None) and "starts more slowly" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("big.csv", "name an .html file"),
        ("missing/lab.html", "a folder that exists"),
        ("lab.html --sets blobs,donut", "--sets has no 'donut'"),
        ("lab.html --kmax 2", "--kmax must be"),
        ("lab.html --columns x", "need --table"),
        ("lab.html --table big.csv", "up to 2,000 rows"),
        ("lab.html --table big.csv --columns z", "no column"),
    ],
)
def test_export_refuses_before_it_records(options, message, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "big.csv").write_text("x,y\n" + "".join(f"{at % 7}.5,{at % 11}.5\n" for at in range(2001)))
    assert main(["export", *options.split()]) == 1 and message in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["big.csv"]
