"""Labelled and unlabelled data, as the learners take it."""
