vosk_model: vosk-model-small-en-us-0.15
voice: en_US-ljspeech-medium
