"""Spoken language understanding: hypotheses to readings, which are case frames with a confidence."""
