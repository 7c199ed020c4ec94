"""One file for each step of preparation."""
