# How English text becomes the words that grammars are written in. See docs/reference/grammars.md.

fillers: [uh, uhh, uhm, um, umm, er, erm, ah, ahh, eh, hm, hmm, hmmm, mm, mmm]

contractions:
  i'd: i would
  i'll: i will
  i'm: i am
  i've: i have
  we'd: we would
  we'll: we will
  we're: we are
  we've: we have
  you'd: you would
  you'll: you will
  you're: you are
  you've: you have
  they'd: they would
  they'll: they will
  they're: they are
  they've: they have
  he'd: he would
  he'll: he will
  he's: he is
  she'd: she would
  she'll: she will
  she's: she is
  it'd: it would
  it'll: it will
  it's: it is
  that'd: that would
  that'll: that will
  that's: that is
  there'll: there will
  there're: there are
  there's: there is
  here's: here is
  what'd: what did
  what'll: what will
  what're: what are
  what's: what is
  when's: when is
  where're: where are
  where's: where is
  who's: who is
  why's: why is
  how's: how is
  let's: let us
  ain't: is not
  aren't: are not
  can't: can not
  cannot: can not
  couldn't: could not
  didn't: did not
  doesn't: does not
  don't: do not
  hadn't: had not
  hasn't: has not
  haven't: have not
  isn't: is not
  mustn't: must not
  needn't: need not
  shouldn't: should not
  wasn't: was not
  weren't: were not
  won't: will not
  wouldn't: would not
  gimme: give me
  gonna: going to
  gotta: got to
  lemme: let me
  wanna: want to
  # Typed without the apostrophe, where that makes no other word.
  im: i am
  ive: i have
  thats: that is
  theres: there is
  whats: what is
  wheres: where is
  arent: are not
  cant: can not
  didnt: did not
  doesnt: does not
  dont: do not
  isnt: is not
  wont: will not

synonyms:
  st: saint
  ft: fort
  mt: mount
  ok: okay
  o k: okay
  non stop: nonstop
  non stops: nonstops
  oclock: o'clock
  o clock: o'clock
  pm: p m
  tues: tuesday
  thu: thursday
  thur: thursday
  thurs: thursday
  fri: friday
  apr: april
  jul: july
  hr: hour
  hrs: hours
  mins: minutes
  pls: please
  plz: please
  # These are answers, though they begin like filled pauses.
  uh huh: uh huh
  mm hm: uh huh
  mm hmm: uh huh
  mhm: uh huh

in_context:
  - after: [one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve, thirteen, fourteen, fifteen,
            sixteen, seventeen, eighteen, nineteen, twenty, thirty, forty, fifty, hundred, thousand, o'clock]
    rewrite: {am: a m}

dropped_endings: ["'s"]

letters: {æ: ae, œ: oe, ø: o, ł: l, đ: d, ð: d, þ: th, ı: i}

unsaid_in_numbers: [and]

# "200 one way" is not 201, and "may 20 first class" is not the twenty-first.
apart_from_numerals: [one, first, second]
# "no, Delta" is not "no Delta".
apart_by_comma: ["no"]

# Ways to read a group of a pattern. The first form that matches all of the group is used.
readings:
  pair:
    - {match: '00', say: hundred}
    - {match: '0(\d)', say: 'oh {1:cardinal}'}
  numeral:
    - {match: '\d{5,}|00\d*|0\d\d', say: '{0:spelled}'}
    - {match: '[1-9]000', say: '{0:cardinal}'}
    - {match: '(\d\d?)(\d\d)', say: '{1:pair} {2:pair}'}
    - {match: '\d\d', say: '{0:pair}'}
  minutes:
    - {match: '00', say: ''}
    - {match: '\d\d', say: '{0:pair}'}
  clock:
    - {match: '0?0\D(\d\d)', say: 'twelve {1:minutes} a m'}
    - {match: '([1-9]|1[0-2])\D00', say: "{1:cardinal} o'clock"}
    - {match: '(\d+)\D(\d\d)', say: '{1:pair} {2:pair}'}
  month:
    - {match: '0?1', say: january}
    - {match: '0?2', say: february}
    - {match: '0?3', say: march}
    - {match: '0?4', say: april}
    - {match: '0?5', say: may}
    - {match: '0?6', say: june}
    - {match: '0?7', say: july}
    - {match: '0?8', say: august}
    - {match: '0?9', say: september}
    - {match: '10', say: october}
    - {match: '11', say: november}
    - {match: '12', say: december}
  year:
    - {match: '1\d|20', say: 'twenty {0:cardinal}'}  # alone, these would be heard as a time
    - {match: '200\d', say: '{0:cardinal}'}
    - {match: '\d+', say: '{0:numeral}'}
  currency:
    - {match: '\$ ?1', say: one dollar}
    - {match: '£ ?1', say: one pound}
    - {match: '€ ?1', say: one euro}
    - {match: '\$(.+)', say: '{1:cardinal} dollars'}
    - {match: '£(.+)', say: '{1:cardinal} pounds'}
    - {match: '€(.+)', say: '{1:cardinal} euros'}
  scale:
    - {match: k, say: thousand}
  decimal:
    - {match: '(.+)\.(\d+)', say: '{1:cardinal} point {2:spelled}'}
  unit:
    - {match: '\$|usd', say: dollars}
    - {match: '£|gbp', say: pounds}
    - {match: '€|eur', say: euros}
  cents:
    - {match: '00?', say: ''}
    - {match: '01', say: and one cent}
    - {match: '\d\d', say: 'and {0:cardinal} cents'}
    - {match: '1', say: and ten cents}
    - {match: '2', say: and twenty cents}
    - {match: '3', say: and thirty cents}
    - {match: '4', say: and forty cents}
    - {match: '5', say: and fifty cents}
    - {match: '6', say: and sixty cents}
    - {match: '7', say: and seventy cents}
    - {match: '8', say: and eighty cents}
    - {match: '9', say: and ninety cents}
  glued:  # letters that touch a digit: a short word, or part of a code
    - match: 'ish|at|by|in|on|to|of|or|and|for|the|day|hrs?|min|mon|tue|wed|thu|fri|sat|sun|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec'
      say: '{0}'
    - {match: '.+', say: '{0:spelled}'}

# What is typed but not said as it stands. The first form that matches at a place is used.
typed:
  # Money
  # A hyphen between amounts: $200 - $300, $1-2k, 1,000-1,500 dollars, and round numbers such as 200-350.
  - match: '([$£€]) ?(\d{1,2}(?:\.\d\d?)?) ?- ?[$£€]?(\d{1,3}(?:\.\d\d?)?) ?(k|hundred|thousand|million)\b'
    say: '{2:decimal} to {3:decimal} {4:scale} {1:unit}'
  - {match: '([$£€]) ?(\d{1,3}(?:,\d{3}){1,4}|\d{1,15}) ?- ?(\d{1,3}(?:,\d{3}){1,4}|\d{1,15})(?![,.]?\d)(?: dollars?\b)?', say: '{2:cardinal} to {3:cardinal} {1:unit}'}
  - match: '(\d{1,3}(?:,\d{3}){1,4}|\d{1,15}) ?- ?(\d{1,3}(?:,\d{3}){1,4}|\d{1,15}) ?([$£€](?! ?\d)|(?:dollars?|bucks|pounds|euros|usd|gbp|eur)\b)'
    say: '{1:cardinal} to {2:cardinal} {3:unit}'
  - {match: '(?<![\d-])([1-9][05]0) ?- ?([1-9]\d?[05]0)(?![\d-]| ?[ap]\.?m\b)', say: '{1:numeral} to {2:numeral}'}
  - {match: '(?:(?<=[\dk$£€])|(?<=[\dk$£€] ))- ?(?=[$£€] ?\d)|(?:(?<=\d[k$£€])|(?<=\d[k$£€] ))- ?(?=\d)', say: to}
  - {match: '([$£€]) ?(\d{1,3}(?:\.\d{1,3})?) ?(k|hundred|thousand|million|billion)\b', say: '{2:decimal} {3:scale} {1:unit}'}
  - {match: '([$£€]) ?(\d{1,15}\.\d{3,})', say: '{2:decimal} {1:unit}'}
  - {match: '([$£€] ?(?:\d{1,3}(?:,\d{3}){1,4}|\d{1,15}))(?:\.(\d\d?))?(?!\d)(?: dollars?\b)?', say: '{1:currency} {2:cents}'}
  - match: '(\d{1,3}(?:,\d{3}){1,4}|\d{1,15})(?:\.(\d\d?))? ?([$£€](?! ?\d)|(?:dollars?|bucks|pounds?|euros?|usd|gbp|eur)\b)'
    say: '{1:cardinal} {3:unit} {2:cents}'

  # Dates, month first unless that is impossible
  - {match: '(\d{4})[-/.](0?[1-9]|1[0-2])[-/.]([0-3]?\d)(?!\d)(?:t(?=\d))?', say: '{2:month} {3:ordinal} {1:year}'}
  - {match: '(0?[1-9]|1[0-2])([-/.])([0-3]?\d)\2(\d{4}|\d\d)(?![\d:])', say: '{1:month} {3:ordinal} {4:year}'}
  - {match: '([1-3]\d)([-/.])(0?[1-9]|1[0-2])\2(\d{4}|\d\d)(?![\d:])', say: '{3:month} {1:ordinal} {4:year}'}
  - {match: '(0?[1-9]|1[0-2])/([0-2]?\d|3[01])(?![\d:]|[ap]m)', say: '{1:month} {2:ordinal}'}
  - {match: '(\d{1,15})(?:st|nd|rd|th)\b', say: '{1:ordinal}'}

  # Card and phone numbers
  - {match: '\d{4}(?:[- ]\d{4}){3}(?!\d)|\d{4}[- ]\d{6}[- ]\d{5}(?!\d)', say: '{0:spelled}'}
  - {match: '(?:\+?1[-. ]?)?(?:\(\d{3}\) ?|\d{3}[-. ])\d{3}[-. ]\d{4}(?!\d)', say: '{0:spelled}'}
  - {match: '\d{3}-\d{4}(?![\d-]| ?(?:[ap]\.?m|dollars)\b)|\d{2,6}(?:-\d{2,6}){2,7}(?!\d)', say: '{0:spelled}'}

  # Times
  - {match: '(0?[1-9]|1[0-2])(?:[:.]?([0-5]\d))?(?= ?[ap]\.? ?m\b| ?o.?clock)', say: '{1:cardinal} {2:minutes}'}
  # "Hours" keeps 20:15 from being the year 2015.
  - {match: '((?:1[3-9]|2[0-3])[:h][0-5]\d)(?::00)?(?!\d| ?[ap]\.? ?m\b| ?o.?clock)(?: ?(?:hours|hrs?|h)\b)?', say: '{1:clock} hours'}
  - {match: '(\d\d?:\d\d)(?::00)?(?!\d)', say: '{1:clock}'}
  - match: '(?:(?<=\bat )|(?<=\bby )|(?<=\bafter )|(?<=\bbefore )|(?<=\buntil ))[0-2]?\d\.[0-5]\d(?!\d)'
    say: '{0:clock}'

  # Ranges, such as 5-7pm
  - match: '(?:(?<=\b\d)|(?<=\b\d\d)|(?<=\d(?:st|nd|rd|th)))-(?=\d\d?(?!\d))'
    say: to
  - {match: '(?:(?<=\d)|(?<=\d ))([ap])m-(?=\d)', say: '{1} m to'}

  # Other numbers
  - {match: '(\d{1,15}) 1⁄2', say: '{1:cardinal} and a half'}
  - {match: '(\d{1,3}(?:,\d{3}){1,4}|\d{1,15})\.\d+', say: '{0:decimal}'}
  - {match: '\d{1,3}(?:,\d{3}){1,4}(?!\d)', say: '{0:cardinal}'}
  - {match: '\d+', say: '{0:numeral}'}
  - {match: '(?<![^ (])(?<!\d )-(?=\d)', say: minus}

  # Codes, such as DC-10 and 73S
  - {match: '([a-z]{1,3})[-/]?(?=\d)', say: '{1:glued}'}
  - {match: "(?<=\\d)[a-z]{1,3}(?![a-z'])", say: '{0:glued}'}
  - {match: "(?<=[\\d.])'s\\b", say: ''}

  # Signs
  - {match: '&', say: and}
  - {match: '#(?= ?\d)|no\.(?= ?\d{3})', say: number}
  - {match: '%', say: percent}
  - {match: '@', say: at}
  - {match: '\+', say: plus}
  - {match: 'w/o\b', say: without}
  - {match: 'w/(?= )', say: with}
