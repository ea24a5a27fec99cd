# Codes that are typed as a word and said as letters.
synonyms:
  dc: d c
  ap: a p
  md: m d
