"""Signal processing: files, codecs, resampling, voice activity detection, endpointing and echo."""
