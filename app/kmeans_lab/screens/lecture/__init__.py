"""Teaching a hall: presenting the lab or a lesson, and the class taking part."""
