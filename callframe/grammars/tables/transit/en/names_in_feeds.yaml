# How the names in a GTFS feed are written, and how riders say them. Patterns are regular expressions, in any case.

short_forms: {st: Street, rd: Road, ave: Avenue, av: Avenue, blvd: Boulevard, bl: Boulevard, blv: Boulevard, dr: Drive, ln: Lane, ct: Court, pl: Place,
  sq: Square, cir: Circle, cres: Crescent, hwy: Highway, hw: Highway, pkwy: Parkway, pky: Parkway, pkw: Parkway, expy: Expressway, expwy: Expressway,
  fwy: Freeway, tpke: Turnpike, trl: Trail, ter: Terrace, terr: Terrace, wy: Way, plz: Plaza, ctr: Center, cntr: Center, stn: Station, sta: Station,
  hts: Heights, mt: Mount, ft: Fort, pk: Park, rte: Route, rt: Route, jct: Junction, xing: Crossing, hosp: Hospital, univ: University, coll: College,
  elem: Elementary, sch: School, hs: High School, apts: Apartments, bldg: Building, dept: Department, intl: International, med: Medical, mem: Memorial,
  tc: Transit Center, pnr: Park and Ride, opp: opposite, nr: near, jr: Junior, ent: Entrance, gdns: Gardens, mkt: Market, vlg: Village, lib: Library}
titles: {st: Saint, dr: Doctor, ste: Sainte}  # what these are at the start of a name
compass: {n: North, s: South, e: East, w: West, ne: Northeast, nw: Northwest, se: Southeast, sw: Southwest}
in_full:  # once the short forms are written out: "42 St" is "42nd Street"
  - {find: '\b(\d?1\d|\d{0,2}[04-9])(?= (?:Street|Avenue|Place)\b)', say: '\1th'}
  - {find: '\b(\d{0,2}1)(?= (?:Street|Avenue|Place)\b)', say: '\1st'}
  - {find: '\b(\d{0,2}2)(?= (?:Street|Avenue|Place)\b)', say: '\1nd'}
  - {find: '\b(\d{0,2}3)(?= (?:Street|Avenue|Place)\b)', say: '\1rd'}
street_kinds: [street, road, avenue, boulevard, drive, lane, court, place, square, circle, crescent, highway, parkway, expressway, freeway, turnpike,
  trail, terrace, way, loop, close, pike, row, alley]

# The side of the street. The first form of each is the one that is said.
headings:
  north: [northbound, nb, n/b, north bound]
  south: [southbound, sb, s/b, south bound]
  east: [eastbound, eb, e/b, east bound]
  west: [westbound, wb, w/b, west bound]
  inbound: [inbound, ib]
  outbound: [outbound, ob]
# One stop of a station, which is said but need not be asked for.
bays: '\b(?:bay|dock|platform|gate|stand|stance|berth|track|slip|stop|zone|door) ?#? ?(?:[a-z]?\d{1,2}[a-z]?|[a-z])\b(?![\w'']| \w{2})'
unsaid: '\((?:(?:bus )?shelter|arrives?|departs?|arrivals?|departures?)\)|(?<=\w) (?:bus )?shelter(?=\))| ?- ?(?:arrives?|departs?)$|\b(?:fs|ns|mb|(?:far|near) ?side|mid ?block)\b(?=\W*$)'

# What parts a name, how its signs are said, and what riders put between two streets.
between: '\s(?:[nf]s|[nsew]/o|btwn?|(?:near|far) ?side(?: of)?)\s|(?:(?<=\b(?:st|av|sq|rd|pl))|(?<=\bave))-(?=\w)|(?<=[a-z])-(?=\d+ (?:st|av))|\s*[@&/+]\s*|\s+-\s*|\s*-\s+|\s*,\s+|(?:^|\s)(?:at|and|across from|opposite|opp\.?|before|after|near|between|behind|by|in front of|(?:north|south|east|west) of)\s'
signs: {'@': ' at ', '&': ' and ', /: ' and ', +: ' and ', '-': ', ', ns: ' at ', fs: ' at ', btw: ' between ', btwn: ' between ', opp: ' opposite ', opp.: ' opposite ',
  n/o: ' north of ', s/o: ' south of ', e/o: ' east of ', w/o: ' west of '}
joiners: [and, at]

# Other ways to say a name.
also:
  - {find: '\b1(?=\d\d[a-z])0?([1-9]\d?(?:st|nd|rd|th))\b', say: 'one hundred and \1'}
  - {find: '\b1(?=\d\d[a-z])0?([1-9]\d?(?:st|nd|rd|th))\b', say: 'a hundred and \1'}
  - {find: '^(?:US|SR|State Route|CA|NV)[ -](?:Highway )?(?=\d)', say: 'Highway '}
  - {find: '^(?:US|SR|Highway)[ -](?:Highway )?(?=\d)', say: 'Route '}
  - {find: '^I[ -](?=\d)', say: 'Interstate '}
  - {find: '^SR(?= \d)', say: 'State Route'}
  - {find: '^(?:Highway|Route) (?=\d+$)', say: ''}
  - {find: '(?-i:\b([A-Z])([A-Z])\b)', say: '\1 \2'}
  - {find: '(?-i:\b([A-Z])([A-Z])([A-Z])\b)', say: '\1 \2 \3'}
  - {find: '(?-i:\b([A-Z])([A-Z])([A-Z])([A-Z])\b)', say: '\1 \2 \3 \4'}
  - {find: '(?<=\d)-(?=\d)', say: ' dash '}
  - {find: '\b7-11\b', say: 'seven eleven'}
  - {find: '\b([1-9])(?:0([1-9])|([1-9]\d))\b(?!-)', say: '\1 hundred \2\3'}
  - {find: ' hundred (?=\d)', say: ' hundred and '}
  - {find: '\bII\b', say: two}
  - {find: '^The (?=\w+)', say: ''}
  - {find: '\bTransit Center\b', say: Station}

# And to say a stop's number.
codes:
  - {find: '(?<=.)(?=.)', say: ' '}
  - {find: '^([1-9])(?:0([1-9])|([1-9]\d))$', say: '\1 hundred \2\3'}
  - {find: '^([1-9])(?:0([1-9])|([1-9]\d))$', say: '\1 hundred and \2\3'}
  - {find: '^([1-9]\d{0,2})(\d{3})$', say: '\1,\2'}
  - {find: '^(\d\d?)(\d\d)(\d\d)$', say: '\1 \2 \3'}
nought: oh

# A part of a name neither starts nor ends with a little word, and is more than common words.
little: [the, i, of, at, and, in, on, to, from, for, a, an, by, near, de, la]
common: [center, station, stop, shelter, park, plaza, entrance, building, lot, parking, transit, terminal, side, end, new, old, upper, lower, main, city,
  county, office, offices, area, house, club, store, shop, sign, point, mount, saint, us, route, state, driveway, front, ride]

# What is taken out of a headsign, to leave where the vehicle is going.
toward: ['\bvia\b.*', '^.*\b(?:to|towards?)\b', '^\s*(?:route )?\d+[a-z]?\b(?! ?(?:st|av|rd))', '^\s*(?:(?:counter[ -]?)?clockwise|loop|north|south|east|west)\s*$']

# Routes: how one with a number or a name is said, and what must stand beside a name that could be taken for something else.
route: route {}
named_route: the {} line
route_nouns: [line, route, shuttle, express, loop, bus, train, ferry, trolley, circulator, connector, local, mainline]
route_forms: ['route {}', 'line {}', '{} line', '{} route', 'the {} bus', 'the {} train']
numbered_forms: ['number {}', '{} bus', '{} train']
vague_numbers: [one]  # as in "the next one"
two_ends: '\sto\s'
