"""Scores a line on labelled data, and compares two versions of it."""
