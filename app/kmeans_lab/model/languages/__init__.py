"""The languages on offer, and keeping their words apart."""
