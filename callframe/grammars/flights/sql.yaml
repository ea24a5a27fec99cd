# How frames become SQL, for any database in the ATIS-3 schema. docs/reference/domains.md describes this file.

# Each query gives a value and then its spellings. Grammars refer to them as <db.city> and so on.
# Repeats do no harm, whereas DISTINCT gives another order on each kind of database.
names:
  city: >
    SELECT city_name, city_name AS plain,
    city_name || ' ' || (SELECT state_name FROM state WHERE state.state_code = city.state_code LIMIT 1) AS with_state,
    city_name || ' ' || country_name AS with_country FROM city
  city_and_code: SELECT city_name, city_name AS plain, city_name || ' ' || state_code AS with_code FROM city
  airport: SELECT airport_code, airport_name FROM airport
  airport_city: >
    SELECT airport_code, city_name FROM (SELECT s.*, row_number() OVER () AS place FROM airport_service s) AS served
    JOIN city ON city.city_code = served.city_code ORDER BY coalesce(miles_distant, -1), place
  state: SELECT state_code, state_name FROM state
  country: SELECT country_name FROM city
  airline: SELECT airline_code, airline_name FROM airline
  aircraft: SELECT basic_type FROM aircraft
  manufacturer: SELECT manufacturer FROM aircraft
  aircraft_model: SELECT aircraft_code, aircraft_description FROM aircraft
  time_zone: SELECT time_zone_code, time_zone_name FROM time_zone
  transport: SELECT transport_type FROM ground_service
  airline_code: SELECT airline_code FROM airline
  airport_code: SELECT airport_code FROM airport
  aircraft_code: SELECT aircraft_code FROM aircraft
  fare_code: SELECT fare_basis_code FROM fare_basis UNION SELECT booking_class FROM class_of_service ORDER BY 1
  restriction_code: SELECT restriction_code FROM restriction
  meal_code: SELECT DISTINCT meal_code FROM food_service ORDER BY 1
  day_code: SELECT DISTINCT days_code FROM days WHERE length(days_code) = 2 ORDER BY 1
  other_code: SELECT code FROM code_description

# A query joins the tables that it needs by the shortest way through these.
joins:
  - flight.flight_id = flight_fare.flight_id
  - flight_fare.fare_id = fare.fare_id
  - fare.fare_basis_code = fare_basis.fare_basis_code
  - fare_basis.booking_class = class_of_service.booking_class
  - fare.restriction_code = restriction.restriction_code
  - flight.airline_code = airline.airline_code
  - flight.aircraft_code_sequence = equipment_sequence.aircraft_code_sequence
  - equipment_sequence.aircraft_code = aircraft.aircraft_code
  - flight.meal_code = food_service.meal_code
  - flight.flight_id = flight_stop.flight_id
  - flight.flight_id = flight_leg.flight_id
  - flight.flight_days = days.days_code
  - flight.to_airport = airport.airport_code
  - airport.airport_code = airport_service.airport_code
  - airport_service.city_code = city.city_code
  - ground_service.city_code = city.city_code

codes:
  weekday: &weekdays {1: MONDAY, 2: TUESDAY, 3: WEDNESDAY, 4: THURSDAY, 5: FRIDAY, 6: SATURDAY, 7: SUNDAY}
  weekday_before: *weekdays
  weekday_after: *weekdays

# Sub-queries that conditions share, as {name}.
terms:
  city_airports: SELECT s.airport_code FROM airport_service s JOIN city c ON c.city_code = s.city_code WHERE c.city_name = :value
  state_airports: SELECT s.airport_code FROM airport_service s JOIN city c ON c.city_code = s.city_code WHERE c.state_code = :value
  country_airports: SELECT a.airport_code FROM airport a WHERE a.country_name = :value
  on_weekday: SELECT d.days_code FROM days d WHERE d.day_name = :weekday
  on_weekday_before: SELECT d.days_code FROM days d WHERE d.day_name = :weekday_before
  on_weekday_after: SELECT d.days_code FROM days d WHERE d.day_name = :weekday_after
  stopping_at: SELECT t.flight_id FROM flight_stop t WHERE t.stop_airport
  # Arizona and Hawaii keep one time all year.
  zone: >
    CASE z.time_zone_code WHEN 'AST' THEN 'America/Halifax' WHEN 'EST' THEN 'America/New_York' WHEN 'CST' THEN 'America/Chicago'
    WHEN 'MST' THEN CASE z.state_code WHEN 'AZ' THEN 'America/Phoenix' ELSE 'America/Denver' END WHEN 'PST' THEN 'America/Los_Angeles'
    WHEN 'AKST' THEN 'America/Anchorage' WHEN 'HST' THEN 'Pacific/Honolulu' ELSE '' END
  legs: SELECT g.flight_id FROM flight l JOIN flight_leg g ON g.leg_flight = l.flight_id WHERE l.flight_number
  restricted: >
    SELECT r.restriction_code FROM restriction r WHERE
  flown_with: >
    SELECT e.aircraft_code_sequence FROM equipment_sequence e JOIN aircraft p ON p.aircraft_code = e.aircraft_code WHERE

# A slot's SQL, by its value or the kind of its value. Of a list, the nearest table's is used.
conditions:
  origin:
    city: flight.from_airport IN ({city_airports})
    state: flight.from_airport IN ({state_airports})
    country: flight.from_airport IN ({country_airports})
    "*": flight.from_airport
  destination:
    city: flight.to_airport IN ({city_airports})
    state: flight.to_airport IN ({state_airports})
    country: flight.to_airport IN ({country_airports})
    "*": flight.to_airport
  either_end:
    city: flight.from_airport IN ({city_airports}) OR flight.to_airport IN ({city_airports})
    state: flight.from_airport IN ({state_airports}) OR flight.to_airport IN ({state_airports})
    country: flight.from_airport IN ({country_airports}) OR flight.to_airport IN ({country_airports})
    "*": flight.from_airport = :value OR flight.to_airport = :value
  via:
    city:
      - {sql: "flight_stop.stop_airport IN ({city_airports})", when: {via_time: true}}
      - {sql: "flight.flight_id IN ({stopping_at} IN ({city_airports}))", when: {via_time: false}}
    state: flight.flight_id IN ({stopping_at} IN ({state_airports}))
    country: flight.flight_id IN ({stopping_at} IN ({country_airports}))
    "*":
      - {sql: flight_stop.stop_airport, when: {via_time: true}}
      - {sql: "flight.flight_id IN ({stopping_at} = :value)", when: {via_time: false}}
  via_time: flight_stop.arrival_time
  date:
    night: >
      flight.departure_time > :small_hours AND flight.flight_days IN ({on_weekday})
      OR flight.departure_time <= :small_hours AND flight.flight_days IN ({on_weekday_after})
    "*": flight.flight_days IN ({on_weekday})
  arrive_date:
    # Landing overnight is a day later and landing in the small hours a day earlier, so the two cancel out.
    night: >
      (flight.arrival_time < flight.departure_time) = (flight.arrival_time <= :small_hours) AND flight.flight_days IN ({on_weekday})
      OR flight.arrival_time < flight.departure_time AND flight.arrival_time > :small_hours AND flight.flight_days IN ({on_weekday_before})
      OR flight.arrival_time >= flight.departure_time AND flight.arrival_time <= :small_hours AND flight.flight_days IN ({on_weekday_after})
    "*": >
      flight.arrival_time >= flight.departure_time AND flight.flight_days IN ({on_weekday})
      OR flight.arrival_time < flight.departure_time AND flight.flight_days IN ({on_weekday_before})
  days_apart: >
    CASE WHEN flight.arrival_time < flight.departure_time THEN 1 ELSE 0 END + CASE WHEN flight.departure_time <= :start_small_hours THEN 1 ELSE 0 END
    - CASE WHEN flight.arrival_time <= :end_small_hours THEN 1 ELSE 0 END = :days
  depart_time: flight.departure_time
  arrive_time: flight.arrival_time
  duration: flight.time_elapsed
  layover: flight_stop.stop_time
  airline: [airline.airline_code, flight.airline_code]
  flight_number:
    # On a given route, a connection goes by the number of any of its legs.
    - {sql: "flight.flight_number = :value OR flight.flight_id IN ({legs} = :value)", when: {origin: true, destination: true}}
    - {sql: "flight.flight_id IN ({legs} = :value)", when: {next_number: true}}
    - flight.flight_number
  next_number: flight.connections > 0 AND flight.flight_id IN ({legs} = :value)
  connection: >
    flight.flight_id IN ({legs} = CAST(substr(:value, 1, 3) AS INTEGER)) AND flight.flight_id IN ({legs} = CAST(substr(:value, 4) AS INTEGER))
  flight_id: flight.flight_id
  stops: flight.stops
  routing:
    nonstop: flight.stops = 0
    stopping: flight.stops > 0
    direct: flight.connections = 0
    connecting: flight.connections > 0
  schedule:
    daily: flight.flight_days = 'DAILY'
    overnight: flight.arrival_time < flight.departure_time
  meal:
    none: flight.meal_code IS NULL OR flight.meal_code NOT IN (SELECT m.meal_code FROM food_service m)
    some:
      - flight.meal_code IN (SELECT m.meal_code FROM food_service m)
      - food_service.meal_code IS NOT NULL
    "*":
      - flight.meal_code IN (SELECT m.meal_code FROM food_service m WHERE m.meal_description = :value)
      - food_service.meal_description
  meal_code: [flight.meal_code, food_service.meal_code]
  aircraft:
    aircraft_code:
      - flight.aircraft_code_sequence IN ({flown_with} p.aircraft_code = :value)
      - aircraft.aircraft_code
    "*":
      - flight.aircraft_code_sequence IN ({flown_with} p.basic_type = :value)
      - aircraft.basic_type
  manufacturer:
    - flight.aircraft_code_sequence IN ({flown_with} p.manufacturer = :value)
    - aircraft.manufacturer
  build:
    wide_body:
      - flight.aircraft_code_sequence IN ({flown_with} p.wide_body = 'YES')
      - aircraft.wide_body = 'YES'
    "*":
      - flight.aircraft_code_sequence IN ({flown_with} p.propulsion = :value)
      - aircraft.propulsion
  seats: aircraft.capacity
  cabin:
    ECONOMY: fare_basis.economy = 'YES'
    PREMIUM: fare_basis.premium = 'YES' AND fare_basis.economy = 'YES'
    DISCOUNT: fare_basis.discounted = 'YES'
    "*": fare_basis.class_type
  fare_code: [fare.fare_basis_code, fare_basis.fare_basis_code, class_of_service.booking_class]
  restriction:
    some: fare.restriction_code <> ''
    "*": [fare.restriction_code, restriction.restriction_code]
  trip:
    one_way: fare.round_trip_required = 'NO'
    round_trip: fare.round_trip_cost IS NOT NULL
  price:
    - {sql: fare.round_trip_cost, when: {trip: round_trip}}
    - fare.one_direction_cost
  also:
    fare: fare.fare_id IS NOT NULL
    aircraft: aircraft.aircraft_code IS NOT NULL
  not_before:
    zone: >
      (flight.departure_time >= :from OR flight.departure_time <= :to)
      AND flight.from_airport IN (SELECT z.airport_code FROM airport z WHERE {zone} = :zone)
    "*": flight.departure_time
  days_ahead: fare.restriction_code IS NULL OR fare.restriction_code NOT IN ({restricted} r.advance_purchase > :value)
  stay: >
    fare.restriction_code IS NULL OR fare.restriction_code NOT IN ({restricted} (r.minimum_stay > :days OR r.maximum_stay BETWEEN 1 AND :days - 1
    OR r.saturday_stay_required = 'YES' AND (13 - :first_weekday) % 7 >= :days))
  city:
    state: city.state_code
    country: city.country_name
    "*": city.city_name
  airport:
    city: airport.airport_code IN ({city_airports})
    state: airport.state_code
    country: airport.country_name
    "*": airport.airport_code
  transport: ground_service.transport_type
  day_code: days.days_code
  other_code: code_description.code

# Conditions that are added when their table is in the query anyway: a fare must be valid on the day.
when_joined:
  fare:
    date: fare_basis.basis_days IN ({on_weekday})

extremes:
  cheapest: {least: [{sql: fare.round_trip_cost, when: {trip: round_trip}}, fare.one_direction_cost, ground_service.ground_fare]}
  dearest: {most: [{sql: fare.round_trip_cost, when: {trip: round_trip}}, fare.one_direction_cost, ground_service.ground_fare]}
  earliest: {least: flight.departure_time}
  latest: {most: flight.departure_time}
  earliest_arrival: {least: flight.arrival_time}
  latest_arrival: {most: flight.arrival_time}
  shortest: {least: [flight.time_elapsed, airport_service.miles_distant]}
  longest: {most: [flight.time_elapsed, airport_service.miles_distant]}
  shortest_layover: {least: flight_stop.stop_time}
  longest_layover: {most: flight_stop.stop_time}
  closest: {least: airport_service.miles_distant}
  fewest_stops: {least: flight.stops}
  most_stops: {most: flight.stops}
  smallest: {least: aircraft.capacity}
  largest: {most: aircraft.capacity}

ignore: [passengers, name, code, returning]  # fares are per person

# The first lookup that fits a request serves it. An order leaves no ties, which each database would break its own way.
lookups:
  flights:
    intent: [request(flight), request(flight_time), request(flight_number), request(duration)]
    select: &flight
      - flight.flight_id
      - flight.airline_code
      - flight.flight_number
      - flight.airline_flight
      - flight.from_airport
      - flight.to_airport
      - flight.departure_time
      - flight.arrival_time
      - flight.stops
      - flight.connections
      - flight.time_elapsed
      - flight.flight_days
    extra:
      fare_id: fare.fare_id
      round_trip_required: fare.round_trip_required
      aircraft_code: aircraft.aircraft_code
      price: [{sql: fare.round_trip_cost, when: {trip: round_trip}}, fare.one_direction_cost]
      both_ways: [{sql: "1", table: fare, when: {trip: round_trip}}]
    order: [departure_time, flight_id, price, fare_id, aircraft_code]

  fare_to_book:
    select: *flight
    where: [fare.one_direction_cost > 0]
    extra: {price: fare.one_direction_cost, fare_id: fare.fare_id, class_type: fare_basis.class_type,
            round_trip_required: fare.round_trip_required}
    order: [price, fare_id]

  time_zones:
    select:
      - airport.airport_code AS place
      - {table: airport, sql: "(SELECT {zone} FROM airport z WHERE z.airport_code = airport.airport_code) AS zone"}
    tables: []
    conditions:
      origin:
        city: airport.airport_code IN ({city_airports})
        state: airport.airport_code IN ({state_airports})
        country: airport.country_name
        "*": airport.airport_code

  # A seat on a flight is a seat on each of its nonstop legs, which other flights share.
  seats_to_book:
    select:
      - flight.flight_id
      - flight_leg.leg_flight AS item
      - table: flight_leg
        sql: >
          (SELECT MIN(p.capacity) FROM flight l JOIN equipment_sequence e ON e.aircraft_code_sequence = l.aircraft_code_sequence
          JOIN aircraft p ON p.aircraft_code = e.aircraft_code WHERE l.flight_id = flight_leg.leg_flight) AS capacity
      - table: flight_leg
        sql: >
          CASE WHEN flight.departure_time > 300 + (SELECT l.departure_time FROM flight l WHERE l.flight_id = flight_leg.leg_flight)
          THEN 1 ELSE 0 END AS days_later

  # The line is about to ask for the route, and pricing every flight would be slow.
  any_days:
    intent: request(days)
    when: {order: cheapest, origin: false, flight_number: false, flight_id: false}
    select: &days [flight.flight_days, days.days_code, days.day_name]
    ignore: [order]
    order: [flight_days, day_name]

  # A fare holds only on some of the days that its flight runs.
  cheapest_days:
    intent: request(days)
    when: {order: cheapest}
    select:
      - flight.flight_days
      - days.day_name
      - fare.round_trip_required
      - coalesce(restriction.advance_purchase, 0) AS advance_purchase
    extra:
      price: [{sql: fare.round_trip_cost, when: {trip: round_trip}}, fare.one_direction_cost]
      both_ways: [{sql: "1", table: fare, when: {trip: round_trip}}]
    optional: [restriction]
    where: [fare_basis.basis_days IN (SELECT d.days_code FROM days d WHERE d.day_name = days.day_name)]
    conditions:
      date: days.day_name = :weekday
    order: [flight_days, day_name, round_trip_required]

  days:
    intent: request(days)
    select: *days
    order: [flight_days, day_name]

  stopovers:
    intent: request(stops)
    select:
      - flight.flight_id
      - flight.airline_code
      - flight.flight_number
      - flight.airline_flight
      - flight.departure_time
      - flight.stops
      - flight_stop.stop_number
      - flight_stop.stop_airport
      - flight_stop.stop_time
    optional: [flight_stop]
    order: [departure_time, flight_id, stop_number]

  fares:
    intent: request(fare)
    select:
      - fare.fare_id
      - fare.fare_basis_code
      - fare_basis.class_type
      - fare_basis.booking_class
      - fare.fare_airline
      - fare.from_airport
      - fare.to_airport
      - fare.one_direction_cost
      - fare.round_trip_cost
      - fare.round_trip_required
      - fare.restriction_code
    order: [round_trip_cost, fare_id]

  airline_ranking:
    intent: request(airline)
    when: {tally: true}
    select: [flight.airline_code]
    tally: flight.flight_id
    ignore: [tally, count]
    order: [count DESC, airline_code]

  airlines:
    intent: request(airline)
    select: &airline [airline.airline_code, airline.airline_name, airline.note]
    order: [airline_name, airline_code]

  aircraft:
    intent: [request(aircraft), request(capacity)]
    select: &aircraft
      - aircraft.aircraft_code
      - aircraft.aircraft_description
      - aircraft.manufacturer
      - aircraft.basic_type
      - aircraft.propulsion
      - aircraft.engines
      - aircraft.capacity
    order: [aircraft_description, aircraft_code]

  meals:
    intent: request(meal)
    select: &meal [food_service.meal_code, food_service.meal_number, food_service.compartment, food_service.meal_description]
    order: [meal_code, meal_number, compartment, meal_description]

  fare_codes:
    intent: request(class)
    when: {codes: true}
    select: &fare_code
      - fare_basis.fare_basis_code
      - fare_basis.booking_class
      - fare_basis.class_type
      - fare_basis.discounted
      - fare_basis.night
      - fare_basis.basis_days
      - class_of_service.rank
      - class_of_service.class_description
    ignore: [codes]
    order: [fare_basis_code]

  classes:
    intent: request(class)
    select: [class_of_service.booking_class, class_of_service.rank, class_of_service.class_description]
    order: [booking_class]

  restrictions:
    intent: request(restriction)
    select: &restriction
      - restriction.restriction_code
      - restriction.advance_purchase
      - restriction.stopovers
      - restriction.saturday_stay_required
      - restriction.minimum_stay
      - restriction.maximum_stay
      - restriction.application
      - restriction.no_discounts
    order: [restriction_code]

  airports:
    intent: request(airport)
    select: &airport
      - airport.airport_code
      - airport.airport_name
      - airport.airport_location
      - airport.state_code
      - airport.country_name
      - airport.time_zone_code
      - airport.minimum_connect_time
    order: [airport_name, airport_code]

  cities:
    intent: request(city)
    select: [city.city_code, city.city_name, city.state_code, city.country_name, city.time_zone_code]
    order: [city_name, city_code]

  distances:
    intent: request(distance)
    select:
      - airport_service.airport_code
      - city.city_name
      - airport_service.miles_distant
      - airport_service.minutes_distant
    tables: [city, airport]
    order: [miles_distant, airport_code, city_name]

  ground:
    intent: [request(ground_service), request(ground_fare)]
    select: [ground_service.transport_type, ground_service.ground_fare, ground_service.airport_code, city.city_name]
    conditions:
      airport:
        city: ground_service.airport_code IN ({city_airports})
        "*": ground_service.airport_code
    tables: [city]
    ignore: [date, depart_time, not_before]  # it runs the same at all times
    order: [city_name, airport_code, transport_type, ground_fare]

  fare_code_meaning: {intent: explain(code), when: {fare_code: true}, select: *fare_code, order: [fare_basis_code]}
  airline_meaning: {intent: explain(code), when: {airline: true}, select: *airline, order: [airline_code]}
  airport_meaning: {intent: explain(code), when: {airport: true}, select: *airport, order: [airport_code]}
  aircraft_meaning: {intent: explain(code), when: {aircraft: true}, select: *aircraft, order: [aircraft_code]}
  restriction_meaning: {intent: explain(code), when: {restriction: true}, select: *restriction, order: [restriction_code]}
  meal_meaning: {intent: explain(code), when: {meal_code: true}, select: *meal, order: [meal_code, meal_number, compartment]}
  day_meaning: {intent: explain(code), when: {day_code: true}, select: [days.days_code, days.day_name], order: [days_code, day_name]}
  other_meaning: {intent: explain(code), when: {other_code: true}, select: [code_description.code, code_description.description], order: [code]}
  cabin_meaning: {intent: explain(code), when: {cabin: true}, select: *fare_code, order: [fare_basis_code]}
