"""What `site` and `export` refuse, and what they leave alone."""

import hashlib

import pytest

from kmeans_lab.cli import main
from kmeans_lab.publish.site import build, bytecode, downloads
from tests.publish.hosting import file_host


def test_site_replaces_only_its_own_files(tmp_path, monkeypatch, capsys):
    builds = iter([b"first", b"second"])
    monkeypatch.setattr(build, "_python", lambda course: dict.fromkeys(build._RUNTIME, next(builds)))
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


def test_the_site_needs_no_node(monkeypatch, capsys):
    monkeypatch.setenv("PATH", "")
    assert bytecode.precompiled({}, b"") == {} and "starts more slowly" in capsys.readouterr().err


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
