vosk_model: vosk-model-small-fr-0.22
whisper_model: openai/whisper-small  # the smaller default mishears much more French
whisper_examples: 0  # they have lost their accents and elisions, and it would copy that
whisper_writes: {}
voice: fr_FR-siwis-medium
sentence_encoder: null  # the English one does not know French

# What the voice would say wrongly as it is written. Hours and minutes are feminine.
pronounce:
  '(?<=\d h )0(?=\d)': ''
  '\b1 h\b': une heure
  '\b0 h\b': zéro heure
  '(?<=\d) h\b': ' heures'
  '\b21(?= (?:heures|minutes|places|villes|compagnies)\b)': vingt et une
  '\b31(?= (?:minutes|places|villes|compagnies)\b)': trente et une
  '\b41(?= (?:minutes|places|villes|compagnies)\b)': quarante et une
  '\b51(?= (?:minutes|places|villes|compagnies)\b)': cinquante et une
  '\b1er\b': premier
  '\bY\b(?![ -]a\b)': i grec

# Words that speech models may lack, and common words that sound the same.
sounds_like:
  huitante: huit tante
  octante: oc tante
  nonante: non ante
  foxtrot: fox trot

# Words that are easily confused. The voice says them to each new speech model, to find how far its scores can be trusted.
calibration: >
  pain bain main nain gain daim peau beau dos faux seau chaud pont bon ton don son rond
  poule boule foule moule roule coule port bord fort mort nord sort pire dire lire rire tire cire
  deux douze dix six treize seize trente quarante quinze onze balle belle bulle bol cache case cage cave vue rue jus bu nu su
