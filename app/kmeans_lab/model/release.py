"""The release's number. The static site has no package metadata to ask; a test holds this to pyproject.toml."""

RELEASE = "0.3.0"
