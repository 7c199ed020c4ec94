import base64
import shutil
import subprocess

import pytest

from kmeans_lab.screens.plot.snippets import python_snippet, r_snippet
from kmeans_lab.screens.plot.takeaway import labeled_points
from tests.model import analysis_of
from tests.model.sending import drawn

RUNS = [
    "start=17",
    "start=17&fix=1",
    "k=1",
    "set=households&k=4",
    "set=households&k=4&scale=0",
    "set=noise&n=800&k=6",
    *(f"set=lattice&k={k}&start={k}" for k in (3, 5, 8)),
    "centers=0.5,0.5,0.5,0.5,9,9",
    drawn([(x * x / 100, 0.3) for x in range(9)]) + "&scale=1",
]


@pytest.fixture(params=RUNS)
def analysis(request, tmp_path, monkeypatch):
    analysis = analysis_of(request.param)
    file = labeled_points.act(None, analysis, {})["download"]
    (tmp_path / file["name"]).write_bytes(base64.b64decode(file["base64"]))
    monkeypatch.chdir(tmp_path)
    return analysis


def test_python_gives_the_same_wcss(analysis, capsys):
    exec(python_snippet(analysis), {})
    assert float(capsys.readouterr().out) == pytest.approx(analysis.run.wcss, rel=1e-9)


@pytest.mark.skipif(not shutil.which("Rscript"), reason="R is not installed")
def test_r_gives_the_same_wcss(analysis, tmp_path):
    (tmp_path / "run.R").write_text(r_snippet(analysis))
    printed = subprocess.run(["Rscript", "run.R"], capture_output=True, text=True, check=True).stdout
    assert float(printed.split()[-1]) == pytest.approx(analysis.run.wcss, rel=1e-9)
