"""Which of Python's files the site starts with, and how the others arrive."""

import gzip
import subprocess
import sys

from kmeans_lab.publish.site.archives import zipped
from kmeans_lab.publish.site.splitting import SMALL_BYTES, split

LIBRARY = {"json/__init__.pyc": b"", "json/tool.py": b"", "pdb.py": b""}
PACKAGES = {
    "numpy/__init__.pyc": b"",
    "numpy/fft/__init__.py": b"",
    "reader/__init__.py": b"from reader.words import WORD",
    "reader/words.py": b"WORD = 'here'" + b" " * SMALL_BYTES,
    "kmeans_lab/rarely.py": b"",
    "kmeans_lab/es.pickle": b"hola",
    "kmeans_lab/fr.pickle": b"salut",
}
OPENED = {"json/__init__.pyc", "numpy/__init__.pyc"}
# In a process of its own, since an audit hook cannot be removed.
USE = """import sys
from pathlib import Path
from kmeans_lab.publish.site.lazy_files import install
root, asked = Path(sys.argv[1]), []
def download(name):
    asked.append(name)
    return (root / name).read_bytes() if len(asked) > 1 else None
install(download, root)
sys.path.append(str(root))
try:
    import reader
except ConnectionError:
    import reader
print(reader.WORD, (root / "kmeans_lab/fr.pickle").read_text(), (root / "kmeans_lab/es.pickle").exists(), *asked)"""


def names(archives):
    return {name for files in archives.values() for name in files}


def test_what_the_trial_run_did_not_open_comes_later():
    parts = split(LIBRARY, PACKAGES, OPENED)
    assert names(parts.at_start) == {*OPENED, "json/tool.py", "kmeans_lab/rarely.py", "lazy_files.json"}
    assert names(parts.when_idle) == {"pdb.py", "numpy/fft/__init__.py", "reader/__init__.py", "reader/words.py"}
    assert [list(files) for files in parts.when_needed.values()] == [["kmeans_lab/es.pickle"], ["kmeans_lab/fr.pickle"]]
    assert split(LIBRARY, PACKAGES, None).when_idle == {}


def test_an_archive_is_downloaded_when_one_of_its_files_is_opened_and_again_after_a_failure(tmp_path):
    parts = split(LIBRARY, PACKAGES, OPENED)
    (tmp_path / "lazy_files.json").write_bytes(parts.at_start["packages.zip"]["lazy_files.json"])
    for name, files in (parts.when_idle | parts.when_needed).items():
        (tmp_path / name).write_bytes(gzip.compress(zipped(files)))
    printed = subprocess.check_output([sys.executable, "-c", USE, tmp_path], text=True)
    assert printed.split() == ["here", "salut", "True", "later-reader.zip", "later-reader.zip", "kmeans_lab-fr.pickle"]
