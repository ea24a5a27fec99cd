"""A domain's folder, read and compiled: its files, grammars, normalisation and lexicon."""
