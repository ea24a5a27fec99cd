"""Retraining, and which version is live."""
