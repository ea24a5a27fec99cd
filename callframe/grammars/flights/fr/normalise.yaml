# Elisions that are typed with a space or with nothing.
contractions:
  d aeroport: de aeroport
  d appareil: de appareil
  d arret: de arret
  d arrivee: de arrivee
  d avion: de avion
  davion: de avion
  d avions: de avions
  d escale: de escale
  descale: de escale
  d escales: de escales
  descales: de escales
  datlanta: de atlanta
  daustin: de austin
  doakland: de oakland
  dorlando: de orlando
  l aeroport: le aeroport
  laeroport: le aeroport
  l aller: le aller
  laller: le aller
  l avion: le avion
  lavion: le avion
  s arrete: se arrete
  s arretent: se arretent

synonyms:
  ab: a b
  ak: a k
  ar: a r
  az: a z
  bc: b c
  co: c o
  ct: c t
  fl: f l
  ga: g a
  ia: i a
  ks: k s
  ky: k y
  mb: m b
  mo: m o
  ms: m s
  nb: n b
  nc: n c
  nd: n d
  nh: n h
  nj: n j
  nl: n l
  nm: n m
  ns: n s
  nv: n v
  ny: n y
  pa: p a
  qc: q c
  ri: r i
  sc: s c
  sd: s d
  sk: s k
  tn: t n
  tx: t x
  ut: u t
  vt: v t
  wa: w a
  wi: w i
  wv: w v
  wy: w y
  # Codes that are typed as a word and said as letters.
  dc: d c
  ap: a p
  md: m d
  areoport: aeroport
  nonstop: non stop
  cie: compagnie

  # The frames want the kind of a code or a date first, and a pronoun before its verb.
  code tarifaire: tarif code
  codes tarifaires: tarif codes
  code tarif: tarif code
  codes tarif: tarif codes
  code de tarif: tarif code
  codes de tarif: tarif codes
  codes de tarifs: tarif codes
  codes des tarifs: tarif codes
  date de retour: retour date
  date du retour: retour date
  jour de retour: retour jour
  jour du retour: retour jour
  heure de retour: retour heure
  heure du retour: retour heure
  sert il: il sert
  fait il escale: il fait escale
  fait il une escale: il fait escale
  fait il des escales: il fait escale
  est il direct: il est direct
  est il sans escale: il est sans escale

  # Here "avion" is the aircraft, not the flight.
  avion du vol: appareil du vol
  avion pour le vol: appareil pour le vol
  avion sur le vol: appareil sur le vol
  code avion: code appareil
  code de avion: code appareil

  # "Où", which has lost its accent.
  ou le vol: a quel endroit le vol
  ou les vols: a quel endroit les vols
  ou ce vol: a quel endroit ce vol
  quelles sont les escales: a quel endroit sont les escales
  quelles escales: a quel endroit escales
  ou vole: a quel endroit vole

  # "Une escale" counts the stops, unless it says where one is.
  une escale a: escale a
  une escale prevue: escale prevue
  un arret a: arret a
  une escale maximum: une seule escale maximum
  une escale max: une seule escale max
  une escale au: une seule escale au
  une escale ou moins: une seule escale ou moins
  une escale seulement: une seule escale seulement

in_context:
  - after: [avec, que, plus, moins, maximum, max, minimum, seulement, juste, exactement, de, ont, comportant]
    rewrite: {une escale: une seule escale, un escale: une seule escale, un arret: un seul arret}

typed:
  - {match: 'a/r\b', say: aller retour}
