"""The licenses of all that the site ships, gathered from the shipped files themselves."""

import re
from importlib.metadata import distribution
from pathlib import Path

from kmeans_lab.publish.site.archives import Files

# For what is published without its license: Pyodide, the software compiled into it, and latex2mathml.
# Check these texts whenever Pyodide's version is raised.
SUPPLIED = Path(__file__).with_name("licenses")
_INSTALLED = {"k-means lab": "kmeans-lab", "BokehJS": "bokeh"}
_NOTICE = re.compile(r"(LICEN[CS]E|COPYING|NOTICE|AUTHORS)(?!.*\.pyc?$)[^/]*$|^kmeans_presets/data/README\.md$")


def licenses(packages: Files) -> str:
    texts = {title: _installed_license(name) for title, name in _INSTALLED.items()}
    texts |= {path.stem: path.read_text(encoding="utf-8") for path in sorted(SUPPLIED.glob("*.txt"))}
    texts |= {name: data.decode(errors="replace") for name, data in packages.items() if _NOTICE.search(name)}
    contents = "\n".join(["This site holds the following software and data. Each license follows in full.\n", *texts])
    return "\n\n".join([contents, *(f"{'=' * 80}\n{title}\n{'=' * 80}\n\n{text}" for title, text in texts.items())])


def _installed_license(name: str) -> str:
    files = distribution(name).files or []
    found = (each for each in files if each.parts[0].endswith(".dist-info") and _NOTICE.search(each.name))
    return "\n".join(each.read_text(encoding="utf-8") for each in found)
