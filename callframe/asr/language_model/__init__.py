"""A domain's class trigram, in the words of one speech model."""
