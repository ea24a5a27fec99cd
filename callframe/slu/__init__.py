"""Hypotheses to readings: words, concepts, clauses, intents and case frames."""
