"""The learned slot tagger."""
