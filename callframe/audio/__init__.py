"""Samples: files, codecs, resampling, voice detection and who holds the floor."""
