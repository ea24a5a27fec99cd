# The case frames of air travel, the same in every language. docs/reference/domains.md describes the patterns.
# Each name in a pattern is a public rule of the language's entities.jsgf or cues.jsgf.

slots:
  origin: {single: true, tags: [fromloc.city_name, fromloc.airport_name, fromloc.airport_code, fromloc.state_name]}
  destination: {single: true, tags: [toloc.city_name, toloc.airport_name, toloc.airport_code, toloc.state_name]}
  via: {joint: true, tags: [stoploc.city_name, stoploc.airport_name]}
  either_end: {}
  date: {type: date, time: depart_time, tags: [depart_date.day_name, depart_date.month_name]}
  arrive_date: {type: date, after: date, time: arrive_time, tags: [arrive_date.day_name, arrive_date.month_name]}
  return_date: {type: date, after: date, time: return_time, tags: [return_date.day_name, return_date.month_name]}
  depart_time: {type: time, tags: [depart_time.time, depart_time.period_of_day]}
  arrive_time: {type: time, tags: [arrive_time.time, arrive_time.period_of_day]}
  return_time: {type: time, tags: [return_time.time, return_time.period_of_day]}
  return_arrive_time: {type: time}
  via_time: {type: time}
  return_from: {single: true}
  return_to: {single: true}
  return_flight: {}
  return_airline: {}
  returning: {}
  upcoming: {}
  not_before: {type: number}
  passengers: {type: number, single: true, adds: true}
  airline: {}
  flight_number: {type: number, tags: [flight_number]}
  next_number: {type: number}  # of the flight that it connects to
  connection: {}  # two numbers of three digits each, which sound like a booking's code
  flight_id: {}
  stops: {type: number}
  routing: {}
  schedule: {joint: true}
  duration: {type: number}
  layover: {type: number}
  meal: {joint: true}
  meal_code: {}
  aircraft: {}
  manufacturer: {}
  build: {}
  seats: {type: number}
  cabin: {}
  fare_code: {}
  restriction: {}
  trip: {}
  price: {type: number}
  order: {}
  top: {type: number}
  also: {joint: true}
  city: {}
  airport: {}
  transport: {}
  day_code: {}
  other_code: {}
  codes: {}
  tally: {}
  adding: {type: signal}  # the turn's number of passengers comes on top of those so far
  about_row: {type: signal}  # the turn's values are a question about one flight: whether it has them, or for how long
  count: {intent: request(quantity)}

groups:
  place: [city, airport_place, city_airport, airport, airport_code, state, country]
  at_airport: [airport_word, airport_place, city_airport]
  carrier: [airline, named_airline, airline_code]
  wherever: [anywhere, city_word, airport_word]
  stop_count: [number=0, number=1, number=2, number=3, number=4, number=5]
  clock: [time, period]
  money_word: [fare, cost]
  asking: [which, where, when]
  halt: [stop_word, routing=connecting]
  few: [number=1, number=2, number=3, number=4, number=5, number=6, number=7, number=8, number=9]
  early_day: [position=1, position=2]  # "the first" and "the second" are dates only where a date is due
  counted_thing: [flight, one, routing, airline, period, fare, stop_word]

# A marker at a distance (...) does not reach across these.
barriers:
  arrive: [depart, return]
  return: [from, to_and_from, "@destination"]
  into: [depart, from]
  depart: [return]
  "@return_to": [depart, from]
  get: [depart, return, flight, ticket]
  appointment: [depart, return, flight, travel, from]

subframes:
  city_airport: [<city> airport_word, airport_word in|of <city>]
  airport_place: [<airport|airport_code> airport_word]
  ticket: ["!article|on|airline_word stutter <flight=one> !number"]  # "a a flight" is one to take, and on no airline
  town: [downtown <city>, <city> downtown]
  not: [any_airline <but>, any flight|airline_word|day_word|time_word|class_word|aircraft_word|airport_word|city_word <but>]
  named_airline: [<airline|airline_code> airline_word]

cases:
  route:
    - origin: ^ and? <from=there> = @destination
    - either_end: to_and_from at? <place>
    - destination: between place and <place>
    - origin: and <place> to place
    - origin: from wherever in <place>
    - destination: to wherever in <place>
    - origin: from unknown in !to <place>
    - destination: to unknown in !to <place>
    - via: via <place>
    - via: stop_word at <place>
    - via: "!from|to|flight ... how_long filler filler? filler? at <place> $"
    - via: stop_word <place>
    - via: "!to|from <place> stop_word !at"
    - beyond: then to? place ... <then|return> to place = third_flight
    - beyond: then to? place ... <then> place = third_flight
    - return_to: to place ... return to <place>
    - return_from: place ... place ... return from <place> ... !place
    # With no day before it, "then" marks the end of one flight that stops on the way.
    - return_to: to place ... date ... !not|no|hold_on then date? to? <place> !to
    - return_to: date ... to place ... !not|no|hold_on then date? to? <place> !to
    - return_to: to place on? date clock? and? to <place> on? date
    - return_to: ^ then=onward date? to? <place> ... !place
    - return_to: "!place ... return to <place> ... !place"
    - origin: "!place ... for|on <city> to? city"  # where "for" is also "to", as in French
    - via: to <place> and? to !@return_to place
    - via: to <place> then to? !@return_to|to place
    - destination: then <place>
    - origin: from <place>
    - origin: between <place> and|to
    - destination: to <place>
    - destination: arrive at? <place>
    - origin: depart at? <place>
    - destination: depart|flight|travel for <place> !to
    - destination: "@origin for <place>"
    - destination: "@origin and <place> !to"
    - origin: <place> or place to place
    - origin: <place> to place|anywhere|unknown
    - destination: <place> from
    - origin: <place> @destination
    - origin: "!@origin <place> place"
    - destination: "@origin <place>"
    - destination: "@destination not <airport|airport_place> = not"
    - origin: "@origin not <airport|airport_place> = not"
    - origin: from <wherever> = any
    - destination: to <wherever> = any
    - routing: via|stop_word at? <wherever> = stopping
    - via: via|stop_word at? <unknown> !stop_word
    - either_end: to_and_from at? <unknown>
    # A marker that also means "of" or "in" says too little, unless the word stands where a place is due.
    - origin: from !of <unknown>
    - origin: from <unknown> to place|unknown
    - origin: travel|depart from <unknown>
    - origin: between <unknown> and
    - destination: between ... and <unknown>
    - destination: to !in <unknown>
    - destination: arrive at? <unknown>
    - destination: "@origin|travel|depart|flight|ticket to <unknown>"
    - origin: depart <unknown>
    - origin: <unknown> to @destination
    - destination: <place>
    - origin: <place>

  timing:
    - date: return ... date ... depart ... <date>
    - date: date ... depart ... <date> ... !return
    - depart_time: return ... time ... depart ... <time>
    - date: <date> no_good = not
    - date: ^ suggesting <date>
    - date: ^ <date> is filler? too_dear = not
    - depart_time: <clock> no_good = not
    - depart_time: "!clock ... no=without <period> flight = not?"
    - date: "!date ... no=without <date=set|date=every> = not?"
    - depart_time: indifferent <period> $ = any
    - return_date: return ... <date>
    - price: money_word is|of? <price_range>
    - return_date: <nights>
    - return_date: then on? <date> to? @return_to
    - return_date: "@return_from|@return_to ... <date>"
    - return_date: <date> is|for when? return ... !date
    - return_arrive_time: return ... arrive ... <clock>
    - return_arrive_time: return=home ... <time>
    - return_time: return ... <clock>
    - return_time: "@return_from|@return_to ... <clock>"
    - return_date: return ... on <early_day> !counted_thing
    - return_time: "@return_time <bare_clock>"
    - arrive_time: arrive ... <clock>
    - arrive_time: "from=inbound ... @destination date? <clock>"
    - arrive_time: <clock> arrive !at|to|clock|date|place
    - arrive_time: "!@origin ... into @destination ... <clock> ... !@origin"
    - arrive_time: "!depart ... @destination ... <time=deadline> !flight|one"
    - arrive_time: get ... @destination ... <time=deadline|time=before> !flight|one
    - arrive_time: appointment ... <time=at>
    - arrive_time: <time> appointment
    - via_time: "!@origin|@destination ... @via <clock> ... !@origin|@destination"
    - top: <number=1> flight
    - depart_time: <half_day|bare_clock> flight !ticket
    - depart_time: <bare_clock> one
    - depart_time: period <bare_clock>
    - depart_time: <clock> and? to @return_to
    - date: <date> half_day
    - depart_time: "@date <half_day> $"
    - arrive_date: arrive ... <date>
    - date: on <early_day> !counted_thing
    - date: depart article <early_day> !counted_thing
    - return_time: "@return_date <bare_clock=minute> $"
    - arrive_time: "@arrive_date <bare_clock=minute> $"
    - depart_time: date <bare_clock=minute> $
    - depart_time: date <bare_clock=minute> from|to|return|on|in|for|and
    - date: any <day_word> = any
    - date: <day_word> indifferent = any
    - date: indifferent <day_word> = any
    - depart_time: any <time_word> = any
    - depart_time: <time_word> indifferent = any
    - depart_time: indifferent <time_word> = any
    - layover: halt of relation? <duration>
    - layover: "!stop_count|no|not halt is? relation? <duration>"
    - layover: <duration> bound? of? halt
    - duration: relation <duration>
    - duration: <duration> bound
    - duration: <duration=between>
    - command: ^ no? <go_back> $ = go_back
    - returning: ^ and <return> $ = back
    - returning: "!@destination|and|change ... <return> ... !@destination|@origin|@return_date|@return_time|change|day_word = back"
    - shift: <shift> ... !clock
    - upcoming: <upcoming> flight|routing
    - upcoming: "@destination|depart|travel|flight <right_now>"
    - date: <date>
    - depart_time: <clock>

  service:
    - return_airline: carrier ... return ... <carrier> !number
    - airline: <carrier> ... @return_airline
    - airline: <any_airline> !with|travel = any
    - airline: <airline_word> indifferent = any
    - airline: indifferent <airline_word> = any
    - airline: on|airline_word code_word? <airline_code>
    - airline: <airline_code> flight|number
    - airline: "!carrier ... no=without <carrier> flight? !number|one|flight = not?"
    - airline: no=without carrier flight? and|or? no=without <carrier> = not?
    - manufacturer: "!manufacturer ... no=without <manufacturer> !aircraft|aircraft_code = not?"
    - aircraft: "!aircraft ... no=without <aircraft> = not?"
    - build: "!build ... no=without <build> = not?"
    - meal: "!meal ... no=without <meal> = not?"
    - airline: <carrier> flight? no_good = not
    - airline: <carrier> flight? is filler? too_dear = not
    - schedule: no <frequency=overnight> = not
    - routing: no <routing=connecting> = not
    - routing: no <stop_word> = nonstop
    - routing: <stop_word|routing> indifferent = any
    - routing: indifferent <stop_word|routing> = any
    - meal: <meal_word|meal> indifferent = any
    - meal: indifferent <meal_word|meal> = any
    - stops: <stop_count> stop_word
    - stops: <stop_count> bound stop_word
    - aircraft: aircraft_word code_word|number_word? <aircraft|aircraft_code>
    - airline: <carrier> flight? reference
    - connection: "!cancel ... carrier flight? <reference>"
    - pick: ^ book? number_word <few> $
    - code: booking_word|find_booking ... <reference>
    - flight_number: flight|flight_number_word|number_word <number> !people|ticket
    - aircraft: manufacturer <aircraft|aircraft_code>
    - airline: <carrier> number
    - pick: carrier|routing|clock <one> = matching
    - flight_number: carrier <number> !people|ticket
    - next_number: "@flight_number routing=connecting to flight? <number>"
    - next_number: "@flight_number <number> !people|ticket|stop_word"
    - seats: <number> people bound
    - seats: <price_range> people
    - seats: relation <number> people
    - passengers: <number> extra people|ticket
    - adding: "@passengers <extra> = more"
    - passengers: <party> and number people
    - passengers: <number> cabin|trip? cabin|trip? flight? people|ticket
    - cabin: number trip? <cabin>
    - trip: number cabin? <trip>
    - passengers: for|travel <party>
    - passengers: people is|to <few>
    - passengers: for <few> $
    - passengers: ticket|book ... for <number> !time_word|day_word
    - passengers: <party> ... @passengers
    - passengers: "@passengers ... <party>"
    - passengers: <party>
    - meal_code: meal_word code_word <meal_code>
    - airline: <unknown> airline_word
    - airline: <unknown> flight number
    - airline: flight <unknown> number
    - airline: airline_word is <unknown> $
    - airline: <carrier>
    - aircraft: <aircraft|aircraft_code>
    - manufacturer: <manufacturer>
    - build: <build>
    - routing: <routing>
    - schedule: <frequency>
    - meal: <meal>

  extras:
    - routing: <stop_word=acceptable> = any
    - routing: <stop_word> = stopping
    - meal: no=without <meal_word> = none
    - meal: <meal_word> = some

  pricing:
    - fare_code: code_word|class_word|fare of? <fare_code>
    - fare_code: <fare_code> class_word|fare|code_word
    - restriction: <restriction_code>
    - trip: and <return> $ = round_trip
    - price: relation <money>
    - price: relation <number>
    - price: <price_range|money>
    - price: any <money_word> = any
    - price: <money_word> indifferent = any
    - price: indifferent <money_word> = any
    - cabin: <class_word> indifferent = any
    - cabin: indifferent <class_word|cabin> = any
    - cabin: any <class_word> = any
    - cabin: "!cabin ... no=without <cabin> = not?"
    - cabin: <cabin> flight|fare? no_good = not
    - cabin: <cabin> flight|fare? is filler? too_dear = not
    - cabin: <cabin>
    - trip: <trip>

  ranking:
    - top: <few> flight|money_word? order
    - top: ^ <nth|position=2> order  # "the third cheapest" is read as the last of three
    - order: "@top <order>"
    - top: order <few> flight|money_word|routing
    - order: <order=shortest|comparative=shortest> halt !flight = shortest_layover
    - order: halt <order=shortest|comparative=shortest> !flight = shortest_layover
    - order: <order=longest> halt !flight = longest_layover
    - order: arrive at? place? <order=earliest> !flight = earliest_arrival
    - order: <order=earliest> arrive = earliest_arrival
    - order: arrive at? place? <order=latest> !flight = latest_arrival
    - order: <order=latest> arrive = latest_arrival
    - order: few flight|money_word? <order>
    - order: <order> few flight|money_word|routing
    - order: <order|comparative>
    - order: not_that ... <more> = any
    - order: "@upcoming <flight|routing> = earliest"

  counting:
    - count: <how_many> !people|stop_word = rows

  flight_extras:
    - pick: <position=2> flight
    - pick: <position=3> flight
    - pick: "!on|depart|arrive|return|for <nth> flight !from|to ... !date"
    - pick: book <nth> one
    - command: ^ which <one> $ = repeat
    - pick: ^ <number> one? $
    - pick: <airport_word=end> ... !place = it
    - restriction: <restriction_word> = some
    - also: <money_word|ticket> !relation = fare
    - also: <aircraft_word> = aircraft

  tallying:
    - tally: <most> ... flight = most
    - tally: <each> airline_word = each

  fare_coding:
    - codes: fare <code_word> = fare

  booking:
    - name: change name_word to <unknown|person>
    - name: "!airline_word|airport_word|city_word|aircraft_word|which name_word <unknown|person>"
    - beyond: "!flight|ticket ... <book> filler? article unknown ... !flight|ticket|one|trip|from = not_a_flight"
    - beyond: "!flight|ticket ... <book> filler? unknown? appointment ... !flight|ticket = not_a_flight"
    - change: change return <day_word> = return_date
    - change: return <day_word> change = return_date
    - change: ^ no? return <day_word> $ = return_date
    - change: change return <time_word> = return_time
    - change: change <return> flight? $ = return_flight
    - change: change flight <return> $ = return_flight
    - change: ^ no? <return> flight? change $ = return_flight
    - change: change depart? <day_word> = date
    - change: <day_word> change = date
    - change: ^ no? <day_word> change? $ = date
    - change: change <time_word> = depart_time
    - change: ^ no? <time_word> change? $ = depart_time
    - change: change depart? <flight> $ = flight_id
    - change: ^ no <flight> change? $ = flight_id
    - change: "!which ... change <class_word> = cabin"
    - change: ^ no? <class_word> change $ = cabin
    - change: change how_many? <people> = passengers
    - change: ^ no? how_many? <people> change? $ = passengers

  following_up:
    - about_row: ^ and? !asking that_one? <whether> that_one|position = whether
    - about_row: ^ and? arrive|depart|via|travel <whether=inverted> = whether
    - about_row: ^ and? !asking <whether> filler filler? to? halt $ = whether
    - about_row: <how_long> filler|of? filler? filler? routing=connecting = length
    - about_row: <how_long> ... @via = length
    - widen: ^ <or> on? carrier = wider
    - widen: <too> on? carrier = wider
    - widen: carrier|date flight? <too> = wider
    - widen: carrier is <yes> = allowed
    - removal: carrier <taken_out> $ = before
    - removal: <change> place to|with|for place = swap
    - answer: <not_that> = no

  refusing:
    - beyond: <beyond>
    - beyond: <card_word> = payment

  town:
    - city: <town>
    - city: in|to|from <unknown>
    - city: <city>
    - airport: <city_airport|airport_place|airport|airport_code>

  ground:
    - beyond: "!at_airport ... city to <city> ... !at_airport = between_cities"
    - beyond: "!at_airport ... between city and <city> ... !at_airport = between_cities"
    - transport: <transport>

  airports:
    - origin: from <place>
    - airport: <airport_place|airport_code|city_airport>
    - city: in <unknown>
    - city: <city|town>
    - airport: <state|country|airport>

  cities:
    - origin: from <place>
    - airport: <airport_place|airport_code|city_airport>
    - city: <city|state|country>
    - airport: <airport>

  codes:
    - restriction: <restriction_code>
    - fare_code: fare|class_word code_word? <fare_code>
    - airline: airline_word code_word? <airline_code>
    - airline: which airline_word is <airline_code>
    - meal_code: meal_word ... <meal_code>
    - meal_code: <meal_code> ... meal_word
    - aircraft: aircraft_word ... <aircraft_code|aircraft>
    - airport: airport_word code_word? <airport_code>
    - other_code: <unknown> meaning
    - airline: is <airline_code> $
    - airline: <airline_code> meaning
    - fare_code: <fare_code>
    - airline: <carrier>
    - airport: <airport_place|airport_code|airport|city_airport|city>
    - aircraft: <aircraft_code|aircraft>
    - meal_code: <meal_code>
    - day_code: <day_code>
    - other_code: <other_code>
    - cabin: <cabin>

frames:
  request(flight): &flights
    cases: [route, timing, service, pricing, ranking, counting, flight_extras, extras]
    harmless: [aircraft_word, money_word]
  request(flight_time): *flights
  request(flight_number): *flights
  request(duration): *flights
  request(days): *flights
  request(fare): &about_flights
    cases: [route, timing, service, pricing, ranking, counting, extras]
    harmless: [aircraft_word, money_word, how_much]
  request(airline):
    cases: [route, timing, service, pricing, ranking, tallying, counting, extras]
    harmless: [aircraft_word, money_word]
  request(aircraft): &planes
    cases: [route, timing, service, pricing, ranking, counting, extras]
    harmless: [aircraft_word, money_word, people, how_many]
  request(capacity): *planes
  request(meal): &on_board
    cases: [route, timing, service, pricing, ranking]
    harmless: [aircraft_word, money_word, meal_word, how_many, how_long]
  request(stops): *on_board
  request(class):
    cases: [route, timing, service, pricing, ranking, counting, fare_coding]
    harmless: [money_word, meaning]
  request(restriction): {cases: [route, timing, service, pricing, ranking, counting], harmless: [money_word, meaning]}
  request(airport): {cases: [airports, service, ranking, counting], harmless: [city_word, located, connection_time, downtown]}
  request(city): {cases: [cities, service, pricing, counting], harmless: [located]}
  request(ground_service): &ground
    cases: [town, ground, timing, ranking, counting]
    harmless: [money_word, how_much, downtown, ground]
  request(ground_fare): *ground
  request(distance): {cases: [town, ranking], harmless: [downtown, ground, transport, how_long, how_far]}
  explain(code): {cases: [codes], harmless: [money_word, aircraft_word, meal_word, meaning, restriction_word]}

always: [booking, transacting, following_up, refusing]
default: request(flight)

# The first rank with a match chooses the frame. Within a rank, the earliest keyword in the sentence does.
infer:
  - request(days): ["order=cheapest day_word !flight", which is? day_word & order=cheapest, when is that_one? order=cheapest to|travel]
  - request(distance):
      - how_far
      - how_long & downtown|town|ground
      - how_long & from !city airport_word|airport_place|city_airport|airport to city $
    request(ground_fare):
      - how_much|money_word ... !flight & ground|transport|downtown|town
  - request(stops):
      - how_long filler|of? filler? filler? halt !flight
      - how_long filler? filler? flight|that_one halt
      - halt how_long|time_word
      - "!from|to|flight ... how_long filler filler? filler? at place $"
    request(flight_time):
      - which airport_word ... that_one
      - where ... that_one ... depart|arrive
      - "!place ... <airport_word=end> ... !place"
      - which airport_word ... flight ... !place|carrier & depart|arrive
    request(ground_service): [ground, transport, "!flight|order=closest ... downtown|town ... !flight"]
  - explain(code):
      - meaning & fare_code|airline_code|airport_code|aircraft_code|restriction_code|meal_code|day_code|other_code ... !to|from
      - which ... unknown meaning $
    request(airline): [how_many flight & each airline_word]
    request(airport): [where ... carrier travel]
    request(class): [how_many fare code_word]
  - request(class): [fare code_word ... !fare_code|cabin, class_word code_word ... !fare_code|cabin|flight]
    request(restriction): ["!with|no|not restriction_word !restriction_code"]
    request(airline): [airline_word code_word ... !airline_code|carrier|flight]
    request(airport): [connection_time, airport_word code_word ... !place]
  - explain(code):
      - "!flight|travel|how_many ... code_word ... !flight|to"
      - ^ restriction_word? <restriction_code> restriction_word? $
      - which is airline_word|fare|class_word? <airline_code|fare_code|airport_code|aircraft_code|meal_code|day_code|other_code> $
      - which is <airline_code|fare_code|airport_code> and|or airline_code|fare_code|airport_code $
      - which airline_word is <airline_code> !number|flight|travel
      - ^ airline_word|class_word <airline_code|fare_code> $
  - request(fare): [how_much ... !flight_number_word, which ... <cost> $]
    request(stops): [which city_word|airport_word ... stop_word]
    request(duration): [flight ... <how_long> $]
    request(airline): [place ... which <airline_word> filler]
    request(flight): [fare and flight, order=earliest|order=latest|order=cheapest aircraft_word]
    request(flight_number): [aircraft_word and flight_number_word]
  - request(fare): ["cost !relation|money|number|flight", "!with ... fare !code_word|flight"]
    request(flight): [flight !money_word|class_word|schedule_word|meal_word, ticket !money_word, book, travel order money_word]
    request(flight_time): [schedule_word, "when ... !travel", time_word of]
    request(flight_number): [flight_number_word !number, airline_word and flight_number_word]
    request(duration): [how_long]
    request(days): [which day_word, which is order day_word]
    request(airline): ["!on|unknown|indifferent airline_word !flight|indifferent", any_airline with|travel, who_flies]
    request(aircraft): [aircraft_word]
    request(capacity): [capacity, how_many people]
    request(meal): [^ <serve> meal_word, "!with|serve|indifferent|no=without|not meal_word !with|indifferent", is meal serve, "that_one|one serve|with meal|meal_word"]
    request(stops): [how_many stop_word, where ... stop_word, that_one stop_word|routing]
    request(class): [class_word !fare_code|money_word|flight|ticket]
    request(airport): ["!from|to|at|between airport_word", "where is airport_place|airport|airport_code|city_airport"]
    request(city): ["!from|to city_word", "where ... travel ... from place ... !to"]
  - request(flight): [not_that ... more, indifferent meal_word, meal_word indifferent, no=without|not meal_word, flight, travel, depart, arrive, any_airline, place to place ... carrier|date|routing]
    request(airport): [^ <airport_place|city_airport> $]

harmless: [suggesting, flight, travel, ticket, serve, from, to, depart, arrive, return, via, for, "on", at, airline_word, airport_word, city_word,
           schedule_word, time_word, day_word, number_word, class_word, code_word, stop_word, capacity, anywhere, to_and_from, then,
           flight_number_word, book, booking_word, name_is, name_word, find_booking, any_airline, get, appointment, right_now]
# With none of these, a turn that has unknown words is about something else.
topical: [flight, fare, ticket, airline_word, who_flies, aircraft_word, at_airport, airline, cabin, trip, routing=nonstop, ground,
          booking_word, find_booking, restriction_code, from|to place, travel|depart|arrive at|for? place, travel to? anywhere, place to|and|or? place, place to unknown,
          meaning ... fare_code|airline_code|airport_code|aircraft_code, fare_code|airline_code|airport_code|aircraft_code ... meaning, aircraft, manufacturer,
          transport ... place, place ... transport, place ... date|clock]
dangling: [from, to, depart, arrive, via, for, "on", at]
new_frame_on: [origin, destination]
