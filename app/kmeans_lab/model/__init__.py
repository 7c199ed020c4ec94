"""The lab's state and what it shows, as plain data. No Panel, no Bokeh."""
