"""What Docker is sent, pip-installed as a wheel or a git URL with nothing else, run by the Dockerfile's commands."""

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
LANGUAGES = ["en", "es", "fr", "zh"]


def wheel_of(source, run):
    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", source.parent, source)
    return next(source.parent.glob("*.whl"))


def git_url_of(source, run):
    git = ["git", "-C", source, "-c", "user.name=test", "-c", "user.email=test@localhost"]
    for command in (["init"], ["add", "."], ["commit", "--message", "All"]):
        run(*git, *command)
    return f"git+{source.as_uri()}"


def installed(folder, package_of):
    source = folder / "source"
    source.mkdir()
    for name in re.findall(r"^!(.+)", (ROOT / ".dockerignore").read_text(), re.MULTILINE):
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, source / name)
    clean = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}

    def run(*command):
        subprocess.run(command, env=clean, check=True)

    run(sys.executable, "-m", "venv", folder / "venv")
    pip = [folder / "venv/bin/pip", "install", "--quiet", "--no-compile", "--constraint", ROOT / "requirements-dev.txt"]
    run(*pip, package_of(source, run))
    shutil.rmtree(source)
    return folder / "venv/bin"


@pytest.mark.slow
@pytest.mark.parametrize("package_of", [wheel_of, git_url_of])
def test_the_installed_lab_serves_every_view_in_every_language_from_any_folder(package_of, tmp_path):
    port = spare_port()
    environment = dict(pair.split("=") for pair in re.search(r"^ENV (.+)", DOCKERFILE, re.MULTILINE)[1].split())
    environment |= {"PATH": f"{installed(tmp_path, package_of)}:/usr/bin:/bin", "PORT": str(port)}
    start, health = (json.loads(re.search(rf"{word} (\[.+\])", DOCKERFILE)[1]) for word in ("ENTRYPOINT", "CMD"))

    def is_healthy():
        return subprocess.run(health, env=environment, stderr=subprocess.DEVNULL, check=False).returncode == 0

    async def visit(url, tag):
        """Returns a sentence of the lab's and the title of a lesson."""
        client = await Client().connect(url)
        for query in ("set=table&table=iris", *(f"view={view}" for view in VIEWS), "lesson=start"):
            scene = await client.ask("open", query, lang=tag)
            name, value = query.split("&")[-1].split("=")
            assert (scene[f"setting.{name}"], scene["notices"]) == (value, [])
        client.close()
        return scene["verdict.headline"], scene["lesson.title"]

    assert not is_healthy()
    with subprocess.Popen([*start, "--address", "127.0.0.1"], env=environment, cwd="/") as server:
        try:
            eventually(is_healthy)
            url, said = f"http://127.0.0.1:{port}/", set()
            for tag in LANGUAGES:
                with urlopen(f"{url}?lang={tag}") as reply:
                    page = reply.read().decode()
                assert 'data-testid="wcss"' in page and f'<html lang="{tag}' in page
                said.update(complete(visit(url, tag)))
            assert len(said) == 2 * len(LANGUAGES)
        finally:
            server.terminate()
    assert server.returncode == 0
