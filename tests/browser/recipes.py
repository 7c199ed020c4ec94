"""The manual's recipes for putting the lab in another tool's page."""

import re

from tests.browser.serving import ROOT


def recipe(heading):
    """Return the first block of code under a heading of the publishing guide."""
    guide = (ROOT / "docs/publishing.md").read_text(encoding="utf-8")
    return re.search(rf"^### {re.escape(heading)}\n.*?^```\w+\n(.*?)^```", guide, re.DOTALL | re.MULTILINE)[1]
