"""Seeded point sets whose number of groups is known, and the scoring of rules on them."""
