# How French text becomes the words that grammars are written in. See docs/how-to/languages.md.

fillers: [euh, euhh, heu, heuh, hum, humm, hm, hmm, mmh, bah, beh, hein, ah, eh, pff]

# Elisions that are typed with a space or with nothing. Those with an apostrophe are under `typed`.
contractions:
  aujourd hui: aujourd'hui
  aujourdhui: aujourd'hui
  c est: ce est
  cest: ce est
  c etait: ce etait
  c bon: ce est bon
  c ca: ce est ca
  c combien: ce est combien
  c pour: ce est pour
  d abord: de abord
  d accord: de accord
  daccord: de accord
  d aide: de aide
  d aller: de aller
  daller: de aller
  d apres: de apres
  d autres: de autres
  dautres: de autres
  d heure: de heure
  d ici: de ici
  d un: de un
  dun: de un
  d une: de une
  dune: de une
  j ai: je ai
  jai: je ai
  j aimerais: je aimerais
  jaimerais: je aimerais
  j aurais: je aurais
  jaurais: je aurais
  jcherche: je cherche
  jdois: je dois
  jpars: je pars
  jpeux: je peux
  jsuis: je suis
  jvais: je vais
  jveux: je veux
  jvoudrais: je voudrais
  chu: je suis
  chui: je suis
  chuis: je suis
  jusqu: jusque
  jusqua: jusque a
  l apres: le apres
  lapres: le apres
  laprem: le apres midi
  l heure: le heure
  lheure: le heure
  m appelle: me appelle
  mappelle: me appelle
  m en: me en
  m est: me est
  m y: me y
  n importe: ne importe
  nimporte: ne importe
  qu: que
  quelqu un: quelqu'un
  quelquun: quelqu'un
  quest: que est
  quil: que il
  quon: que on
  quun: que un
  s il: si il
  sil: si il
  ya: y a
  yatil: y a t il
  atil: a t il
  estce: est ce
  esque: est ce que
  eske: est ce que

synonyms:
  st: saint
  ste: sainte
  ft: fort
  ok: okay
  o k: okay
  oke: okay
  vingts: vingt
  svp: si il vous plait
  stp: si il te plait
  ajd: aujourd'hui
  auj: aujourd'hui
  aprem: apres midi
  aprm: apres midi
  apresmidi: apres midi
  weekend: week end
  weekends: week ends
  bjr: bonjour
  slt: salut
  bcp: beaucoup
  cmb: combien
  cb: combien
  pr: pour
  qqch: quelque chose
  koi: quoi
  kel: quel
  kels: quels
  kelle: quelle
  ki: qui
  avc: avec
  dmain: demain
  pis: puis
  mn: minutes
  km: kilometres
  # An accented letter is as easy to hear as one that comes with a word.
  a accent grave: a comme anatole
  a accent circonflexe: a comme anatole
  c cedille: c comme celestin
  e accent aigu: e comme emile
  e accent grave: e comme emile
  e accent circonflexe: e comme emile
  e trema: e comme emile
  i accent circonflexe: i comme irma
  i trema: i comme irma
  o accent circonflexe: o comme oscar
  u accent circonflexe: u comme ursule
  # "What is", in the order that the frames expect.
  ce est quoi: quel est
  cest quoi: quel est
  c est quoi: quel est
  c quoi: quel est
  c koi: quel est
  # Without its accent, or to the ear, "où" is "ou". These are the places where it asks where.
  ou est: a quel endroit est
  ou sont: a quel endroit sont
  ou se: a quel endroit se
  ou fait: a quel endroit fait
  ou font: a quel endroit font
  ou va: a quel endroit va
  ou peut: a quel endroit peut
  ou puis: a quel endroit puis

letters: {æ: ae, œ: oe, ø: o, ł: l, đ: d, ð: d, þ: th, ı: i}

# "Le 20, un vol" is not the twenty-first.
apart_from_numerals: [un, une, premier, premiere]

# Ways to read a group of a pattern. The first form that matches all of the group is used.
readings:
  elided:
    - {match: '[cdjlmnst]|.*qu', say: '{0}e'}
  numeral:
    - {match: '\d{5,}|0\d+', say: '{0:spelled}'}
  minutes:
    - {match: '00', say: ''}
    - {match: '01', say: zero une}
  hour:
    - {match: '0?1', say: une heure}
    - {match: '21', say: vingt et une heures}
    - {match: '\d+', say: '{0:cardinal} heures'}
  day:
    - {match: '0?1', say: premier}
  month:
    - {match: '0?1', say: janvier}
    - {match: '0?2', say: fevrier}
    - {match: '0?3', say: mars}
    - {match: '0?4', say: avril}
    - {match: '0?5', say: mai}
    - {match: '0?6', say: juin}
    - {match: '0?7', say: juillet}
    - {match: '0?8', say: aout}
    - {match: '0?9', say: septembre}
    - {match: '10', say: octobre}
    - {match: '11', say: novembre}
    - {match: '12', say: decembre}
  short_year:
    - {match: '00', say: deux mille}
    - {match: '[0-4]\d', say: 'deux mille {0:cardinal}'}
    - {match: '\d\d', say: 'mille neuf cent {0:cardinal}'}
  unit:
    - {match: '\$.*|usd|cad', say: dollars}
    - {match: '£', say: livres}
    - {match: '€|eur', say: euros}
  cents:
    - {match: '00?', say: ''}
    - {match: '\d\d', say: 'et {0:cardinal} centimes'}
    - {match: '1', say: et dix centimes}
    - {match: '2', say: et vingt centimes}
    - {match: '3', say: et trente centimes}
    - {match: '4', say: et quarante centimes}
    - {match: '5', say: et cinquante centimes}
    - {match: '6', say: et soixante centimes}
    - {match: '7', say: et soixante dix centimes}
    - {match: '8', say: et quatre vingt centimes}
    - {match: '9', say: et quatre vingt dix centimes}
  glued:  # letters that touch a digit: a short word, or part of a code
    - {match: 'am|pm|le|de|du|au|et|ou|en|mai|min|mn|km|vol', say: '{0}'}
    - {match: '.+', say: '{0:spelled}'}

# What is typed but not said as it stands. The first form that matches at a place is used.
typed:
  # An elided word gets its vowel back, so "d'Atlanta" is "de atlanta". "L'" is always "le".
  - {match: "s'(?= ?ils?\\b)", say: si}
  - {match: "([cdjlmnst]|(?:jus|lors|puis|quoi)?qu)'", say: '{1:elided}'}
  - {match: "y'", say: y}

  # Money
  - {match: '(\d{1,15}) ?[$£€]? ?- ?(\d{1,15}) ?([$£€]|(?:dollars?|euros?|usd|cad|eur)\b)', say: '{1:cardinal} a {2:cardinal} {3:unit}'}
  - {match: '([$£€]) ?(\d{1,15}) ?- ?[$£€]? ?(\d{1,15})(?![,.]?\d)', say: '{2:cardinal} a {3:cardinal} {1:unit}'}
  - {match: '(?<=[\d ])k ?([$£€])', say: 'k {1:unit}'}
  - match: '(\d{1,3}(?:[ .]\d{3}){1,4}|\d{1,15})(?:[,.](\d\d?))? ?(\$(?: ?(?:us|ca)\b)?|[£€]|(?:dollars?|euros?|usd|cad|eur)\b)'
    say: '{1:cardinal} {3:unit} {2:cents}'
  - {match: '([$£€]) ?(\d{1,15})(?:[,.](\d\d?))?(?!\d)', say: '{2:cardinal} {1:unit} {3:cents}'}

  # Card and phone numbers
  - {match: '\d{4}(?:[- ]\d{4}){3}(?!\d)|\d{4}[- ]\d{6}[- ]\d{5}(?!\d)', say: '{0:spelled}'}
  - {match: '0\d(?:[-. ]\d\d){4}(?!\d)|(?:\(\d{3}\) ?|\d{3}[-. ])\d{3}[-. ]\d{4}(?!\d)', say: '{0:spelled}'}

  # Dates, day first unless they start with the year
  - {match: '(\d{4})[-/.](0?[1-9]|1[0-2])[-/.]([0-3]?\d)(?!\d)(?:t(?=\d))?', say: '{3:day} {2:month} {1:cardinal}'}
  - {match: '([0-3]?\d)([-/.])(0?[1-9]|1[0-2])\2(\d{4})(?![\d:])', say: '{1:day} {3:month} {4:cardinal}'}
  - {match: '([0-3]?\d)([-/.])(0?[1-9]|1[0-2])\2(\d\d)(?![\d:])', say: '{1:day} {3:month} {4:short_year}'}
  - {match: '([0-3]?\d)/(0?[1-9]|1[0-2])(?![\d:h])', say: '{1:day} {2:month}'}
  - {match: '(?<=\ble )([0-3]?\d)[.-](0[1-9]|1[0-2])(?![\d:h])', say: '{1:day} {2:month}'}
  # "Lundi 8" is a date, unless the number goes with what follows.
  - match: '(?:(?<=[nreu]di )|(?<=dimanche ))([12]\d|3[01]|[2-9])(?= ?$|[,?!]| (?:a|au|apres|avant|de|en|vers|le|dans|pour|et|matin|soir|avec|sur)\b)'
    say: 'le {1:cardinal}'
  - {match: '([0-3]?\d) sept\b', say: '{1:day} septembre'}
  - {match: '1(?:ere|re)\b', say: premiere}
  - {match: '1 ?er\b', say: premier}
  - {match: '(\d{1,15})(?:e|i?eme|nde?)\b', say: '{1:ordinal}'}

  # Times: 17h30, 17 h 30, 17:30, 8h-10h
  - {match: '(\d\d?) ?(?:h|hr?s?\b) ?(\d\d)(?![\d/]| ?(?:[$€]|dollars|personnes))(?:min\b|mn\b)?', say: '{1:hour} {2:minutes}'}
  - {match: '(\d\d?):(\d\d)(?::00)?(?!\d)(?: ?h\b)?', say: '{1:hour} {2:minutes}'}
  - {match: '(\d\d?) ?hr?s?\b', say: '{1:hour}'}
  - {match: '(?:(?<=\dh)|(?<=\dh\d\d)|(?<=\b\d)|(?<=\b\d\d))-(?=\d\d? ?h)', say: a}

  # Other numbers
  - {match: '(\d{1,15}),(\d{1,15})', say: '{1:cardinal} virgule {2:numeral}'}
  - {match: '\d+', say: '{0:numeral}'}

  # Codes, such as DC-10 and 73S
  - {match: '(?:n° ?|no\.? ?|#)(?=\d)', say: numero}
  - {match: '([a-z]{1,3})[-/]?(?=\d)', say: '{1:glued}'}
  - {match: "(?<=\\d)[a-z]{1,3}(?![a-z'])", say: '{0:glued}'}

  # Signs
  - {match: '&', say: et}
  - {match: '%', say: pour cent}
  - {match: '\+', say: plus}
  - {match: '-+>|=>|→', say: vers}
  - {match: '<(?= ?\d)', say: moins de}
