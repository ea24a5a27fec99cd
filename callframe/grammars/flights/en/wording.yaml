# What the flight line says. Phrases are Jinja; `a` is an answer, with its slots and its rows.

title: Flight information
notice: This timetable is fictional. The cities and airlines are real; the flights and fares are not.
suggestions:
  - Show me morning flights from Boston to Denver tomorrow
  - What's the cheapest fare from Dallas to San Francisco?
  - Which airlines fly nonstop from Atlanta to Chicago?
  - How do I get downtown from the Denver airport?

words:
  order:
    cheapest: cheapest
    dearest: most expensive
    earliest: earliest
    latest: latest
    earliest_arrival: earliest arriving
    latest_arrival: latest arriving
    shortest: shortest
    longest: longest
    shortest_layover: shortest layover
    longest_layover: longest layover
    closest: closest
    fewest_stops: most direct
    most_stops: least direct
    smallest: smallest
    largest: largest
  choice:
    nonstop: nonstop
    stopping: stopping
    direct: direct
    connecting: connecting
    daily: daily
    overnight: overnight
    one_way: one way
    round_trip: round trip
    FIRST: first class
    BUSINESS: business class
    COACH: coach
    ECONOMY: economy
    PREMIUM: premium economy
    THRIFT: thrift class
    DISCOUNT: discount
    STANDARD: standard class
    SHUTTLE: shuttle
    BREAKFAST: breakfast
    LUNCH: lunch
    DINNER: dinner
    SNACK: a snack
    JET: jet
    TURBOPROP: turboprop
    wide_body: wide body
    none: no meal
  without:
    price: at a higher price
    duration: that take longer
    layover: if the layover doesn't matter
    meal: if the meal doesn't matter
    aircraft: on other aircraft
    manufacturer: on other aircraft
    build: on other aircraft
    via: by other routes
    routing: if the stops don't matter
    stops: if the stops don't matter
    airline: on other airlines
    cabin: in other classes
    fare_code: in other classes
    flight_number: with other numbers
    date: on other days
    arrive_date: arriving on another day
  day_code: {MO: Monday, TU: Tuesday, WE: Wednesday, TH: Thursday, FR: Friday, SA: Saturday, SU: Sunday}
  subject:
    request(fare): fare
    request(airline): airline
    request(aircraft): aircraft type
    request(capacity): aircraft type
    request(meal): meal
    request(class): class
    request(restriction): restriction
    request(city): city
    request(airport): airport
    request(stops): stop
    request(days): day

phrases:
  greeting: Welcome to flight information. Where would you like to fly?
  scope: I can book flights, and tell you about times, fares, airlines, airports and ground transport.
  examples: For example, say, flights from Boston to Denver tomorrow morning.
  cannot_serve: >
    {% if call.heard.beyond == 'payment' %}I take no payment, so please don't tell me card numbers.
    {% elif call.heard.beyond == 'lost_code' %}Sorry, I can't find a booking without its code.
    {% elif call.heard.beyond == 'sending' %}Sorry, I can't send texts or emails.
    {% elif call.heard.beyond == 'not_a_flight' %}Sorry, that's not something I can book.
    {% elif call.heard.beyond == 'between_cities' %}Sorry, between cities I only know about flights.
    {% else %}Sorry, I have no information about {{ quoted([call.heard.beyond]) }}.{% endif %}
  no_request: "Sorry, I can't help with that. {{ scope() }} {{ invite() }}"
  ask_origin: Which city are you leaving from?
  ask_destination: Where would you like to go?
  ask_via: Where would you like to stop?
  ask_either_end: Which city or airport?
  ask_city: Which city?
  ask_date: Which day would you like to fly?
  ask_arrive_date: Which day would you like to arrive?
  ask_return_date: "{{ 'Which day is the second flight?' if call.goes_on else 'Which day are you coming back?' }}"
  ask_depart_time: What time would you like to leave?
  ask_arrive_time: What time would you like to arrive?
  ask_return_time: "What time would you like {{ 'the second flight' if call.goes_on else 'to come back' }}?"
  ask_return_arrive_time: What time would you like to be back?
  ask_airline: Which airline would you like?
  ask_other_code: Which code would you like explained?
  ask_flight_id: Which flight would you like?
  ask_return_flight: "{{ ask_flight_id() }}"
  ask_passengers: How many people are traveling?
  ask_cabin: Would you like economy, business or first class?
  ask_name: What's the last name for the booking?

  # After one failure, and after two.
  direct_origin: Please say just the city you are leaving from.
  direct_destination: Please say just the city you are going to.
  direct_date: Please say a day, like tomorrow, or March 3rd.
  direct_return_date: "{{ direct_date() }}"
  direct_depart_time: Please say a time, like morning, or any time.
  keys_origin: On your keypad, spell the city you are leaving from, then press the pound key.
  keys_destination: On your keypad, spell the city you are going to, then press the pound key.
  keys_date: On your keypad, enter the month and the day, as four digits.
  keys_return_date: "{{ keys_date() }}"
  keys_depart_time: On your keypad, enter the time as four digits, on the 24 hour clock.
  keys_passengers: On your keypad, enter the number of people.
  keys_cabin: For economy, press 1. For business, press 2. For first class, press 3.
  keyed_origin(keys): "{{ name_for_keys('city', keys) }}"
  keyed_destination(keys): "{{ keyed_origin(keys) }}"
  keyed_city(keys): "{{ keyed_origin(keys) }}"
  keyed_date(keys): "{{ words.month[keys[:2] | int] ~ ' ' ~ ordinal(keys[2:] | int) if keys | length == 4 and keys[:2] | int in words.month and 0 < keys[2:] | int < 32 else '' }}"
  keyed_return_date(keys): "{{ keyed_date(keys) }}"
  keyed_depart_time(keys): "{{ 'around ' ~ clock(keys | int) if keys | length == 4 and keys | int < 2400 else '' }}"
  keyed_return_time(keys): "{{ keyed_depart_time(keys) }}"
  keyed_passengers(keys): "{{ keys }} people"
  keyed_cabin(keys): "{{ {'1': 'economy', '2': 'business class', '3': 'first class'}.get(keys, '') }}"

  # Values.
  airport(code): >
    {% set called = name('airport', code) %}{{ called }}{{ '' if called.endswith(('International', 'Field', 'Intercontinental')) else ' airport' }}
  value_of(fill): >
    {%- if fill.kind in ('airport', 'airport_code') %}{{ airport(fill.value) }}
    {%- elif fill.kind == 'airline_code' %}{{ name('airline', fill.value) }}
    {%- elif fill.kind == 'aircraft_code' %}{{ name('aircraft_model', fill.value) }}
    {%- elif fill.slot == 'connection' %}{{ fill.value[:3] }} connecting to {{ fill.value[3:] }}
    {%- elif fill.slot == 'code' %}{{ digits(fill.value) }}
    {%- elif fill.slot == 'name' %}{{ spelled(fill.value) }}
    {%- elif fill.slot == 'passengers' %}{{ counted(fill.value, 'passenger') }}
    {%- elif fill.slot in ('flight_id', 'return_flight') %}{% set row = call.plan.row(fill) %}{{ flight_name(row) if row else 'that flight' }}
    {%- elif fill.slot == 'order' %}the {{ words.order[fill.value] }}
    {%- else %}{{ words.choice.get(fill.value) or name(fill.kind, fill.value) }}{% endif -%}
  flight_name(row): >
    {% set number = row.flight_number or row.airline_flight.split('/')[0][2:] | int %}{{ name('airline', row.airline_code) }} {{ 'flight %d' % number if number else '' }}
  connections(row): >
    {% if not row.flight_number %}{% for leg in row.airline_flight.split('/')[1:] if leg[2:] | int %}, connecting to
    {{ name('airline', leg[:2]) if leg[:2] != row.airline_code else '' }} flight {{ leg[2:] | int }}{% endfor %}{% endif %}
  stop_count(stops): "{{ 'with ' ~ counted(stops, 'stop') if stops else 'nonstop' }}"
  operating(code): >
    {% if code == 'DAILY' %}every day{% else %}{{ 'every day except' if code.startswith('NOT') else 'on' }}
    {% for day in code.split() if day != 'NOT' %}{{ '' if loop.first else 'and' if loop.last else ',' }} {{ words.day_code.get(day, day) }} {% endfor %}{% endif %}

  # The request, read back.
  role(fill): >
    {{ 'coming back' if fill.slot.startswith('return_') and fill.slot != 'return_flight' else '' }}
    {{ {'origin': 'from', 'destination': 'to', 'return_from': 'from', 'return_to': 'to', 'via': 'stopping in', 'flight_number': 'flight', 'next_number': 'connecting to flight'}.get(fill.slot, 'arriving' if 'arrive' in fill.slot else '') }}
  values_heard: >
    {% for slot, fills in call.fills | rejectattr('slot', 'in', ['also', 'returning', 'count', 'top']) | groupby('slot') | reverse %}{{ '' if loop.first else ',' }}
    {{ role(fills[0]) if slot != call.before.expected else '' }} {{ slot_value(fills) }}{% else %}{{ requests() }}{% endfor %}
  slot_value(fills): >
    {% if fills[1:] and fills[0].kind == 'date' %}{{ days(fills) }}
    {% elif fills[0].slot in ('price', 'stops', 'duration', 'layover') and fills[0].value != 'any' %}{{ bounds(fills) }}
    {% else %}{% for fill in fills %}{{ '' if loop.first else 'or' }} {{ one_value(fill) }} {% endfor %}{% endif %}
  new_value(fills): "{{ role(fills[0]) if fills[0].value != 'any' else '' }} {{ slot_value(fills) }}"
  requests: >
    {% for a in call.answers %}{{ '' if loop.first else ', and' }} {{ request(a) }}{% endfor %}
    {% for fill in call.fills if fill.slot == 'passengers' or fill.slot == 'return_date' and not call.answers | selectattr('second') | list %}
    {% if loop.index <= 2 %}, {{ role(fill) | trim or 'for' }} {{ one_value(fill) }}{% endif %}{% endfor %}
  part(a, slot, before='', after='', how='names'): >
    {% if a.given(slot) %}{{ before }} {{ use(how, a.given(slot)) }} {{ after }}{% endif %}
    {% if a.given(slot, true) | rejectattr('kind', 'in', a.given(slot) | map(attribute='kind') | reject('in', ['time', 'number', 'date']) | list) | list %}not {{ before }} {{ use(how, a.given(slot, true)) }} {{ after }}{% endif %}
  bounds(fills): >
    {% for fill in fills %}{{ '' if loop.first else 'or' if fill.relation == 'is' else 'and' }} {{ words.relation[fill.relation] }}
    {{ dollars(fill.value) if fill.slot == 'price' else length_of_time(fill.value) if fill.slot in ('duration', 'layover')
       else fill.value if fill.slot in ('flight_number', 'next_number') else counted(fill.value, fill.slot[:-1]) }}{% endfor %}
  adjectives(a): >
    {% for slot in ('schedule', 'routing', 'trip', 'cabin') if slot in a.slots and not (slot == 'trip' and call.topic.goal) %}{% if a.given(slot) %}{{ names(a.given(slot)) }} {% endif %}{% endfor %}
  superlative(a): "{% for fill in a.given('order') %}{{ words.order[fill.value] }} {% endfor %}"
  conditions(a): >
    {% for slot, before, how in [
      ('flight_number', 'numbered', 'bounds'), ('next_number', 'connecting to', 'bounds'), ('connection', 'numbered', 'names'),
      ('airline', 'on', 'names'), ('origin', 'from', 'names'), ('destination', 'to', 'names'),
      ('either_end', 'to or from', 'names'), ('via', 'stopping in', 'names'), ('stops', 'with', 'bounds'), ('date', '', 'days'),
      ('via_time', '', 'times'), ('depart_time', '', 'times'), ('arrive_date', 'arriving', 'days'), ('arrive_time', '' if a.has('arrive_date') else 'arriving', 'times'),
      ('duration', 'taking', 'bounds'), ('layover', 'with a layover of', 'bounds'), ('manufacturer', 'built by', 'names'), ('aircraft', 'on the', 'names'), ('build', 'on a', 'names'),
      ('seats', 'with', 'bounds'), ('meal_code', 'with meal code', 'names'), ('fare_code', 'in class', 'names'), ('price', 'for', 'bounds')]
      if slot in a.slots %}{{ part(a, slot, before, '', how) }} {% endfor %}
    {% for fill in a.fills if fill.slot in ('meal', 'restriction') and fill.value != 'any' %}{{ 'without' if fill.negated or fill.value == 'none' else 'with' }}
    {{ ('a meal' if fill.slot == 'meal' else 'restrictions') if fill.value in ('some', 'none') else value_of(fill) }} {% endfor %}
    {% for fill in a.fills if fill.negated and fill.slot in ('schedule', 'routing', 'trip', 'cabin') %}, not {{ value_of(fill) }} {% endfor %}
  flights(a, noun='flights'): >
    {% if a.has('flight_id') %}that flight{% else %}{{ adjectives(a) }} {{ noun }} {{ conditions(a) }}{% endif %}
  chosen(a, noun='flights'): "{{ 'the ' ~ superlative(a) if a.has('order') else '' }} {{ flights(a, noun[:-1] if a.has('order') else noun) }}"
  on_flights(a, before='on'): "{{ before ~ ' ' ~ chosen(a) if a.fills | rejectattr('slot', 'in', ['count', 'codes', 'tally']) | list else '' }}"
  in_town(a): >
    {% set town, port = part(a, 'city', 'in'), part(a, 'airport', 'at' if a.given('airport') and 'airport' in a.given('airport')[0].kind else 'in') %}
    {{ town }} {{ port if port.split() != town.split() else '' }}
  served(a): "{{ in_town(a) }} {{ 'with ' ~ flights(a) if a.slots | reject('in', ['city', 'airport', 'count', 'order']) | list else '' }}"
  request(a): >
    {{ 'the number of' if a.has('count') else '' }}
    {% if a.query.lookup == 'flights' %}{{ chosen(a) }}
    {% elif a.query.lookup == 'fares' %}{{ 'fares for that flight' if a.has('flight_id') else chosen(a, 'fares') }}
    {% elif a.query.lookup == 'ground' %}{{ names(a.given('transport')) or 'ground transport' }} {{ in_town(a) }}
    {% elif a.query.lookup == 'distances' %}the distance to the airport {{ in_town(a) }}
    {% elif a.query.lookup in ('airports', 'cities') %}{{ a.query.lookup }} {{ served(a) }}
    {% elif a.intent == 'explain(code)' %}the meaning of {{ a.fills | map(attribute='words') | join(' and ') | upper }}
    {% else %}the {{ words.subject[a.intent] }}{{ 'es' if a.intent == 'request(class)' else 's' }} {{ on_flights(a, 'for') }}{% endif %}

  # Flights.
  flight(a, row): >
    {{ flight_name(row) }} leaves
    {% if a.intent == 'request(flight_time)' and a.has('flight_id') %}{{ airport(row.from_airport) }} for {{ airport(row.to_airport) }}
    {% else %}{{ name('airport_city', row.from_airport) if a.given('origin') | length != 1 else '' }}
    {{ 'for ' ~ name('airport_city', row.to_airport) if a.given('destination') | length != 1 else '' }}{% endif %} at {{ clock(row.departure_time) }}
    {{ 'the next morning' if a.is_next_day('depart_time', row.departure_time) else '' }}
    {% if (a.intent == 'request(duration)' or a.has('duration') or a.has('order', 'shortest') or a.has('order', 'longest')) and row.time_elapsed is not none
    %}and takes {{ length_of_time(row.time_elapsed) }}{% elif tells_arrival(a) %}and arrives at {{ clock(row.arrival_time) }}
    {{ 'the next day' if row.arrival_time + 300 < row.departure_time else '' }}{% endif %}
    {{ '' if a.has('routing', 'nonstop') else ', ' ~ stop_count(row.stops) }}
    {{ connections(row) if a.intent == 'request(flight_number)' or a.has('flight_number') or a.has('flight_id') else '' }}
    {{ ', ' ~ operating(row.flight_days) if row.flight_days != 'DAILY' and (a.given('date') or a.given('arrive_date')) | length != 1 else '' }}
    {{ ', on the ' ~ name('aircraft_model', row.aircraft_code) if row.get('aircraft_code') else '' }}
    {% if row.get('price') and not call.topic.goal %}, from {{ dollars(row.price) }}
    {{ fare_terms(row) }}{% endif %}.
  # In a list, only if the caller asked about it.
  tells_arrival(a): >-
    {{ 'yes' if call.rows_to_read(a) | length == 1 or a.intent == 'request(flight_time)' or a.has('arrive_time') or a.has('arrive_date')
       or a.has('order', 'earliest_arrival') or a.has('order', 'latest_arrival') or call.main.has('arrive_time') else '' }}
  fare_terms(row): "{{ 'round trip' if row.get('both_ways') else 'each way on a round trip' if row.get('round_trip_required') == 'YES' else 'one way' }}"
  answer_flights(a): >
    {% set count = a.rows | length %}
    {{ ('Then,' if call.goes_on else 'Coming back,') if a.second and not call.first_row and not a.has('flight_id') else '' }}
    {% if not count and a.has('flight_id') %}That flight doesn't fit what you asked for.
    {% elif not count %}there are no {{ 'more' if a.has('not_before') else '' }} {{ flights(a) }}.
      {% if a.relaxed and a == call.main %}{% set other = a.relaxed.answer %}
        {% if a.relaxed.several %}With no other conditions, {{ there_are(other.rows | length, 'flight') }}.
        {% elif a.relaxed.slot in ('depart_time', 'arrive_time') %}Here {{ 'are' if a.relaxed.near[1:] else 'is' }} the nearest.
        {% else %}But {{ there_are(other.rows | length, 'flight') }} {{ words.without.get(a.relaxed.slot, 'without that last condition') }}. {% endif %}
        {% for row in a.relaxed.near %}{{ flight(other, row) }} {% endfor %}
      {% endif %}
    {% else %}
      {% if call.first_row and not call.heard.get('shift') or a.has('flight_id') %}
      {% elif a.query.most and count > 1 %}here are the {{ words.small_number.get(count, count) }} {{ superlative(a) }} {{ flights(a) }}.
      {% elif a.has('order') and count == 1 %}{{ '' if is_confirmed(a) else 'here is %s.' % chosen(a) }}
      {% elif a.has('order') %}{{ counted(count, 'flight') }} tie as {{ chosen(a) }}.
      {% else %}there {{ 'is one' if count == 1 else 'are ' ~ words.small_number.get(count, count) }} {{ '' if is_confirmed(a) else flights(a, 'flight' if count == 1 else 'flights') }}.
      {% endif %}
      {% if a != call.main and count == 1 %}{{ flight(a, a.rows[0]) }}
      {% elif a == call.main and call.narrowing == 'airline' %}They are on {{ some_of(a.named('airline', 'airline_code'), 8) }}.
      {% elif a != call.main or call.narrowing %}They leave between {{ clock(a.rows[0].departure_time) }} and {{ clock(a.rows[-1].departure_time) }}.
      {% else %}{% for row in call.rows_to_read(a) %}{{ flight(a, row) }} {% endfor %}
      {% endif %}
    {% endif %}
  verdict: "{{ {true: 'Yes.', false: 'No.'}.get(call.verdict, '') if call.heard.get('about_row') == 'whether' else '' }}"
  all_answers: "{{ verdict() }} {% for a in call.answers %}{{ use('answer_' ~ ('count' if a.query.counts else a.query.lookup), a) }} {% endfor %}"
  towards_booking: >
    {% if call.topic.goal == 'book' and call.topic.task == 'request(flight)' %}
    {% if call.before.topic.task == 'request(fare)' %}To book, I need to know which flight.{% endif %}
    {% for fill in call.reading.fills if fill.slot == 'name' and call.before.topic.goal %}I have the name {{ fill.value }}. Now for the flight.{% endfor %}{% endif %}
  answer: >
    {{ towards_booking() }} {{ all_answers() }}
    {% set a = call.main %}{% if a and a.query.lookup == 'flights' and not a.query.counts %}
      {% if call.narrowing %}{{ question(call.after.expected) }}
      {% elif call.topic.goal == 'book' and call.after.listed and not call.after.asked %}
        {% if call.after.listed | length == 1 and not offer_more(a) %}Would you like that one?{% else %}Which would you like{{ ', or shall I read more' if offer_more(a) else '' }}?{% endif %}
      {% elif call.topic.goal == 'book' and not a.rows %}What should I change?
      {% else %}{{ offer_more(a) }}{% endif %}
    {% endif %}
  answer_count(a): >
    {% set count = a.rows[0]['count'] %}
    {% if a.query.lookup == 'flights' %}There {{ 'is one' if count == 1 else 'are ' ~ (count or 'no') }} {{ flights(a, 'flight' if count == 1 else 'flights') }}.
    {% elif a.query.lookup == 'ground' %}{{ there_are(count, 'kind') }} of ground transport {{ in_town(a) }}.
    {% elif a.query.lookup in ('airports', 'cities') %}{{ there_are(count, words.subject[a.intent], a.query.lookup) }} {{ served(a) }}.
    {% else %}{{ there_are(count, words.subject[a.intent], 'classes' if a.intent == 'request(class)' else none) }} {{ on_flights(a, 'for') }}.{% endif %}
  answer_cheapest_days(a): >
    {% set days = a.weekdays('day_name') %}{% set asked = a.given('date') | map(attribute='value.weekday') | unique | list | length or 7 %}
    {% if not days %}There are no {{ flights(a) }}.{% else %}{% set row = a.result | min(attribute='advance_purchase') %}
    The lowest fare for {{ flights(a) }} is {{ dollars(row.price) }} {{ fare_terms(row) }}{{ ', booked %s ahead' % counted(row.advance_purchase, 'day') if row.advance_purchase else '' }}.
    {% if days | length < asked %}You can get it on {% for day in days %}{{ '' if loop.first else 'and' if loop.last else ',' }} {{ words.weekday[day] }} {% endfor %}.
    {% elif asked > 1 %}It is the same {{ 'on each of those days' if a.has('date') else 'every day of the week' }}.{% endif %}{% endif %}
  answer_any_days(a): "{{ answer_days(a) }}"
  answer_days(a): >
    {% set codes = a.values('flight_days') %}{% if not codes %}There are no {{ flights(a) }}.
    {% elif 'DAILY' in codes %}You can take {{ chosen(a) }} every day.
    {% else %}You can take {{ chosen(a) }} {% for code in codes[:4] %}{{ '' if loop.first else ', or' }} {{ operating(code) }}{% endfor %}
    {{ ', among others' if codes | length > 4 else '' }}.{% endif %}
  answer_stopovers(a): >
    {% set count = a.values('flight_id') | length %}{% set places = a.named('airport_city', 'stop_airport') %}
    {% if not count %}There are no {{ flights(a) }}.
    {% elif count == 1 %}{{ flight_name(a.rows[0]) }} {% for row in a.rows if row.stop_airport %}{{ 'stops' if loop.first else ', then' }}
    in {{ name('airport_city', row.stop_airport) }} {{ 'for ' ~ length_of_time(row.stop_time) if row.stop_time else '' }}{% else %}is nonstop{% endfor %}.
    {% elif not places %}All {{ count }} {{ flights(a) }} are nonstop.
    {% else %}{% set nonstop = a.rows | rejectattr('stops') | list | length %}
    {% if nonstop %}Of the {{ count }} {{ flights(a) }}, {{ nonstop }} {{ 'flies' if nonstop == 1 else 'fly' }} nonstop. The others
    {% else %}The {{ count }} {{ flights(a) }}{% endif %} make {{ 'one stop' if a.values('stops') | max == 1 else 'up to %d stops' % (a.values('stops') | max) }}, in {{ some_of(places) }}.
    {% set waits = a.values('stop_time') | select | sort %}{% if waits %}A stop lasts {{ 'from %s to' % length_of_time(waits[0]) if waits[1:] else '' }}
    {{ length_of_time(waits[-1]) }}.{% endif %}{% endif %}

  # Fares.
  fare(a, row): >
    {% set both_ways = a.has('trip', 'round_trip') or not row.one_direction_cost %}
    {{ dollars(row.round_trip_cost) ~ ('' if a.has('trip') else ' round trip') if both_ways else dollars(row.one_direction_cost) }}
    {{ '' if both_ways else 'each way on a round trip' if row.round_trip_required == 'YES' else '' if a.has('trip', 'one_way') else 'one way' }}
    {{ '' if a.has('cabin') else 'in ' ~ words.choice.get(row.class_type, row.class_type | lower) }}
    {{ 'on ' ~ name('airline', row.fare_airline) if row.fare_airline and not a.has('airline') and not a.has('flight_id') else '' }}
    {% if not a.has('origin') and not a.has('flight_id') %}from {{ name('airport_city', row.from_airport) }}{% endif %}
    {% if not a.has('destination') and not a.has('flight_id') %}to {{ name('airport_city', row.to_airport) }}{% endif %}
  answer_fares(a): >
    {% set count = a.rows | length %}
    {% if not count %}There are no {{ 'such fares for that flight' if a.has('flight_id') else flights(a, 'fares') }}.
      {% if a.relaxed %}Without that {{ 'time' if 'time' in a.relaxed.slot else 'condition' }}, {{ flights(a.relaxed.answer, 'fares') }} start at
      {{ fare(a.relaxed.answer, a.relaxed.nearest) }}.{% endif %}
    {% elif call.first_row %}{% for row in call.rows_to_read(a) %}{{ fare(a, row) }}. {% endfor %} {{ offer_more(a) }}
    {% elif a.query.most and count > 1 %}The {{ superlative(a) }} {{ flights(a, 'fares') }} are
      {% for row in call.rows_to_read(a) %}{{ '' if loop.first else ', and' if loop.last else ',' }} {{ fare(a, row) }}{% endfor %}. {{ offer_more(a) }}
    {% elif a.has('order', 'cheapest') or a.has('order', 'dearest') or count == 1 %}
      {{ 'The fare for that flight' if a.has('flight_id') else 'The ' ~ superlative(a) ~ flights(a, 'fare') }} is {{ fare(a, a.rows[0]) }}. {{ whole_trip(a, 'that') }}
    {% else %}There are {{ count }} {{ '' if is_confirmed(a) else 'fares for ' ~ chosen(a) if a.has('flight_id') or a.has('order') else flights(a, 'fares') }}.
      {{ 'The lowest are' if count > call.rows_to_read(a) | length > 1 else 'The lowest is' if count > call.rows_to_read(a) | length else 'They are' }}
      {% for row in call.rows_to_read(a) %}{{ '' if loop.first else ', and' if loop.last else ',' }} {{ fare(a, row) }}{% endfor %}.
      {{ whole_trip(a, 'the lowest') }} {{ offer_more(a) }}
    {% endif %}
  whole_trip(a, which): >
    {% set given = call.topic.fills | rejectattr('negated') | rejectattr('value', 'eq', 'any') | list %}{% set row = a.rows[0] %}
    {% set back = given | selectattr('slot', 'eq', 'return_date') | list %}{% set both_ways = a.has('trip', 'round_trip') %}
    {% if back and both_ways %}That's coming back {{ days(back) }}.{% endif %}
    {% for party in given if party.slot == 'passengers' and party.value > 1 %}For {{ counted(party.value, 'passenger') }}, {{ which }} comes to
    {{ dollars(party.value * (row.round_trip_cost if both_ways or not row.one_direction_cost else row.one_direction_cost)) }}
    {{ 'each way' if row.one_direction_cost and not both_ways and row.round_trip_required == 'YES' else '' }}.{% endfor %}
  restriction(row): >
    {{ name('restriction_code', row.restriction_code) }} means
    {{ 'buying %s ahead' % counted(row.advance_purchase, 'day') if row.advance_purchase else 'no advance purchase' }},
    {{ 'a Saturday night stay,' if row.saturday_stay_required == 'YES' else '' }}
    {{ 'staying at least %s,' % counted(row.minimum_stay, 'day') if row.minimum_stay else '' }}
    {{ 'coming back within %s,' % counted(row.maximum_stay, 'day') if row.maximum_stay else '' }}
    and {{ 'stopovers are allowed' if row.stopovers == 'YES' else 'no stopovers' }}.
  answer_restrictions(a): >
    {% if not a.rows %}I have no restrictions listed {{ on_flights(a, 'for') }}.{% else %}
    {% if not call.first_row %}{{ there_are(a.rows | length, 'restriction') }} {{ on_flights(a, 'for') }}.{% endif %}
    {% for row in call.rows_to_read(a) %}Restriction {{ restriction(row) }} {% endfor %} {{ offer_more(a) }}{% endif %}
  answer_classes(a): >
    {% set cabins = a.values('class_description') | map('lower') | map('replace', ' discounted', '') | map('replace', ' night service', '') | unique | list %}
    {% if not a.rows %}I have no classes listed {{ on_flights(a, 'for') }}.{% else %}
    {{ there_are(a.rows | length, 'booking class', 'booking classes') }} {{ on_flights(a, 'for') }}, in {{ some_of(cabins) }}.{% endif %}
  answer_fare_codes(a): >
    {% if not call.first_row %}{{ there_are(a.rows | length, 'fare code') }} {{ on_flights(a, 'for') }}{% endif %}
    {{ page_of(a, 'fare_code', 'fare_basis_code') if a.rows else '.' }}

  # Airlines, aircraft and meals.
  page_of(a, kind, column): >
    {{ '. The first are' if not call.first_row and a.rows | length > call.page else ':' if not call.first_row else '' }}
    {{ listing(a.named(kind, column, call.rows_to_read(a))) }}. {{ offer_more(a) }}
  answer_airlines(a): >
    {% if not a.rows %}No airline has {{ chosen(a) }}.
    {% elif a.rows | length == 1 %}{{ name('airline', a.rows[0].airline_code) }} has {{ chosen(a) }}.
    {% else %}{% if call.first_row %}{% elif on_flights(a) | trim %}{{ counted(a.rows | length, 'airline') }} have {{ chosen(a) }}
    {% else %}I know of {{ counted(a.rows | length, 'airline') }}{% endif %} {{ page_of(a, 'airline', 'airline_code') }}{% endif %}
  answer_airline_ranking(a): >
    {% if not a.rows %}No airline has {{ flights(a) }}.{% else %}{% for row in call.rows_to_read(a) %}{{ name('airline', row.airline_code) }} has
    {% if loop.first and not call.first_row %}the most {{ flights(a) }}, with{% endif %} {{ row['count'] }}. {% endfor %} {{ offer_more(a) }}{% endif %}
  answer_aircraft(a): >
    {% set on_route = a.fills | rejectattr('slot', 'in', ['aircraft', 'manufacturer', 'build', 'seats', 'order']) | list %}
    {% if not a.rows %}I have no aircraft listed {{ on_flights(a, 'for') }}.
    {% elif a.intent == 'request(capacity)' or not on_route and a.fills %}
      {% if not call.first_row and (on_route or a.rows | length > call.page) %}{{ there_are(a.rows | length, 'aircraft type') }} {{ on_flights(a) if on_route else 'like that' }}.{% endif %}
      {% for row in call.rows_to_read(a) %}The {{ name('aircraft_model', row.aircraft_code) }}
      {{ 'has %d seats' % row.capacity if row.capacity else 'has no seat count listed' }}. {% endfor %} {{ offer_more(a) }}
    {% elif a.rows | length == 1 %}{{ on_flights(a) }}, the aircraft is the {{ name('aircraft_model', a.rows[0].aircraft_code) }}.
    {% else %}{% if not call.first_row %}{{ there_are(a.rows | length, 'aircraft type') }} {{ on_flights(a) }}{% endif %} {{ page_of(a, 'aircraft_model', 'aircraft_code') }}
    {% endif %}
  meal_list(a): "{{ listing(a.values('meal_description') | map('lower') | map('replace', 'snack', 'a snack') | list) }}"
  answer_meals(a): >
    {% if not a.rows and a.has('flight_id') %}That flight has {{ 'no meal listed' if not a.has('meal') else 'no ' ~ names(a.given('meal')) | replace('a ', '') }}.
    {% elif not a.rows %}I have no meals listed {{ on_flights(a, 'for') }}.
    {% elif a.has('meal') and not a.has('flight_id') and not a.has('order') %}Yes, there are {{ flights(a) }}.
    {% else %}{{ 'Yes,' if a.has('meal') and a.has('flight_id') else '' }} {{ on_flights(a) | trim or 'Depending on the flight' }}, you can get {{ meal_list(a) }}
    {{ 'in first class only' if a.values('compartment') == ['FIRST'] else '' }}.{% endif %}

  # Places.
  answer_airports(a): >
    {% if a.rows | length == 1 %}{% set row = a.rows[0] %}{{ airport(row.airport_code) }} serves {{ name('airport_city', row.airport_code) }},
    {{ name('state', row.state_code) }}.{% if row.minimum_connect_time %} Allow {{ length_of_time(row.minimum_connect_time) }} for a connection there.{% endif %}
    {% else %}{% if not call.first_row %}{{ there_are(a.rows | length, 'airport') }} {{ served(a) }}{% endif %}
    {{ page_of(a, 'airport', 'airport_code') if a.rows else '.' }}{% endif %}
  answer_cities(a): >
    {% if a.rows | length == 1 %}{% set row = a.rows[0] %}That is {{ name('city', row.city_name) }}, {{ name('state', row.state_code) }},
    on {{ name('time_zone', row.time_zone_code) }}.
    {% else %}{% if not call.first_row %}{{ there_are(a.rows | length, 'city', 'cities') }} {{ served(a) }}{% endif %}
    {{ page_of(a, 'city', 'city_name') if a.rows else '.' }}{% endif %}
  answer_distances(a): >
    {% for row in call.rows_to_read(a) %}{% if row.miles_distant is none %}I have no distance from {{ airport(row.airport_code) }} to
    {% else %}{{ airport(row.airport_code) }} is {{ [row.miles_distant | round | int, 1] | max }} {{ 'mile' if row.miles_distant < 1.5 else 'miles' }} from{% endif %} {{ name('city', row.city_name) }}
    {{ ', about ' ~ length_of_time(row.minutes_distant) if row.minutes_distant else '' }}.
    {% else %}I have no distance listed for that.{% endfor %} {{ offer_more(a) }}
  answer_ground(a): >
    {% if not a.rows %}I have no {{ names(a.given('transport')) or 'ground transport' }} listed {{ in_town(a) }}.
    {% elif a.intent == 'request(ground_fare)' %}{{ in_town(a) }},
      {% for kind, rows in a.rows | groupby('transport_type') %}{% set fares = rows | map(attribute='ground_fare') | select | list %}
      {{ '' if loop.first else ', and' if loop.last else ',' }}
      {% if fares %}{{ name('transport', kind) | lower }} service {{ 'costs' if fares | min == fares | max else 'starts at' }} {{ dollars(fares | min) }}
      {% else %}I have no price for {{ name('transport', kind) | lower }} service{% endif %}{% endfor %}.
    {% else %}{{ in_town(a) }}, you can go by {{ listing(a.named('transport', 'transport_type') | map('lower') | list, 'or') }}.{% endif %}

  # Codes.
  meanings(a, how): >
    {% for row in call.rows_to_read(a) %}{{ use(how, row) }} {% else %}I have no meaning listed for that.{% endfor %} {{ offer_more(a) }}
  fare_code_meaning(row): >
    Fare code {{ name('fare_code', row.fare_basis_code) }} is {{ row.class_description | lower }}
    {{ ', valid ' ~ operating(row.basis_days) if row.basis_days != 'DAILY' else '' }}.
  airline_meaning(row): "{{ name('airline_code', row.airline_code) }} is the code for {{ name('airline', row.airline_code) }}."
  airport_meaning(row): >
    {{ name('airport_code', row.airport_code) }} is the code for {{ airport(row.airport_code) }}, which serves {{ name('airport_city', row.airport_code) }}.
  aircraft_meaning(row): "{{ name('aircraft_code', row.aircraft_code) }} is the code for the {{ name('aircraft_model', row.aircraft_code) }}."
  day_meaning(row): "{{ name('day_code', row.days_code) }} stands for {{ row.day_name | title }}."
  other_meaning(row): "{{ name('other_code', row.code) }} means {{ row.description | lower | trim('.') }}."
  answer_fare_code_meaning(a): "{{ meanings(a, 'fare_code_meaning') }}"
  answer_cabin_meaning(a): "{{ meanings(a, 'fare_code_meaning') }}"
  answer_airline_meaning(a): "{{ meanings(a, 'airline_meaning') }}"
  answer_airport_meaning(a): "{{ meanings(a, 'airport_meaning') }}"
  answer_aircraft_meaning(a): "{{ meanings(a, 'aircraft_meaning') }}"
  answer_restriction_meaning(a): "{{ meanings(a, 'restriction') }}"
  answer_day_meaning(a): "{{ meanings(a, 'day_meaning') }}"
  answer_other_meaning(a): "{{ meanings(a, 'other_meaning') }}"
  answer_meal_meaning(a): "{% if a.rows %}That meal code means {{ meal_list(a) }}.{% else %}I have no meaning listed for that.{% endif %}"

  booked_before: To change a booking, please say, change my booking. Is there anything else?
  too_late_booking: Sorry, that flight has already left, so the booking can't be changed or cancelled. Is there anything else?
  # A city may be served by its neighbour's airport.
  booked_city(code, asked): >
    {% set own = name('airport_city', code) | replace('St. ', 'Saint ') %}{% set city = name('city', asked) if asked is string else own %}
    {{ own }} {{ 'for ' ~ city if city not in (own, asked) else '' }}
  summary_booking(booking): >
    {{ counted(booking.quantity, 'passenger') }}, {{ 'two flights' if booking.details.get('goes_on') else 'round trip' if booking.details.legs | length > 1 else 'one way' }},
    {{ 'in ' ~ words.choice.get(booking.details.slots.get('cabin'), 'economy') }}.
    {% for leg in booking.details.legs %}{% set day = to_date(leg.date) %}{{ ('Then on' if booking.details.get('goes_on') else 'Coming back on') if not loop.first else '' }} {{ flight_name(leg) }}
    {% if loop.first or booking.details.get('goes_on') or leg.to_airport != booking.details.legs[0].from_airport %}from
    {{ booked_city(leg.from_airport, loop.first and booking.details.slots.get('origin')) }} to
    {{ booked_city(leg.to_airport, loop.first and booking.details.slots.get('destination')) }}{% endif %},
    {{ one_day({'date': leg.date, 'weekday': day.isoweekday()}) }}, at {{ clock(leg.departure_time) }} {{ connections(leg) }}. {% endfor %}
  count_aside: "{{ answer() }} {{ prompt() }}"
  offer_booking: >
    {{ all_answers() }}
    {{ 'Would you like to book it?' if not call.topic.goal else 'Shall we go on with the booking?' if call.after.asked else prompt() }}
  offer_more(a): >
    {{ 'Would you like to hear more?' if a == call.main and call.after.next_row < a.rows | length and call.fired[-1] not in ('offer_booking', 'side_question') else '' }}
  go_on: "{{ ask_flight_id() if call.agreed and call.after.listed[1:] and not call.after.expected and not call.before.asked else prompt() }}"
  ask_for_booking: >
    {{ verdict() }}
    {% if call.after.expected == 'name' and call.main and call.main.rows and not call.before.topic.second and (call.before.expected != 'name' or call.after.topic != call.before.topic) and call.heard.get('change') != 'name' %}
    {% set row = call.main.rows[0] %}{{ flight_name(row) }}, leaving at {{ clock(row.departure_time) }}.
    {% elif call.heard.get('change') != 'name' and call.decision == 'mention' and call.answers and not call.main.has('flight_id') %}{{ requests() }}.{% endif %}
    {{ directed_prompt(2 if call.heard.get('change') == 'name' else call.after.failures + 1) }}
  read_back_booking: >
    {{ verdict() }} {% set order = call.after.offer %}{{ 'The fare has changed since I read it.' if call.lapsed and call.agreed else '' }}
    That's {{ summary(order) }} The name is {{ spelled(order.holder) }}.
    {{ "This trip's fare differs from the one I gave before." if call.plan.requoted else '' }} The total is {{ dollars(order.price) }}.
    {{ "That's more than the price you asked for." if call.plan.over_limit else '' }}
    {{ beside_others(order) }} Shall I book it?
  obstacle_booking: >
    {% set reason = call.plan.obstacle.reason %}
    {% if reason == 'quantity' %}Sorry, I can book for one to {{ call.plan.most }} people.
    {% elif reason == 'past' %}Sorry, {{ 'that day has passed' if 'date' in call.after.expected else 'that flight has already left' }}.
    {% elif reason == 'too_far' %}Sorry, I can only book up to a year ahead.
    {% elif reason == 'order' %}Sorry, that would be before you get there.
    {% else %}Sorry, I have no such fare on that flight for those dates.{% endif %} {{ question(call.after.expected) }}
  one_trip_at_a_time: Sorry, I can only take one trip at a time, with one flight or two in a row. Which flight shall we start with?
  no_seats: "Sorry, there aren't enough seats left{{ '. ' ~ as_it_stands('') if as_it_stands('') | trim else ', so nothing is booked.' }} {{ answer() }}"

  shown_clock(time): "{{ '%d:%02d %s' % ((time // 100 - 1) % 12 + 1, time % 100, 'AM' if time % 2400 < 1200 else 'PM') }}"
  shown_price(amount): "{{ '$%.0f' % amount if amount and amount % 1 == 0 else '$%.2f' % amount if amount else '' }}"

# The result as the web page and the terminal show it.
tables:
  flights:
    Flight: "{{ name('airline', row.airline_code) }} {{ row.flight_number or row.airline_flight | replace(row.airline_code, '') | replace('/', ', ') }}"
    From: "{{ row.from_airport }}"
    To: "{{ row.to_airport }}"
    Leaves: "{{ shown_clock(row.departure_time) }}"
    Arrives: "{{ shown_clock(row.arrival_time) }}"
    Stops: "{{ row.stops or 'Nonstop' }}"
    Days: "{{ row.flight_days | title }}"
    Fare: "{{ shown_price(row.price) ~ ' ' ~ fare_terms(row) if row.get('price') else '' }}"
  fares:
    From: "{{ row.from_airport }}"
    To: "{{ row.to_airport }}"
    Class: "{{ row.class_type | title }} ({{ row.fare_basis_code }})"
    Airline: "{{ name('airline', row.fare_airline) if row.fare_airline else 'Any' }}"
    One way: "{{ shown_price(row.one_direction_cost) if row.round_trip_required == 'NO' else '' }}"
    Round trip: "{{ shown_price(row.round_trip_cost) }}"
    Restriction: "{{ row.restriction_code or '' }}"
  airlines:
    Code: "{{ row.airline_code }}"
    Airline: "{{ row.airline_name | title }}"
  aircraft:
    Code: "{{ row.aircraft_code }}"
    Aircraft: "{{ name('aircraft_model', row.aircraft_code) }}"
    Seats: "{{ row.capacity or '' }}"
  airports:
    Code: "{{ row.airport_code }}"
    Airport: "{{ name('airport', row.airport_code) }}"
    Location: "{{ row.airport_location | title }}"
  ground:
    City: "{{ name('city', row.city_name) }}"
    Airport: "{{ row.airport_code }}"
    Transport: "{{ name('transport', row.transport_type) | capitalize }}"
    Fare: "{{ shown_price(row.ground_fare) }}"
