"""HTML, CSS and JavaScript."""
