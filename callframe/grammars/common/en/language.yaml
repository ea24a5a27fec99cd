vosk_model: vosk-model-small-en-us-0.15
voice: en_US-ljspeech-medium

# What the voice would say wrongly as it is written.
pronounce:
  '(?<=\d):0(\d)': ' oh \1'
  'Saint Louis': Saint Lewis
  '(?<=\b[A-Z] )A\b|(?<=\b[A-Z], )A\b|\bA(?=,? [A-Z]\b)': eigh  # the letter, not the article
