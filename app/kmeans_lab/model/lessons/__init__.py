"""Lessons: their file format, the values that they quote, and a learner's way through them."""
