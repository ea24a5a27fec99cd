# Codes that are typed as a word and said as letters.
synonyms:
  dc: d c
  ap: a p
  md: m d
  # States and provinces.
  ab: a b
  ak: a k
  al: a l
  ar: a r
  az: a z
  bc: b c
  ca: c a
  co: c o
  ct: c t
  de: d e
  fl: f l
  ga: g a
  ia: i a
  il: i l
  ks: k s
  ky: k y
  la: l a
  ma: m a
  mb: m b
  mi: m i
  mn: m n
  mo: m o
  ms: m s
  nb: n b
  nc: n c
  nd: n d
  ne: n e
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
  va: v a
  vt: v t
  wa: w a
  wi: w i
  wv: w v
  wy: w y

# "Portland, ME" must not pass for the Portland that the database has.
typed:
  - {match: '(?<=portland), ?me(?=$|[,.?!]| (?:to|from) )', say: maine}
