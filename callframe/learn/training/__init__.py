"""Trains the learned parts of understanding."""
