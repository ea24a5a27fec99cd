"""Aids to the people who label: suggested labels, the annotation guide, and the review of the queue."""
