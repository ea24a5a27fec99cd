# What English headers mean, for `callframe new`. A pattern is a regular expression that is looked for among a
# header's words, in lower case. Lists of words are separated by commas. All of it is model-written.

# Headers that suggest a kind, where the cells could be of several.
hints:
  name: ^(full )?name$|^title$|^nom$
  full_name: ^(full )?name$
  key: id|sku|isbn|ref|reference|uuid
  naming: name|title|item|product|dish|model|service|course|event|class|book|film|movie|song|room|route|line|treatment|activity|tour|property
  first_name: ^(first|given) ?name$|^forename$|^first$
  last_name: ^(last|family) ?name$|^surname$|^last$
  money: price|prices|cost|costs|fee|fees|fare|fares|rent|charge|tuition|deposit|salary|wage|pay|budget|msrp|rrp|revenue|admission|amount|tariff|(?<!heart )(?<!interest )(?<!refresh )rate|per (night|day|hour|month|person)|prix|preis
  serving: ^(small|medium|large|regular|(extra|x) ?large|family|mini|half|full|whole|single|double|glass|bottle|carafe|(half )?pint|cup|bowl|slice|\d+ ?(in|inch|oz)?)$  # a menu's columns of prices
  band: range|band|level  # its ranges of prices are names for sorts of row
  code: id|code|sku|isbn|ref|reference|zip|zipcode|postcode|ext|extension|(number|no|num|nr)$|^(unit|lot|plot|bay|locker|pitch|berth|suite)$|^route$|^line$|^room$|^flight$|^train$|^bus$
  phone: phone|telephone|tel|mobile|cell|fax
  web: ^(home ?page|web ?site)$
  date: date|when|due|deadline|expiry|expires|released?|published|hired|joined|starts?|ends?|since|dob|birthday|last \w+|^(added|created|updated|modified|listed|posted|received|ordered|shipped|delivered|purchased|acquired|opened|closed|registered|renewed|checked|inspected|planted|arrived|completed)( on| at)?$
  time: ^time$|depart(s|ures?|ing)?|arriv\w*|opens?|opening|closes?|closing|starts?|ends?|leaves?|begins?|kick ?off|showtime
  duration: duration|length|runtime|(run|running|prep|preparation|cook|cooking|travel|journey|wait|waiting|lead|delivery|total) time
  hours: hours|open|opening
  session: (?<!opening )(?<!open )times?$|^when$|^slot$
  ending: arriv\w*|arr|ends?|finish\w*|lands?
  weekday: days?|weekdays?|runs
  place: city|town|village|location|address|street|area|region|district|neighbou?rhood|borough|suburb|county|state|province|country|origin|destination|^from$|^to$|venue|station|branch|campus|building|site|depot|office|park|zone
  paid_by: minute|hour|day|night|weekend|week|month|year|session|lesson|mile|km|kg|unit|head|child|guest  # what a price may be for one of
  premises: ^(street |venue |business )?address( of \w+)?$|^street$
  proper: name|title|venue|theat(er|re)|cinema|album|company|brand|^make$|maker|manufacturer|team
  bought: ^(glass|bottle|carafe|pint|half|jug|slice|whole|single|double|return|car|vehicle|bike|adult|child|senior|student|concession|member|non member|\w+ (ticket|visit)|follow up|(small|medium|large|(extra|x) large|half|full)( \w+)?|week(day|end)|(off )?peak|hourly|daily|nightly|weekly|monthly|standard|basic|regular|deluxe|premium|sedan|suv|truck|van|resident|non resident)s?$
  remarks: ^(notes?|comments?|remarks?|description|details|(other|more|extra|additional) (info|information|notes))$
  prose: ^body( html)?$|description|notes?|comments?|summary|details|remarks|about|address|directions
  # Columns that are kept for software, and that no caller would ask for.
  technical: >-
    ^(lat|latitude|lon|long|lng|longitude|lat lo?ng?|coordinates?|geo\w*|the geom|[xy] coord\w*|handle|slug|guid|uuid)$|^(variant )?(image|img|thumbnail)|^seo|^meta|
    ^google shopping|^gift card$|^variant (grams|inventory (tracker|policy)|fulfillment service|compare at price|requires shipping|taxable|weight unit|tax code)$|^cost per item$
  plain_number: count|qty|quantity|stock|floor|level|stops?|rank|age|score|rating|price|cost|fee

# Words of a header that say nothing by themselves.
vague: is, has, have, free, friendly, allowed, included, required, provided, suitable, available, new, per, number, num, no, nr, name, total, avg, average, max, min, good, only, left, needed, offered, ok, certified, open

# Headers that sound better another way.
labels: {includes: contents, sq ft: area, sqft: area, ages served: age, phone: phone number, tel: phone number, telephone: phone number, mobile: mobile number, email: email address, when: date,
  opens: opening time, closes: closing time, closing hour: closing time, start: start time, starts: start time, end: end time, ends: end time, departs: departure time,
  arrives: arrival time, from: origin, to: destination, qty: quantity, inventory qty: stock, body: description, zip: zip code, dept: department, ext: extension}
short_words: {min: minimum, max: maximum, avg: average, approx: approximate, est: estimated}  # that begin a header
opening: {at: hours, day: open day, opens: opening time, closes: closing hour}  # headers for the four sides of opening hours

periods: {hourly: hour, daily: day, nightly: night, weekly: week, monthly: month, yearly: year, annual: year}  # in a price's header
per: per %s  # in a price's header, any word here is what it is for one of
price_label: "%s price"  # for money under a header such as "Bottle"
ages:  # the ages that a row suits
  header: ages?
  lowest: (min|minimum) age|age (limit|rating|restriction)|^from age$  # here a bare number is the youngest
  label: ages served
  idle: \b(ages?|aged|years?|yrs?|olds?)\b
  cells: ['(?P<low>\d+) *(?:-|–|to) *(?P<high>\d+)', '(?P<low>\d+) *(?:\+|(?:and|&) (?:up|over|older))', 'over (?P<low>\d+)s?', 'under (?P<below>\d+)s?',
    'up to (?P<high>\d+)', '(?P<high>\d+) (?:and|&) under', all|any|none|everyone]

catch_all: (any|all|every|other|most) (?!(day|night|year|seasons?|terrain|purpose|inclusive)\b)\w.*|others?|(any|every)thing else  # a cell that may stand for values that no row has
header_noise: ^variant (?=\w)  # left out of a label
telling:
  sorts: (type|kind|genre|style|cuisine|species|breed|variety|material|fuel|transmission|^level|difficulty|^condition|^season)$|^(colou?r|sex|gender)$  # headers whose values describe a row
  adjective: is %s  # the `tells` of those whose values are never nouns
  maybe_sorts: ^category$  # if its values are in the singular, and some are nouns
  nouns: (\w+(ist|ician)|cafe|bar|pub|diner|bistro|bakery|pharmacy|clinic|museum|gallery|park|theater|theatre|dog|cat|rabbit|tree|shrub|herb|studio|condo|sedan|suv|truck|hatchback|convertible|wagon|coupe|minivan|van|perennial|annual|climber)$
  minor: tags?|keywords?|reorder|on order|home ?page  # not told unless they are asked for
compounds: (?<=[a-z]{3})(?=(screen|time|room|house|code|proof|book|place|line|weight|size|name|point|chair|friendly|free|up)s?$)
counting: '^(number|num|no|nr) (of )?| count$'  # left out of a number's label

wordings:
  adjectives:  # the first role is for all of them, and the others for those with no comparisons of their own
    low: {ask: [how %s], least: [most %s], under: ["more %s [than]"]}
    high: {ask: [how %s], most: [most %s], least: [least %s], over: ["more %s [than]"], under: ["less %s [than]"]}
  compared: "%s [than]"
  person: who
  tally: {tells: has %s, link: with %s}
  named: called %s
  listed: with %s
  full_name: name
  route: to  # between the ends of a journey that has no name

flags:
  prefix: ^(is|are|has|have|with|can be)\b  # left out of the label
  does: ^(takes?|accepts?|accepting|teach(?:es)?|offers?|includes?|requires?|allows?|delivers?|serves?|needs?|contains?|supports?|provides?|speaks?|sells?|comes?|works?|does)\b
  being: ^(is|in|on|out|sold|fully|for|good|suitable|safe|open)\b|^\w+(ed|ble|ive|ful|less|ous|proof|ic|al)$|\b(\w{3,}[^e]ed|free|friendly|accessible|safe|only|trained|certified|vegan|vegetarian|halal|kosher|spicy|hot|new|online|remote|indoor|outdoor|evergreen|direct|express|nonstop|popular|urgent|public|private|smart|portable|present|ready|paid|resistant|compatible|fresh|frozen|local|full|senior)$
  short_for: {gf: gluten free, df: dairy free, nf: nut free, v: vegetarian, veg: vegetarian, veggie: vegetarian, vg: vegan, ve: vegan}
  objects: {'^(.+) (needed|required)$': '\1'}
  # What a row does, as the line says it: it "allows dogs".
  actively: {'^(appointment|[aeiou]\w+[^sg]) (needed|required)$': 'need an \1', '^(booking|\w+[^sg]) (needed|required)$': 'need a \1', '^(.+) (needed|required)$': 'need \1',
    '^(.+) (allowed|permitted)$': 'allow \1', '^(.+) included$': 'include \1', '^(.+) (accepted|taken)$': 'take \1', '^(.+) welcome$': 'welcome \1',
    '^(.+) (available|offered|provided)$': 'offer \1',
    '^((hot|swimming|roof|sea|private) )?(tub|pool|garden|balcony|terrace|gym|lift|garage|bar|cafe|projector|whiteboard|kitchen|view|sauna|playground|dishwasher|fireplace|shower|toilet)$': 'have a \g<0>'}
  opposites: {'^(\w+able|furnished|\w+ated|\w+ied|neutered|paid|\w+ised|\w+ized)$': 'un\1', '^(accessible|active)$': 'in\1', '^(.+) free$': '\1', '^(\w+) friendly$': '\1 unfriendly'}

# From a header such as "director" or "published" to its verb.
verbs:
  - {'([a-z]{4})[eo]r': '\1ed', '([a-z]{4})ed': '\1ing'}
  - {'([a-z]{3}[cgsv])er': '\1es', '([a-z]{2}(?:ch|sh))er': '\1es', '([a-z]{4})[eo]r': '\1s'}
  - {'([a-z]{3}[cgsv])e[rd]': '\1e', '([a-z]{4})(?:[eo]r|ed)': '\1'}

# What the rows are called. A group is used when the file's name or the name column's header is in it.
no_noun: name, full name, title, id, code, number, data, table, sheet, export, list, file, input, sample, test, csv, main, final, copy, new, our, my, nom, label, description, ref, sku, catalog, catalogue, hire, times, price, prices, info, db, database, address
default_noun: item
uncounted: equipment, furniture, merchandise, gear, hardware  # never said by the line
weak_nouns: item, vessel, device, model, route, line, unit, make  # said only if there is no other
people: person, employee, staff, member, doctor, tutor, teacher, contact, player, student, agent, worker, colleague, lawyer, therapist, dentist, professor, volunteer, coach, trainer, physician, nurse, directory, team, faculty, roster, speaker, vet, consultant, provider
titled: film, movie, book, song, album, event, show, concert, play, restaurant, hotel, shop, store, attraction, museum, library  # their names are proper names
collective: {menu: dish, staff: staff member, directory: person, inventory: item, stock: item, timetable: departure, schedule: session, team: person, faculty: person, roster: person, fleet: vehicle, library: book,
  shop: product, store: product, equipment: item, furniture: item, merchandise: item, gear: item, hardware: item}
own_kind: library, shop, store, team  # as a header or in the plural, these are the rows themselves
implied:  # failing that, by another column's header
  author|isbn: book
  director: film
  breed: pet
  cuisine: restaurant
  calories|allergens: dish
  bedrooms: property
  mileage|transmission: car
  department|job title: person
  specialty|speciality: doctor
  instructor: class
  destination|departs|departure: departure
nouns:
  - dish, menu, meal, food, plate, course
  - person, employee, staff, staff member, member, worker, colleague, directory, contact, team, guy, folk, faculty
  - doctor, physician, specialist, clinician, practitioner, provider, consultant
  - teacher, tutor, instructor, trainer, coach, professor
  - class, course, lesson, session, workshop, activity, program, programme
  - therapist, counselor, counsellor
  - salon, stylist, hairdresser, hair salon, hair stylist, barber
  - attraction, sight
  - event, show, concert, performance, gig
  - film, movie, picture, showing, screening
  - book, title, novel
  - library, branch, location
  - song, track, tune
  - product, item, article
  - car, vehicle, auto, motor, fleet, model
  - camper, van, campervan, motorhome
  - property, home, house, apartment, listing, rental, unit
  - hotel, accommodation, lodging
  - tool, equipment, machine
  - room, space, venue, hall
  - shop, store, branch, outlet, location, business
  - restaurant, eatery, spot, joint
  - train, bus, coach, ferry, boat, flight, service, departure, trip, journey, connection, route, timetable, crossing, sailing
  - trail, hike, walk, route, path
  - tour, trip, excursion, holiday
  - job, position, role, vacancy, opening, post
  - pet, animal
  - service, treatment, appointment
  - laptop, computer, notebook, machine, device, model
  - phone, smartphone, handset, device, model
  - wine, bottle
  - plan, package, tariff, deal

# Towns' other names come from GeoNames and a list of airports. These are the ones that neither gives plainly.
nicknames: {Chicago: "Chi-town, Windy City", New York City: Big Apple, San Francisco: Frisco, Boston: Beantown, New Orleans: "Nola, Big Easy",
  Detroit: "Motown, Motor City", Las Vegas: Sin City, Indianapolis: Indy, Sacramento: Sac, Birmingham: Brum, Johannesburg: Joburg, Mumbai: Bombay,
  Mexico City: Ciudad de Mexico, Washington: DC}
large_airport: International  # in its name

said_units:
  dollar: dollars
  pound: pounds
  euro: euros
  franc: francs
  rupee: rupees
  yen: yen
  pound_weight: pounds
  person: people
  foot: feet
  inch: inches
  square_foot: square feet
  square_metre: square meters
  metre: meters
  millimetre: millimeters
  centimetre: centimeters
  kilometre: kilometers
  litre: liters
  millilitre: milliliters
  percent: percent

# Every sense that fits a column adds its words, and the first gives `tells` and `link`. The roles of words are
# explained in the cues.jsgf that is written. `low` and `high` are adjectives, with their comparisons if they have any.
# In `tells` and `link`, %s is the value, and %p what the group `p` of the header matched.
senses:
  - header: discount|saving|reduction
    kinds: [number, money]
    words: {like: "discount, reduction, off", some: "on sale, discounted, reduced"}
  - header: salary|wage|pay|income
    kinds: [money]
    words: {like: "salary, pay, wage", verb: "pays, paid, paying, earn, earns, earning, makes", ask: how much, most: "best paid, highest paid"}
  - {header: deposit|bond, kinds: [money], words: {like: deposit, verb: "put down, leave"}, tells: needs a deposit of %s, link: with a deposit of %s}
  - {header: concessions?|reduced, kinds: [money], words: {like: "student, senior, pensioner, discount"}}
  - {header: rebate|cash ?back, kinds: [money], words: {like: "rebate, cash back"}, tells: has a rebate of %s, link: with a rebate of %s}
  - {header: '^(price|cost|rate|fee|charge) (?P<p>per \w+)$', kinds: [money], tells: costs %s %p, link: for %s %p}
  - kinds: [money]
    unless: deposit|bond|rebate|cash ?back
    low: cheap/cheaper/cheapest, affordable, inexpensive, economical
    high: expensive, pricey/pricier/priciest, costly/costlier/costliest, dear/dearer/dearest
    words:
      like: price, cost, fee, fare, rate, charge, pricing, ticket price, budget
      verb: priced, costing, set me back, charging, go for, goes for, spend, pay, a night, per night, a day, per day, a month, per month, per hour, an hour, per person, a year, per year, per week, a week
      ask: how much, do i owe
      least: best price, best deal, best value, lowest priced
      most: highest priced
      none: free, free of charge, cost nothing, costs nothing
    ends: cheapest|most expensive
    tells: costs %s
    link: for %s
  - header: rank|ranking|position
    kinds: [number]
    words: {like: rank, verb: ranked, least: "highest ranked, top ranked, best ranked", most: lowest ranked}
  - header: rating|stars|score|reviews? score|grade
    kinds: [number]
    measure: stars
    words:
      like: rating, score, review, star
      verb: rated, scored, scoring, reviewed
      ask: how good, how well
      most: best, top, highly rated, most popular, most highly rated
      least: worst
      over: better than, better
      under: worse than, worse
    ends: lowest rated|highest rated
    tells: is rated %s
    link: rated %s
  - header: experience|tenure|seniority
    kinds: [number]
    unit: year
    high: experienced, senior
    words: {like: experience, ask: "how long, how many years", verb: "practicing, practising, been working", most: longest}
    tells: has %s of experience
    link: with %s of experience
  - name: ages
    header: ^ages served$
    kinds: [number]
    words: {like: "year old, years old, year olds, age, aged", verb: "son is, daughter is, child is, kid is, he is, she is, who is, turning, just turned"}
    tells: is for ages %s
    link: for age %s
  - {name: age_range, header: ^ages$|^age (range|group)$, kinds: [category, code], words: {ask: how old}, tells: is for ages %s, link: for ages %s}
  - header: (min|minimum) age|age (limit|rating)
    kinds: [number]
    words: {like: age limit, ask: how old}
    tells: is for ages %s and up
    link: for ages %s and up
  - header: ^age|age$
    unless: (min|minimum) age|age (limit|rating)
    kinds: [number]
    unit: year
    low: young/younger/youngest, new/newer/newest
    high: old/older/oldest
    words: {like: age, verb: aged, most: eldest}
    ends: youngest|oldest
    tells: is %s old
    link: aged %s
  - name: year
    header: year|vintage|built|opened|founded|established|published|released?
    kinds: [number]
    between: [1000, 2200]
    low: old/older/oldest, early/earlier/earliest
    high: new/newer/newest, recent, young/younger/youngest, late/later/latest, modern
    words:
      like: year, date
      verb: built, made, published, released, founded, established, written, came out, come out, opened, produced, registered
      marker: from, in
      ask: when
    ends: oldest|newest
    tells: is from %s
    link: from %s
  - {header: ^((units |qty )?in )?stock$|^inventory$|inventory (qty|quantity)$|^quantity( in stock)?$|^qty$|on hand, kinds: [number], tells: has %s in stock, link: with %s in stock}
  - {name: tags, header: tags?|keywords?, kinds: [list, category], link: listed under %s, tells: is listed under %s}
  - name: stock
    header: stock|inventory|quantity|qty|on hand|available|availability|left|remaining|copies|vacancies|vacant
    kinds: [number]
    words:
      like: stock, quantity, stock level, unit, inventory, copy
      ask: how many
      some: in stock, back in stock, still free, available, left, remaining, on hand
      low: low in stock, low on stock, running low
      none: out of stock, you out of, sold out, have you sold out, unavailable, not available, run out, fully booked, booked up
  - header: (seats|spots|places|spaces|tickets|slots) (left|available|remaining|free)|(available|free|open) (seats|spots|places|spaces)
    kinds: [number]
    words: {like: "seat, spot, place, space, ticket", some: "still room, any room, room left", none: full}
  - {name: capacity, header: "^(max\\w* (guests|occupancy|group size)|(max\\w* )?(people|persons)|capacity|occupancy)$", kinds: [number], unit: person, tells: takes up to %s, link: for %s, ends: smallest|largest}
  - {name: capacity, header: ^(serves|servings|feeds)$, kinds: [number], words: {verb: "feed, feeds"}, tells: serves %s, link: serving %s, ends: smallest|largest}
  - {name: capacity, header: ^sleeps$, kinds: [number], tells: sleeps %s, link: sleeping %s, ends: smallest|largest}
  - header: capacity|seats|seating|sleeps|berths|beds|guests|occupancy|people|persons|passengers|participants|players|group size|serves|servings
    kinds: [number]
    low: small/smaller/smallest
    high: big/bigger/biggest, large/larger/largest, spacious
    words:
      like: capacity, people, of us, person, guest, passenger, seat, seater, spot, space, attendee, student
      verb: sleep, sleeps, sleeping, seating, serve, serves
      fits: hold, holds, fit, fits, accommodate, accommodates, room for, space for, big enough for, large enough for, can seat, can sleep, group of, party of, family of
  - header: bedrooms?|beds
    kinds: [number]
    words: {like: "bedroom, bed room, bed, room, bedroomed, b r"}
  - header: bathrooms?|baths
    kinds: [number]
    words: {like: "bathroom, bath room, bath"}
  - name: capacity
    header: (max\w*|rated) (weight|load)|(weight|load) (limit|capacity)|payload
    kinds: [number]
    measure: mass
    words: {like: "weight limit, weight, load", verb: "weigh, weighs, weighing", fits: "hold, holds, carry, carries"}
    tells: carries up to %s
    link: carrying %s
  - header: weight|mass
    measures: [mass]
    kinds: [number]
    unless: (max\w*|rated) (weight|load)|(weight|load) (limit|capacity)|payload|protein|fat|sugar|carb\w*|fib(er|re)|salt|sodium|caffeine
    measure: mass
    low: light/lighter/lightest, lightweight, small/smaller/smallest
    high: heavy/heavier/heaviest, big/bigger/biggest, large/larger/largest
    words: {like: weight, verb: "weigh, weighs, weighing"}
    ends: lightest|heaviest
    tells: weighs %s
    link: weighing %s
  - header: battery
    kinds: [number]
    high: long/longer/longest
    words: {like: "battery, battery life", verb: "last, lasts, lasting"}
  - {header: notice, kinds: [number], words: {ask: "how far ahead, how far in advance, how long"}, tells: needs %s of notice, link: with %s of notice}
  - header: warranty|guarantee
    kinds: [number]
    words: {like: "warranty, guarantee"}
  - header: duration|runtime|\w+ time|^time$|^length$
    measures: [duration]
    kinds: [number]
    unless: battery|warranty|notice
    only_measures: [duration]
    unit: minute
    low: short/shorter/shortest, quick/quicker/quickest, fast/faster/fastest
    high: long/longer/longest, slow/slower/slowest
    words: {like: "duration, length, runtime, running time, time", verb: "last, lasts, lasting, take, takes, taking, run for, runs for", ask: how much time}
    ends: quickest|longest
    tells: takes %s
    link: taking %s
  - header: height|tall
    kinds: [number]
    measure: length
    low: short/shorter/shortest, low/lower/lowest, small/smaller/smallest
    high: tall/taller/tallest, high/higher/highest, big/bigger/biggest
    words: {like: height, verb: "grow, grows"}
    ends: shortest|tallest
    tells: is %s tall
  - header: elevation|altitude|ascent|climb
    kinds: [number]
    measure: length
    low: low/lower/lowest, flat/flatter/flattest
    high: high/higher/highest, steep/steeper/steepest
    words: {like: "elevation, altitude, ascent, climb, climbing"}
  - {header: width, kinds: [number], measure: length, low: narrow/narrower/narrowest, high: wide/wider/widest}
  - {header: depth, kinds: [number], measure: length, low: shallow/shallower/shallowest, high: deep/deeper/deepest}
  - header: mileage|odometer
    kinds: [number]
    measure: length
    words: {like: "mileage, on the clock", ask: "how many miles, how many kilometers", least: fewest miles, most: most miles}
  - header: '^(?:distance|miles|km|meters|metres|minutes|mins|walk) (?:to|from)(?: the)? (?P<p>\w+)'
    kinds: [number]
    low: close/closer/closest, near/nearer/nearest
    high: far/farther/farthest, far/further/furthest
    words: {like: "distance, away", verb: walk}
    ends: nearest|farthest
    tells: is %s from the %p
    link: "%s from the %p"
  - header: distance|length|^miles$|^km$|range
    kinds: [number]
    only_measures: [length]
    measure: length
    low: short/shorter/shortest, close/closer/closest, near/nearer/nearest
    high: long/longer/longest, far/farther/farthest, far/further/furthest
    words: {like: "distance, length, away"}
  - {header: ^sq ?(ft|m)$|^square (feet|meters|metres)$, kinds: [number], tells: has %s, link: with %s}
  - header: size|area|sq ?ft|square|acres|acreage|volume|screen|display|population|storage
    measures: [area, volume]
    kinds: [number]
    low: small/smaller/smallest
    high: big/bigger/biggest, large/larger/largest, spacious
    words: {like: size}
    ends: smallest|largest
  - {header: ^rooms$|employees|members|students, kinds: [number], low: small/smaller/smallest, high: "big/bigger/biggest, large/larger/largest"}
  - {header: screen|display, kinds: [number], words: {like: "screen, display"}}
  - {header: ram|memory, kinds: [number], measure: memory, words: {like: "ram, memory"}}
  - {header: storage|ssd|disk, kinds: [number], measure: memory, words: {like: "storage, disk, drive"}}
  - {header: population, kinds: [number], high: populous, words: {like: "people, inhabitant, resident"}}
  - {header: pages?, kinds: [number], low: "short/shorter/shortest, thin/thinner/thinnest", high: "long/longer/longest, thick/thicker/thickest", words: {like: length}}
  - {header: speed|mph, kinds: [number], low: slow/slower/slowest, high: "fast/faster/fastest, quick/quicker/quickest"}
  - {header: power|horsepower|hp|watts, kinds: [number], low: weak/weaker/weakest, high: powerful, words: {like: "power, horsepower"}}
  - {header: mpg|economy|efficiency, kinds: [number], high: "efficient, economical, fuel efficient", words: {like: "miles per gallon, fuel economy, gas mileage"}}
  - {header: abv|alcohol|strength, kinds: [number], measure: share, low: weak/weaker/weakest, high: "strong/stronger/strongest, alcoholic", words: {like: "alcohol, strength, alcohol content, a b v"}}
  - {header: calories|kcal|energy, kinds: [number], measure: energy, low: light/lighter/lightest, high: caloric, words: {like: calorie}}
  - {header: spice|spiciness|heat, kinds: [number], low: mild/milder/mildest, high: "spicy/spicier/spiciest, hot/hotter/hottest"}
  - {header: temperature|temp, kinds: [number], low: "cold/colder/coldest, cool/cooler/coolest", high: "hot/hotter/hottest, warm/warmer/warmest", words: {like: degree}}
  - {header: difficulty, kinds: [number], low: easy/easier/easiest, high: "hard/harder/hardest, difficult"}
  - {header: sold|sales|popularity|visitors|votes|downloads|reviews, kinds: [number], high: popular, words: {most: best selling}}
  - {header: stops|changes|transfers, kinds: [number], words: {none: "nonstop, direct"}}
  - {header: floor|storey, kinds: [number], words: {like: floor, none: ground floor}, tells: is on floor %s, link: on floor %s}
  - {header: ^floor, kinds: [code], tells: is on floor %s, link: on floor %s}
  - {header: platform|track, kinds: [number], tells: uses platform %s, link: at platform %s}
  - {header: aisle, kinds: [number], words: {ask: where}, tells: is in aisle %s, link: in aisle %s}

  - {name: side_time, header: ^doors( open)?$, kinds: [time], words: {like: doors open}, tells: opens its doors at %s, link: with doors opening %s}
  - header: depart(s|ures?|ing)?|leaves?|leaving|dep
    kinds: [time]
    words: {like: "departure, departure time", verb: "leave, leaves, leaving, depart, departs, departing, set off, sets off"}
    ends: first|last
    tells: leaves at %s
    link: leaving %s
  - header: arriv\w*|arr
    kinds: [time]
    words: {like: "arrival, arrival time", verb: "arrive, arrives, arriving, get in, gets in, getting in, get there, gets there, be there, be in, be at, reach, reaches, land, lands, get into, gets into, get to, gets to, arrive in, arrives in, arriving in, arrive at, arrives at, arriving at"}
    tells: arrives at %s
    link: arriving %s
  - name: opens
    header: opens?|opening
    kinds: [time]
    words: {like: "opening time, hours, opening hours, opening times", verb: "opens, opening, start, starts, doors open, that open, which open, open up", least: "open earliest, open the earliest, open first, opens first", ask: "how early, from when, from what time"}
    tells: opens at %s
    link: opening %s
  - name: closes
    header: closes?|closing
    kinds: [time]
    words:
      like: closing time, hours, opening hours, opening times
      verb: close, closes, closing, shut, shuts, finish, finishes
      most: open latest, open the latest, open longest, open the longest
      ask: how late, until when, till when, until what time, till what time
    tells: closes at %s
    link: closing %s
  - {header: closes?|closing, unless: hour, kinds: [time], words: {fits: "open until, open till, open past, open to"}}
  - header: ends?|finish\w*|until|^to$
    kinds: [time, date]
    words: {verb: "end, ends, ending, finish, finishes, finishing, done"}
    link: ending %s
  - {header: ^ends?( time)?$|^finish\w*, kinds: [time], tells: ends at %s}
  - {header: ^starts?( time)?$|^time$|time time$|when time|showtime, kinds: [time], tells: starts at %s, link: "%s", ends: earliest|latest}
  - {name: day, header: ^(event )?date$|^when$|^day$|^date time$, kinds: [date], tells: is on %s, link: "%s", ends: earliest|latest}
  - {name: day, header: (leav|depart|travel|journey|trip|show|session|class|tour|sail|visit|appointment)\w* date$|^date of (departure|travel|journey|event), kinds: [date], tells: is on %s, link: "%s"}
  - header: hired?|joined|joining
    kinds: [date]
    words: {verb: "hired, joined, join, started, start", least: "longest serving, most senior, here the longest, here longest"}
    tells: joined on %s
    link: who joined %s
  - header: expir\w*|best before|use by|due|deadline
    kinds: [date]
    words: {verb: "expire, expires, expiring, due"}
  - header: released?|published|publication
    kinds: [date]
    words: {verb: "released, published, came out, come out"}
  - {header: available( from| on)?$, kinds: [date], tells: is available from %s, link: available %s}
  - {name: start, header: ^start date$, kinds: [date], tells: starts on %s, link: starting %s}
  - {name: start, header: "^week( of| starting| beginning)?$", kinds: [date], tells: is in the week of %s, link: starting %s}
  - {header: ^end date$, kinds: [date], tells: ends on %s}
  - {name: first_day, header: "starts?|begins?|pick ?up|check ?in|^from( date)?$", kinds: [date], words: {marker: from, verb: starting}}
  - name: last_day
    header: ends?|drop ?off|return|check ?out|until|^to( date)?$
    kinds: [date]
    words: {marker: "to, until, till, through, up to, up until", verb: "return, returning, returned, back, drop off, dropping off, drop it off, check out"}
  - {header: pick ?up|collect\w*|^start( date)?$, kinds: [time, date], words: {verb: "pick up, picking up, picked up, pick it up, picking it up, collect"}}
  - header: starts?|starting|begins?|^time$|^date$|showtime|^from$
    kinds: [time, date]
    words: {verb: "start, starts, starting, started, begin, begins, beginning"}
  - {header: "depart\\w*|arriv\\w*|^(starts?|ends?|finish\\w*)( time)?$", kinds: [time], words: {ask: how long}}
  - kinds: [time]
    words: {like: time, ask: "when, what time, what times", least: "earliest, first", next: "next, soonest", most: "latest, last", under: earlier, over: later}
  - kinds: [date]
    words:
      like: date, day
      ask: when, what year, what month, which month
      least: earliest, first, oldest
      most: latest, last, newest, most recent, most recently
      next: next, soonest
      under: earlier, older
      over: later, newer
  - {name: session, header: (?<!opening )(?<!open )times?$|^when$|^slot$, kinds: [hours], tells: runs %s, link: running %s}
  - {header: ^open day$, kinds: [date], words: {verb: "open, opens, close, closes"}}
  - name: open
    kinds: [hours]
    words: {name: open, like: "hours, opening hours, opening times, reopen, reopened", ask: "when, how long, close for lunch, closed for lunch, lunch break", some: "open twenty four hours, open around the clock, open twenty four seven"}
    tells: is open %s
    link: open %s
  - header: closed|off
    kinds: [weekday]
    words: {verb: "closed, shut, off"}
    tells: is closed on %s
    link: closed %s
  - {header: open\w*, kinds: [weekday], tells: is open on %s, link: open %s}
  - {header: ^days?$|^weekday$|day of( the)? week, kinds: [weekday], tells: is on %s}
  - {header: "(?P<p>changeover|check ?in|arrival|collection|delivery|pick ?up)", kinds: [weekday], words: {verb: "arrive, arriving, start"}, tells: has %p on %s, link: with %p %s}
  - kinds: [weekday]
    words: {like: "day, day of the week, weekday", verb: open, ask: when}
    tells: is available on %s
    link: "%s"

  - header: ^from$|origin|^depart(s|ures?|ing)?( (city|station|airport|stop|port|from))?$|^source$|^from \w+|start(ing)? (point|station|stop)
    name: origin
    kinds: [place, category]
    words:
      like: origin, departure, starting point
      marker: from, back from, out of, between, leave, leaves, leaving, depart, departs, departing, start in, starts in, start at, starts at, starting in, leaving from, departing from, leave from, depart from, coming from, starting from
      ask: where from, come from, comes from
    tells: is from %s
    link: from %s
  - header: ^to$|destination|^arriv\w*( (city|station|airport|stop|port|at))?$|^to (?!date|time)\w+|terminus
    name: destination
    kinds: [place, category]
    words:
      like: destination
      marker: to, back to, for, into, and, towards, bound for, arrive in, arrives in, arriving in, arrive at, arrives at, arriving at, reach, reaches, going to, get to, gets to, leave for, leaving for, be in, end in, ending in, ending at
      verb: visit, visiting, heading, headed
      ask: where, where to
    tells: goes to %s
    link: to %s
  - name: address
    header: address|street
    kinds: [place, text]
    words: {like: "address, street, road, location, directions", ask: where}
    tells: is at %s
    link: at %s
  - header: country|region
    kinds: [place]
    words: {ask: "where, come from, comes from"}
    link: from %s
  - {header: city|town, kinds: [place], words: {like: "city, town"}}
  - {header: area|district|neighbou?rhood|borough|suburb|zone, kinds: [place], words: {like: "area, district, neighborhood, neighbourhood, part of town"}}
  - {kinds: [place], unless: from|origin|source|depart\w*|^to|destination, words: {marker: in}}
  - kinds: [place]
    words: {like: location, ask: "where, whereabouts"}
    tells: is in %s
    link: in %s
  - {header: room|studio|hall|stage|aisle|shelf|section, kinds: [category], words: {ask: where}, link: in %s, tells: is in %s}
  - {header: author|writer, kinds: [category, list], person: true, words: {like: "author, writer", verb: "wrote, write, written", marker: by}, tells: is by %s, link: by %s}
  - {header: artist|band|singer|performer|composer, kinds: [category, list], person: true, words: {like: "artist, performer, singer", verb: "sings, sang, performs, performing", marker: by}, tells: is by %s, link: by %s}
  - {header: director|directed, kinds: [category, list], person: true, words: {like: director, verb: "directed, directs", marker: by}, tells: is directed by %s, link: directed by %s}
  - header: instructor|teacher|tutor|trainer|coach|professor|lecturer|leader|guide|host|speaker|presenter
    kinds: [category, list]
    person: true
    words: {like: "instructor, teacher, trainer, coach, tutor, leader", verb: "teach, teaches, teaching, taught, lead, leads, leading, led, runs, run by"}
    tells: is with %s
    link: with %s
  - {header: ^reports to$, kinds: [category], tells: reports to %s, link: reporting to %s}
  - {header: manager|supervisor|boss|reports to, kinds: [category], person: true, words: {like: "manager, boss, supervisor", verb: "report to, reports to, reporting to, work for, works for, work under, works under, in charge, runs"}}
  - {header: actors?|cast|starring|stars, kinds: [category, list], person: true, words: {like: "actor, actress, cast", verb: "starring, stars, starred, acted, acting, featuring"}, tells: stars %s, link: with %s}
  - {header: owner|agent|contact|doctor|stylist|therapist|chef|driver|organiser|organizer, kinds: [category, list], person: true}
  - {name: brand, header: brand|make|maker|manufacturer|producer|winery|brewery|publisher, kinds: [category], words: {like: "brand, maker, manufacturer", ask: "who makes, who made", marker: "by, made by"}, tells: is by %s, link: by %s}
  - {header: supplier|vendor, kinds: [category], words: {like: "brand, supplier, vendor, maker"}, tells: is from %s, link: from %s}
  - {name: status, header: ^(status|availability)$, kinds: [category], tells: is listed as %s, link: listed as %s}
  - {header: ^(available|served)$, kinds: [category], words: {ask: when}, tells: is available %s, link: available %s}
  - {header: ^price (range|band|level)$, kinds: [category], tells: is in the %s price range, link: in the %s price range}
  - {header: supplier|vendor|operator|company|carrier|airline, kinds: [category], words: {like: company, verb: "supplies, supplied, operates, operated", ask: who}}
  - {header: price|cost, kinds: [category], words: {like: "price, cost", verb: "priced, pricing"}}
  - {header: cuisine, kinds: [category, list], words: {verb: "food, dish, dishes"}}
  - {header: ^category$, kinds: [category], tells: is in %s, link: in %s}
  - {header: category|type|kind|genre|style|cuisine|species|course|variety|class, kinds: [category, list], words: {like: "category, type, kind, sort"}}
  - {header: department|dept|division|team, kinds: [category], words: {like: "department, team, division", marker: in}, tells: is in %s, link: in %s}
  - {header: ^(role|job title|occupation|profession)$, kinds: [category], tells: works as %s, link: working as %s}
  - {header: title|role|position|job|occupation, kinds: [category], words: {like: "title, role, position, job, job title"}}
  - {header: special\w*, kinds: [list], tells: specializes in %s, link: specializing in %s}
  - {header: special\w*, kinds: [category, list], words: {like: "specialty, speciality, specialization, field", verb: "specialize, specializes, specialise, specialises, treat, treats, deal with, deals with"}, link: in %s}
  - {header: languages?, kinds: [category, list], words: {verb: "speak, speaks, speaking, spoken"}, link: with %s}
  - {header: languages|spoken, kinds: [category, list], tells: speaks %s}
  - {header: level|difficulty, kinds: [category], words: {like: "level, difficulty", ask: "how hard, how difficult"}}
  - {header: size, kinds: [category, list, code], words: {ask: "how big, how large"}}
  - {header: ^colou?r$, kinds: [category], tells: is %s, link: in %s}
  - {header: "^colou?rs?$", kinds: [list], tells: comes in %s, link: in %s}
  - {header: fuel$|transmission$|^level$|difficulty$|^condition$, kinds: [category], tells: is %s}
  - {header: "^(animal|pet|for|suitable for|audience|age group|occasion)s?$", kinds: [category, list], tells: is for %s, link: for %s}
  - {name: sex, header: gender|sex, kinds: [category], words: {like: "gender, sex"}, tells: is %s}
  - {header: ^floor$, kinds: [category], tells: is on the %s floor, link: on the %s floor}
  - {header: transmission|gearbox, kinds: [category], words: {like: "transmission, gearbox"}}
  - {header: ingredients?|allergens?|toppings?, kinds: [list, category, text], words: {verb: "contain, contains, made of, made with"}, tells: contains %s, link: with %s}
  - {name: tags, header: "^(what s )?includ(es|ed)$|^comes with$", kinds: [list, category, text], words: {like: "included, include, come with, comes with"}, tells: includes %s, link: with %s}
  - {header: "^(?P<p>good|best|ideal|recommended|used) for$", kinds: [list, category], words: {like: "good for, used for"}, tells: is %p for %s, link: for %s}
  - {header: amenities|facilities|features, kinds: [list, category, text], words: {like: "amenity, facility, feature"}, tells: has %s, link: with %s}
  - {name: description, header: description|summary|details|about|^body, kinds: [text], words: {like: description, ask: "describe, made of, made from, look like"}}
  - {name: remark, header: "^(notes?|comments?|remarks?)$", kinds: [text]}
  - {header: ext|extension, kinds: [code, phone], words: {like: "extension, extension number, phone, phone number"}}
  - {header: quantity per unit|pack(age)? size|packaging, kinds: [category, text], tells: comes as %s, words: {like: "pack size, package size, packaging, packaged, packed, size", ask: "come in, comes in"}}
  - {header: fax, kinds: [phone], words: {like: "fax number"}}
  - kinds: [phone]
    unless: ^fax
    words: {like: "phone, phone number, telephone, telephone number, contact number, number", ask: "number of, call, reach, contact, ring, get in touch, get hold of, get a hold of"}
  - {header: e ?mail, kinds: [contact], words: {like: "email, e mail, email address, e mail address", ask: "reach, contact"}}
  - {header: home ?page, kinds: [contact], words: {like: "website, web site, web address, web page"}}
  - {header: web\w*|url|site|link, kinds: [contact], words: {like: "website, web site, web address, web page, link, online"}}

  - {name: withdrawn, header: "^(is )?(discontinued|withdrawn|retired|sold|sold out|out of stock|unavailable|cancell?ed|fully booked)$", kinds: [flag]}
  - {name: on_offer, header: "^(is )?(in stock|stock|available|availability|for sale)$", kinds: [flag]}
  - {header: stock|available|availability, kinds: [flag], words: {like: "in stock, back in stock, available, still free, for sale", none: "out of stock, sold out, unavailable"}}
  - {header: ^discontinued$, kinds: [flag], words: {like: "no longer sold, no longer made", none: "still sell, still sold, still carry, still stock, still make, still made, still do"}}
  - {header: wheelchair|accessible|accessibility|step free, kinds: [flag], words: {like: "accessible, wheelchair, wheelchair access, wheelchair accessible, step free, disabled access"}}
  - {header: pets?|dogs?, kinds: [flag], words: {like: "pet, dog"}}
  - {header: pets?, kinds: [flag], words: {like: "cat, animal, puppy"}}
  - {header: kids?|child|children|family, kinds: [flag], words: {like: "child, family"}}
  - {header: wi ?fi|internet, kinds: [flag], words: {like: "wifi, wi fi, internet"}}
  - {header: parking, kinds: [flag], words: {like: "car park, parking lot, park"}}
  - {header: deliver\w*, kinds: [flag], words: {like: "deliver, delivery, delivering, delivered"}}
  - {header: remote\w*, kinds: [flag], words: {like: "remote, remotely, from home", none: "on site, in person"}}
  - {header: online, kinds: [flag], words: {none: in person}}
  - {header: indoors?, kinds: [flag], words: {none: "outdoor, outdoors"}}
  - {header: outdoors?, kinds: [flag], words: {none: "indoor, indoors"}}
  - {header: spicy, kinds: [flag], words: {like: hot, none: mild}}
  - {header: air ?con\w*|ac, kinds: [flag], words: {like: "air conditioning, air conditioned, air con, a c"}}
  - {header: pool, kinds: [flag], words: {like: swimming pool}}
  - {header: 4 ?wd|awd|4 ?x ?4, kinds: [flag], words: {like: "four wheel drive, all wheel drive, four by four, a w d, four w d"}}
  - {header: (appointment|booking|reservation) (needed|required|only), kinds: [flag], words: {like: "book ahead, book in advance, have to book, need to book", none: "walk in, walk ins, drop in, turn up, show up"}}
  - {header: gluten free, kinds: [flag], words: {like: "celiac, coeliac"}}
  - {header: vegetarian, kinds: [flag], words: {like: "meat free, meatless", none: meat}}
  - {header: vegan, kinds: [flag], words: {like: plant based}}
  - {header: hot tub, kinds: [flag], words: {like: jacuzzi}}
  - {header: patients, kinds: [flag], words: {like: new patient}}
