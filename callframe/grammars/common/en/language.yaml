vosk_model: vosk-model-small-en-us-0.15
voice: en_US-ljspeech-medium
sentence_encoder: Xenova/all-MiniLM-L6-v2

# What Whisper writes that would be read wrongly if it were typed.
whisper_writes:
  '(?<![\d$£€.])([01]?\d|2[0-3])\.([0-5]0|[14]5)(?!\.?\d| ?%| (?:dollars|pounds|euros))': '\1:\2'
  '\b(\d)-(?=\d(?:-\d)+\b)|(?<=\d-)(\d)-(?=\d\b)': '\1\2 '  # 7-6-2 is no range
  '(?i)(?<=\d)[- ]?oz\b': ' ounce'
  '(?i)(?<=\d)[- ]?lbs?\b': ' pounds'
  '(?i)(?<=\d)[- ]?kg\b': ' kilograms'
  '(?i)(?<=\d)[- ]?ml\b': ' milliliters'

# What the voice would say wrongly as it is written.
pronounce:
  '(?<=\d):0(\d)': ' oh \1'
  '\$(\d[\d,]*)(?![\d,]*\.\d)': '\1 dollars'
  '\$(\d[\d,]*)\.(\d\d)': '\1 dollars \2'
  'Saint Louis': Saint Lewis
  '(?<=\b[A-Z] )A\b|(?<=\b[A-Z], )A\b|\bA(?=,? [A-Z]\b)': eigh  # the letter, not the article

sounds_like:
  oneish: one ish
  twoish: two ish
  threeish: three ish
  fourish: four ish
  fiveish: five ish
  sixish: six ish
  sevenish: seven ish
  eightish: eight ish
  nineish: nine ish
  tenish: ten ish
  elevenish: eleven ish
  twelveish: twelve ish
  noonish: noon ish

# Words that are easily confused. The voice says them to each new speech model, to find how far its scores can be trusted.
calibration: >
  best rest test west nest guest came game name same fame tame fine nine line mine wine sign
  back bad bag bat ban bath seat seed seek seem seen seal park dark mark bark cold gold hold sold told fold
  fifteen fifty sixteen sixty thirteen thirty fourteen forty bill bell ball bull lake late lane lace pin tin thin fin
