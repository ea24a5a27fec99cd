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
  _step: {}
  choice: {type: signal}  # one of the places that were offered

groups:
  place: [stop_name, stop_number]
  going: [to, toward, get_to]

barriers:
  arrive: [leave, leave_from]
  arrive_at: [leave, leave_from]
  get_to: [leave, leave_from]
  leave: [arrive, arrive_at, get_to]
  leave_from: [arrive, arrive_at, get_to]

cases:
  travel:
    - shift: <after_that> = later
    - shift: <before_that> = earlier
    - order: ^ <order> one? $
    - choice: ^ <position> one? $
    - order: <order>
    - order: <now> = next

    - route: route_word <route>
    - route: route_word <number>
    - origin: between <place> and place
    - destination: between @origin and <place>
    - origin: from|leave_from <place>
    - origin: "!place|rider|how_to|which_routes ... get_to <place> ... !place|time=deadline|time=before"  # they are waiting there
    - destination: going <place>
    - destination: arrive_at|arrive <place> ... place|time=deadline|time=before
    - destination: place|rider|time=deadline ... arrive_at|arrive <place>
    - origin: "@origin at|on <stop_name>"
    - destination: "@destination at|on <stop_name> ... @origin"
    - destination: "@origin ... @destination at|on <stop_name>"
    - origin: "@origin <stop_name> ... going"
    - destination: "@origin ... @destination <stop_name>"
    - route: on|take|order <route>
    - route: <route> vehicle|route_word|heading
    - origin: at|leave|arrive_at|arrive|serve|rider_at <place>
    - origin: <place> at|on stop_name
    - origin: "@origin at|on <stop_name>"
    - origin: <place> stop_word? going
    - origin: from|leave_from <number>
    - destination: place|number to <number>

    - arrive: arrive|arrive_at|get_to ... <time=deadline|time=before>
    - arrive: "@destination ... arrive|arrive_at ... <time>"
    - arrive: arrive|arrive_at|get_to @destination <time>
    - arrive: "^ arrive|arrive_at <time>"
    - leave: leave|leave_from ... <time>
    - arrive: <time=deadline>
    - leave: <time>
    - day: <date>
    - heading: <heading>
    - mode: <vehicle>

    - destination: "@origin ... <place> ... !@destination"
    - origin: <place>
    - route: <route>
    - origin: ^ <number> $
    - origin: from|leave_from|rider_at <unknown>
    - destination: going <unknown>
    - origin: at <unknown>
    - route: route_word <unknown>
    - leave: ^ <bare_clock> $

  refusing:
    - beyond: <beyond>

frames:
  request(departure): {cases: [travel], without: [pick]}
  request(duration): {cases: [travel], without: [pick]}
  request(routes): {cases: [travel], without: [pick]}
  request(frequency): {cases: [travel], without: [pick]}
  request(fare): {cases: [travel], without: [pick]}

always: [refusing]
default: request(departure)

infer:
  - request(fare): [fare_word]
    request(frequency): [how_often]
    request(duration): [how_long]
  - request(routes): ["which_routes ... !order|when|time"]
  - request(departure): [when, timetable_word, which_routes, how_to, "^ and? <order> one? $", order ... vehicle|route|route_word|place, "vehicle|route_word ... place"]

harmless: [vehicle, route_word, stop_word, timetable_word, how_to, from, to, toward, get_to, at, on, take, leave, leave_from, arrive, arrive_at,
           serve, rider, rider_at, travel_word, fare_word, how_often, how_long, which_routes]
topical: [vehicle, route_word, stop_word, place, timetable_word, fare_word, how_often, how_long, which_routes, how_to, leave, leave_from, order]
dangling: [from, to, toward, get_to, at, on, leave_from, arrive_at, rider_at]
