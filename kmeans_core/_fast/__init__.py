"""Faster code that gives the same answers as the plain code. You do not need it to understand k-means."""
