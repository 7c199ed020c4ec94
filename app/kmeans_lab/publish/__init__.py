"""The ways to put the lab in front of people."""
