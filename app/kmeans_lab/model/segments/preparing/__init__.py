"""From a table’s values to the points that k-means sees. `pipeline.py` lists the steps."""
