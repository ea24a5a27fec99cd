# Words that speech models may lack, and common words that sound the same. An entry is used only
# with a model that lacks the word.
sounds_like:
  aerolineas: arrow lynn a us
  aerospatiale: arrow spa see al
  beechcraft: beach craft
  bergstrom: berg strum
  braniff: bran if
  buttonville: button ville
  christman: chris man
  comair: calm air
  designator: designate or
  dornier: door knee a
  dorval: door val
  dreamliner: dream liner
  embraer: em bra air
  fokker: folk her
  hartsfield: hearts field
  jetblue: jet blue
  jetstream: jet stream
  laguardia: la guardia
  layover: lay over
  layovers: lay overs
  maroc: ma rock
  mccarran: mick karen
  mesaba: miss abba
  mineta: minute a
  mirabel: mirror bell
  nationair: nation air
  ohare: oh hair
  oneway: one way
  redeye: red eye
  sabena: sub been a
  seatac: sea tack
  skywest: sky west
  stopovers: stop overs
  sunport: sun port
  suppertime: supper time
  tristar: try star
  turboprop: turbo prop
  turboprops: turbo props
  westair: west air
  westjet: west jet
  widebody: wide body

# Flight numbers are said in pairs.
pronounce:
  '(?<=flight )(\d\d?)00\b': '\1 hundred'
  '(?<=flight )(\d\d?)0(\d)\b': '\1 oh \2'
  '(?<=flight )(\d\d?)(\d\d)\b': '\1 \2'
