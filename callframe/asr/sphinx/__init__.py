"""The pocketsphinx engine, for when there is no Vosk model."""
