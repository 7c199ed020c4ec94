"""`make dist` builds the files that the manual tells an instructor to download."""

import re
import subprocess
import zipfile

import pytest

from tests.browser.serving import ROOT


@pytest.mark.slow
def test_make_dist_builds_the_wheel_and_the_three_files_of_the_manual(tmp_path):
    dist, site = tmp_path / "dist", tmp_path / "build" / "kmeans"
    subprocess.run(["make", "dist", f"DIST={dist}", f"BUILD={site.parent}"], cwd=ROOT, check=True)
    [wheel] = dist.glob("kmeans_lab-*.whl")
    named = set(re.findall(r"`(kmeans-lab[\w-]*\.(?:zip|html))`", (ROOT / "docs/publishing.md").read_text("utf-8")))
    assert {file.name for file in dist.iterdir()} == {wheel.name, *named} and len(named) == 3
    assert zipfile.Path(wheel, "kmeans_lab/publish/scorm/scorm.js").is_file()
    assert zipfile.Path(dist / "kmeans-lab-scorm.zip", "imsmanifest.xml").is_file()
    page = zipfile.Path(dist / "kmeans-lab-site.zip", "kmeans/index.html")
    assert page.read_bytes() == (site / "index.html").read_bytes()
    assert b'data-testid="wcss"' in (dist / "kmeans-lab.html").read_bytes()
