"""The page and its Panel wiring."""
