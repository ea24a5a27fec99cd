# What riders ask. Every frame has the same slots, whose names are in callframe/dialog/lookup/travel/slots.py.

slots:
  origin: {joint: true}  # two names for one end are its cross streets
  destination: {joint: true}
  route: {}
  mode: {}
  heading: {single: true}
  day: {type: date, near: true}
  leave: {type: time}
  arrive: {type: time}
  order: {single: true}
  several: {single: true}  # how many journeys to tell
  arrival: {single: true}  # asks when vehicles come to the origin, where some may end
  _step: {}
  status: {single: true}  # asks whether it keeps to the timetable
  reverse: {type: signal}
  choice: {type: signal}  # one of the places that were offered

groups:
  place: [stop_name, stop_number, other_number]
  going: [to, toward, get_to]
  arriving: [arrive, arrive_at, get_to]
  leaving: [leave, leave_from]
  beside: [at, on, in, of]
  limit: [time=deadline, time=before]

barriers:
  arrive: [leave, leave_from]
  arrive_at: [leave, leave_from]
  get_to: [leave, leave_from]
  engagement: [leave, leave_from, rider_at]
  leave: [arrive, arrive_at, get_to, engagement]
  leave_from: [arrive, arrive_at, get_to, engagement]

# A concept that has marked another's slot needs a marker of its own, so those that can do both come first.
cases:
  wishes:
    - shift: <after_that> = later
    - shift: <before_that> = earlier
    - reverse: <way_back> = back
    - several: <several>
    - order: ^ <order> one? $
    - order: "!order ... when|which ... vehicle ... <starts> ... !time|engagement = first"
    - order: "!order ... when|which ... vehicle ... <ends> ... !time|engagement = last"
    - order: <order> route|letter
    - order: "!how_long ... <order>"
    - order: <order> vehicle|one|several
    - order: <now> = next
    - choice: ^ <position> one? $
    - heading: route <heading>
    - heading: <heading>
    - status: <status>
    - mode: <vehicle>
    - route: route_word <route>
    - route: route_word <number>
    - route: vehicle <route> !place|at|and
    - route: <route> route_word
    - route: order <letter=A> vehicle  # elsewhere it is the article
    - day: <date>

  ends:
    - origin: between <place> and place
    - destination: between @origin and <place>
    - origin: from|leave_from|rider_at <place>
    - origin: "!place|rider|how_to|which_routes ... get_to <place> ... !place|limit"  # they are waiting there
    - origin: "!place|how_to ... get_to <place> time ... when|order=next|after_that ... !place"
    - origin: "!place ... cannot get_to <place> time=by"
    - origin: "!place|how_to ... coming ... to <place> ... !place"
    - origin: "!from|leaving|rider_at ... to place get_to <place>"
    - destination: going <place>
    - destination: place ... for <place>
    - destination: for <place> ... place
    - destination: "@origin ... arrive_at|arrive <place>"
    - destination: arrive_at|arrive <place> ... from|leaving|rider_at
    - destination: rider ... arrive_at|arrive <place>
    - arrive: arrive_at|arrive place <limit>
    - destination: arrive_at|arrive <place> @arrive
    - origin: leaving <place>
    - destination: engagement ... at|in <place>
    - origin: "@origin stop_word? beside? <stop_name>"
    - destination: "@destination stop_word? beside? <stop_name>"
    - route: on|take|order <route>
    - route: <route> vehicle|heading
    - route: how_often ... <number=1> travel_word
    - origin: "!@origin ... at|for|arrive_at|arrive|serve|take <place> ... !@origin"
    - origin: "!@origin ... <place> stop_word? beside stop_name ... !@origin"
    - origin: "!@origin ... <place> stop_word? going"
    - origin: "@origin stop_word? beside? <stop_name>"
    - destination: "@origin ... <place> !route_word"
    - destination: <place> ... @origin
    - destination: "@destination stop_word? beside? <stop_name>"
    - origin: from|leave_from <number>
    - destination: "@origin to <number>"
    - origin: <place>
    - route: <route>
    - origin: ^ <number> $
    - origin: from|leave_from|rider_at <unknown>
    - destination: going <unknown>
    - origin: at <unknown>
    - route: route_word <unknown>

  arrivals:  # the next is asked for by those who wait there
    - arrival: "!rider|how_to ... order=first|order=last ... <get_to|arrive_at|arrive> @origin ... !@destination = yes"
  times:
    - leave: cannot ... <time=by|time=before> = not  # "I can't leave until five"
    - arrive: cannot ... <time=after> = not
    - leave: rider_at|get_to @origin <limit> ... when|order=next|after_that = not
    - leave: rider_at|get_to @origin <time>
    - leave: past <time|bare_clock>
    - arrive: arriving|engagement ... <limit>
    - arrive: "@destination ... arrive|arrive_at ... <time>"
    - arrive: "@origin ... arrive|arrive_at ... <time> ... @destination"
    - arrive: "!@origin ... arrive|arrive_at <time>"
    - arrive: arriving @destination for? <time>
    - arrive: engagement ... <time>
    - arrive: arrive_at <bare_clock>
    - leave: leaving ... <time>
    - leave: leave_from <bare_clock>
    - arrive: how_to ... @destination <time=before>
    - arrive: <time=deadline>
    - leave: <time>
    - leave: ^ <bare_clock> $

  refusing:
    - beyond: <beyond>

frames:
  request(departure): {cases: [wishes, ends, arrivals, times], without: [pick]}
  request(duration): {cases: [wishes, ends, times], harmless: [order], without: [pick]}
  request(routes): {cases: [wishes, ends, times], without: [pick]}
  request(stops): {cases: [wishes, ends, times], without: [pick]}
  request(code): {cases: [wishes, ends, times], without: [pick]}
  request(frequency): {cases: [wishes, ends, times], without: [pick]}
  request(fare): {cases: [wishes, ends, times], without: [pick]}

always: [refusing]
default: request(departure)

infer:
  - request(fare): [fare_word]
    request(frequency): [how_often]
    request(duration): [how_long]
  - request(stops): ["<which_stops> ... !order|when|time|rider"]
    request(code): [which_code]
    request(frequency): ["^ <whether|is> route_word? route vehicle? travel_word on? date? $"]
    request(routes): ["^ <whether|is|timetable_word> vehicle travel_word on? date $"]
  - request(routes): ["<which_routes> ... !order|when", "^ <which> serve|take ... !order|when|time|timetable_word", "^ <whether> route_word? route ... going|serve ... !order|when|time|date"]
  - request(departure): [when, timetable_word, which_routes, how_to, "^ and? <order> one? $", order ... vehicle|route|route_word|place, "vehicle|route_word ... place"]

harmless: [vehicle, route_word, stop_word, timetable_word, how_to, from, to, toward, get_to, at, on, take, leave, leave_from, arrive, arrive_at,
           serve, rider, rider_at, travel_word, for, coming, engagement, fare_word, how_often, how_long, which_routes, which_stops, which_code, starts]
topical: [status, vehicle, route_word, stop_word, place, timetable_word, fare_word, how_often, how_long, which_routes, which_stops, which_code, how_to, leave, leave_from, order]
unedited: [get_to, toward, timetable_word, how_to, how_long, how_often, order, rider_at, from, to, leave_from, arrive_at, after_that]
dangling: [from, to, toward, get_to, at, on, leave_from, arrive_at, rider_at]
respell: [stop]
