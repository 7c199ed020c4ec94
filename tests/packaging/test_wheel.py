"""A wheel, built from what Docker is sent and pip-installed with nothing else, run by the Dockerfile's commands."""

import json
import os
import re
import shutil
import subprocess
import sys
from urllib.request import urlopen

import pytest

from kmeans_lab.model.state.vocabulary import VIEWS
from tests.browser.serving import ROOT, eventually, spare_port
from tests.publish.client import Client, complete

DOCKERFILE = (ROOT / "Dockerfile").read_text()


def installed(folder):
    source = folder / "source"
    source.mkdir()
    for name in re.findall(r"^!(.+)", (ROOT / ".dockerignore").read_text(), re.MULTILINE):
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, source / name)
    clean = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    for command in (
        [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", folder, source],
        [sys.executable, "-m", "venv", folder / "venv"],
    ):
        subprocess.run(command, env=clean, check=True)
    pip = [folder / "venv/bin/pip", "install", "--quiet", "--no-compile", "--constraint", ROOT / "requirements-dev.txt"]
    subprocess.run([*pip, *folder.glob("*.whl")], env=clean, check=True)
    shutil.rmtree(source)
    return folder / "venv/bin"


@pytest.mark.slow
def test_the_installed_wheel_serves_the_lab_from_any_folder(tmp_path):
    port = spare_port()
    environment = dict(pair.split("=") for pair in re.search(r"^ENV (.+)", DOCKERFILE, re.MULTILINE)[1].split())
    environment |= {"PATH": f"{installed(tmp_path)}:/usr/bin:/bin", "PORT": str(port)}
    start, health = (json.loads(re.search(rf"{word} (\[.+\])", DOCKERFILE)[1]) for word in ("ENTRYPOINT", "CMD"))

    def is_healthy():
        return subprocess.run(health, env=environment, stderr=subprocess.DEVNULL, check=False).returncode == 0

    async def visit(url):
        client = await Client().connect(url)
        scenes = [dict(await client.ask("open", query)) for query in ("set=table&table=iris", "lesson=start")]
        for view in VIEWS:
            scene = await client.ask("open", f"view={view}")
            assert (scene["setting.view"], scene["notices"]) == (view, [])
        client.close()
        return scenes

    assert not is_healthy()
    with subprocess.Popen([*start, "--address", "127.0.0.1"], env=environment, cwd="/") as server:
        try:
            eventually(is_healthy)
            with urlopen(f"http://127.0.0.1:{port}/") as reply:
                assert b'data-testid="wcss"' in reply.read()
            table, lesson = complete(visit(f"http://127.0.0.1:{port}/"))
            assert table["setting.n"] == 150 and lesson["lesson.on"] and table["notices"] == lesson["notices"] == []
        finally:
            server.terminate()
    assert server.returncode == 0
