"""The Bokeh charts: built once, empty, and filled from a scene."""
