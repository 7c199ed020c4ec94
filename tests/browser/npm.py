"""The npm packages that tests run the lab in. .ci/js/package.json lists them."""

import fcntl
import shutil
import subprocess

import pytest

from tests.browser.serving import ROOT

MODULES = ".venv/js/node_modules"


def npm_package(name):
    """Return the package's folder, after installing it if needed. Without npm, the test is skipped."""
    if not shutil.which("npm"):
        pytest.skip("needs npm")
    with (ROOT / "Makefile").open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # against pytest's other workers
        subprocess.run(["make", "--silent", MODULES], cwd=ROOT, check=True)
    return ROOT / MODULES / name
