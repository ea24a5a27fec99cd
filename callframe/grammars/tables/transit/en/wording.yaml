# What a transit line says. `words.feed` is derived from the feed.

words:
  vehicle: {bus: bus, train: train, tram: tram, metro: train, ferry: ferry, lift: car}
  vehicles: {bus: buses, train: trains, tram: trams, metro: trains, ferry: ferries, lift: cars}
  heading: {north: northbound, south: southbound, east: eastbound, west: westbound, inbound: inbound, outbound: outbound}
  currency: {USD: dollar, CAD: dollar, AUD: dollar, NZD: dollar, GBP: pound, EUR: euro}
  sign: {dollar: $, pound: £, euro: €}
  coin: {dollar: cent, pound: penny, euro: cent}
  coins: {dollar: cents, pound: pence, euro: cents}

phrases:
  greeting: "{{ words.feed.title }}. Where are you leaving from, and where are you going?"
  scope: I can tell you when the next, first or last {{ words.vehicle[words.feed.mode] }} leaves a stop, which routes go there, and how often, how long and how much.
  examples: "For example, say: when is the next {{ words.vehicle[words.feed.mode] }} from {{ words.feed.origin }}?"

  # Questions.
  ask_origin: Which stop are you leaving from?
  ask_destination: Which stop are you going to?
  ask_route: Which route?
  ask_leave: What time would you like to leave?
  ask_arrive: What time do you need to arrive?
  direct_origin: Say the two streets at your stop, a landmark, or the stop's number.
  direct_destination: Say the two streets where you are going, a landmark, or the stop's number.
  keys_origin: Key in the number of your stop, and then the hash key.
  keys_destination: Key in the number of the stop that you are going to, and then the hash key.
  keyed_origin(keys): "{{ 'stop number' if keys[1:] else 'option' }} {{ keys }}"
  keyed_destination(keys): "{{ keyed_origin(keys) }}"
  keys_alone(keys): next departure from stop number {{ keys }}
  which_stop: >
    {% set end = call.main.unclear %}{% if end.places | length > end.choices | length %}
    {{ end.places | length }} stops fit {{ end_name(end) }}, such as {{ one_choice(end.choices[0]) }}. What is the cross street{{ ' where you are going' if end.slot == 'destination' else '' }}, or the stop's number?
    {% else %}{{ 'Are you leaving from' if end.slot == 'origin' else 'Are you going to' }}
    {% for choice in end.choices %}{{ '' if loop.first else '; or ' }}{{ one_choice(choice) }}{% endfor %}?{% endif %}
  one_choice(choice): >
    {{ choice.name }} {% if choice.description %}({{ choice.description }}){% elif choice.routes %}on {{ listing(choice.routes[:2] | map(attribute='said') | list) }}
    {% elif choice.near %}near {{ choice.near.place_name }}{% elif choice.is_numbered %}at stop {{ digits(choice.stop.code) }}{% endif %}
  no_such_stop: >
    {% set end = call.main.unclear %}Sorry, I can't find {{ 'a stop at' if end.fills[1:] else '' }} {{ end_name(end) }}. {{ directed_prompt(call.after.failures + 1) }}
  no_such_route: Sorry, I don't know route {{ call.main.unknown_route.value }}. {{ prompt() }}
  which_way: Where are you going? Name a stop, and I will find the right side of the street.
  same_place: That is where you are leaving from. {{ ask_destination() }}

  # The request.
  digits(code): "{{ either(code | string | join(' '), code) }}"
  value_of(fill): >
    {% if fill.slot in ('origin', 'destination') %}{{ fill.value if fill.kind in ('stop_name', 'unknown') else 'that stop' if fill.kind == 'chosen_stop' else 'stop ' ~ digits(fill.value) }}
    {% elif fill.slot == 'route' %}{{ 'route' if fill.kind == 'number' else '' }} {{ fill.value }}{% elif fill.slot == 'heading' %}{{ words.heading[fill.value] }}
    {% elif fill.slot == 'several' %}{{ counted(fill.value | int, 'departure') }}{% elif fill.slot == 'arrival' %}its arrival{% elif fill.slot == 'status' %}any delays{% elif fill.slot == 'order' %}the {{ fill.value }} one{% elif fill.slot == 'mode' %}by {{ words.vehicle[fill.value] }}{% endif %}
  one_value(fill): >
    {{ 'not' if fill.negated else '' }} {{ {'origin': 'from', 'destination': 'to', 'arrive': 'arriving'}.get(fill.slot, '') }}
    {% if fill.value == 'any' %}any {{ fill.slot }}{% elif fill.kind == 'date' %}{{ one_day(fill.value) }}
    {% elif fill.kind == 'time' %}{{ times([fill]) }}{% else %}{{ value_of(fill) }}{% endif %}
  is_said(fills, reply): "yes"  # every reply names all that it rests on
  end_name(end): "{{ end.name or names(end.fills) }}"
  ends(a): >
    {{ ('to ' if a.is_arrival else 'from ') ~ end_name(a.origin) if a.origin.fills else '' }} {{ 'to ' ~ end_name(a.destination) if a.destination.fills else '' }}
  on_routes(a): >
    {{ 'on ' ~ listing(a.routes | map(attribute='said') | list, 'or') if a.routes else '' }}
    {{ 'other than ' ~ names(a.given('route', true)) if a.given('route', true) else '' }}
  way(a): "{{ names(a.given('heading')) if not a.destination.fills else '' }}"
  at_times(a): >
    {{ bounded(a, 'leave', 'from') }} {{ 'arriving ' ~ bounded(a, 'arrive', 'by') if a.has('arrive') else '' }}
  bounded(a, slot, word): >
    {% for fill in a.given(slot) %}{% for part in fill.value.said %}{% if 'period' in part %}{{ words.period.get(part.period) or 'in the ' ~ part.period.replace('_', ' ') }}
    {% else %}{{ word if part.relation in ('at', 'around') else part.relation }} {{ as_taken(a, part.clock) }}
    {{ 'and ' ~ as_taken(a, part.until) if 'until' in part else '' }}{% endif %} {% endfor %}{% endfor %}
  as_taken(a, time): "{{ clock((time + 1200) % 2400 if time in a.when.turned else time) }}"
  on_day(day): >
    {{ {0: 'today', 1: 'tomorrow', -1: 'yesterday'}.get((day - call.today).days) or 'on ' ~ one_day({'date': day.isoformat(), 'weekday': day.isoweekday()}) }}
  in_full(day): "{{ words.month[day.month] }} {{ ordinal(day.day) }}, {{ day.year }}"
  request(a): >
    {% set kind, order = a.query.lookup, a.given('order') %}
    {{ {'duration': 'the travel time', 'routes': 'the routes', 'stops': 'the stops', 'code': 'the stop number', 'frequency': 'how often ' ~ words.vehicles[a.mode] ~ ' run', 'fare': 'the fare'}.get(kind)
       or 'the ' ~ (order[0].value if order else '' if a.has('leave') or a.has('arrive') else 'next') ~ ' ' ~ way(a) ~ ' '
       ~ (counted(a.others_wanted + 1, '', words.vehicles[a.mode]) if a.others_wanted else words.vehicle[a.mode]) }}
    {{ on_routes(a) }} {{ ends(a) }} {{ on_day(a.when.day) if a.when.is_named else '' }} {{ at_times(a) }}

  # A journey.
  at(moment, about=false): at {{ 'about' if about else '' }} {{ clock(moment.hour * 100 + moment.minute) }}
  leaving_day(a, leg): >
    {% set day = leg.leaves_at.date() %}{% if day == a.now.date() %}{{ 'today' if a.when.is_named else '' }}
    {% elif (day - a.now.date()).days == 1 and leg.leaves_at.hour < 4 and (a.now.hour >= 12 or leg.day < day) %}tonight{% else %}{{ on_day(day) }}{% endif %}
  service(leg): "{{ leg.route.said }} {{ 'toward ' ~ leg.toward if leg.toward and leg.start != leg.end else '' }}"
  goes(a, journey, where=true): >
    {% set gone = a.has_left(journey) %}{{ ('got' if gone else 'gets') ~ (' to' if where else ' in') if a.is_arrival else 'left' if gone else 'leaves' }}
  journey_told(a, journey): >
    {% set leg, last, wait = journey.legs[0], journey.legs[-1], a.minutes_until(journey) %}
    {{ goes(a, journey) }} {{ leg.origin.said }} {{ at(leg.leaves_at, leg.leaves_about) }} {{ leaving_day(a, leg) }}
    {% if 0 < wait < 30 %}, in {{ counted(wait, 'minute') }}{{ ',' if a.destination.stops else '' }}{% endif %}
    {% if a.destination.stops %}and {{ 'got' if leg.arrives_at < a.now else 'gets' }} to {{ leg.destination.said }} {{ at(leg.arrives_at, leg.arrives_about) }}{% endif %}.
    {% if journey.legs[1:] %}{% if journey.stays_aboard %}Stay on board. It goes on as{% elif last.origin.said != leg.destination.said %}Walk to {{ last.origin.said }}, and change to
    {% else %}Change there to{% endif %} {{ service(last) }}, which leaves {{ at(last.leaves_at, last.leaves_about) }}
    and gets to {{ last.destination.said }} {{ at(last.arrives_at, last.arrives_about) }}.{% endif %}
    {% for one in journey.legs if one.on_request %}{% if loop.first %}You must book {{ one.route.said }} by phone{{ ', on ' ~ phone_of(one.route.agency) if one.route.agency.phone else '' }}.{% endif %}{% endfor %}
  phone_of(agency): "{{ either(agency.phone | select('in', '0123456789') | join(' '), agency.phone) }}"
  live_note(a): >
    {% if a.news.is_expected and not a.is_outside %}{% set legs = a.journey.legs if a.journey else [] %}{% set live = legs | selectattr('is_live') | list %}
    {% if a.news.is_down and not live %}Live times are not available right now, so that is the scheduled {{ 'time' if legs else 'service' }}.
    {% elif legs and not live %}{{ 'Those are scheduled times' if a.destination.stops else 'That is the scheduled time' }}.
    {% elif legs[1:] %}{% for leg in legs %}The time for {{ leg.route.said }} is {{ 'live: it is ' ~ lateness(leg) if leg.is_live else 'scheduled' }}. {% endfor %}
    {% elif legs %}That is a live time: it is {{ lateness(legs[0]) }}.{% endif %}
    {% for leg in a.news.lost %}The {{ at(leg.leaves_at)[3:] }} on {{ leg.route.said }} {{ 'will not stop at ' ~ leg.skipped.said if leg.skipped else 'is cancelled' }}. {% endfor %}
    {% for text in a.news.alerts if not a.has('_step') or text not in call.before.last_reply %}Service alert: {{ text }}{{ '' if text[-1] in '.!?' else '.' }} {% endfor %}
    {% elif a.has('status') and not a.is_outside %}That is by the timetable. I have no news of delays or cancellations.{% endif %}
  lateness(leg): "{{ 'an extra trip' if leg.pattern.extra and not leg.delay else 'running ' ~ length_of_time(leg.delay | abs) ~ (' late' if leg.delay > 0 else ' early') if leg.delay else 'on time' }}"
  answer_departure(a): >
    {% if a.journey %}{% set leg, step = a.journey.legs[0], a.given('_step') %}{% set vehicle = way(a) ~ ' ' ~ words.vehicle[leg.route.mode] %}
    {% if not step %}{{ walks(a) }}{% endif %}
    {% if a.journey.legs[1:] and not step and not a.journey.stays_aboard %}You will need to change.{% endif %}
    {% if step %}The one {{ 'after' if step[0].value.later else 'before' }} that
    {% elif a.when.latest %}The {{ 'last' if a.has('order', 'last') else 'latest' }} {{ vehicle }}
    {% elif a.has('order', 'first') or a.has('leave') or a.has('arrive') or a.when.of_service %}The first {{ vehicle }}{% else %}The next {{ vehicle }}{% endif %}
    {{ at_times(a) if not a.has('order', 'last') or not a.when.of_service else '' }} is {{ service(leg) }}. It {{ journey_told(a, a.journey) }} {{ live_note(a) }} {{ others_told(a) }}
    {% if a.across_night %}{% set other = a.across_night.legs[0] %}
    {{ 'After midnight, the last of the night' if a.when.latest else 'The first of the morning' }} {{ goes(a, a.across_night, false) }} {{ at(other.leaves_at, other.leaves_about) }}.
    {% elif a.has_left(a.journey) and not step and a.when.day == a.now.date() %}{{ next_instead(a) }}{% endif %}
    {% else %}{{ none_found(a) }} {{ live_note(a) }}{% endif %}
  others_told(a): >
    {% for one in a.others %}{% set leg = one.legs[0] %}{% set previous = (loop.previtem if not loop.first else a.journey).legs[0] %}
    {{ 'Before that,' if a.when.latest else 'Then' }} {{ 'another' if service(leg) == service(previous) else service(leg) }} {{ goes(a, one, leg.origin != a.journey.legs[0].origin) }}
    {{ leg.origin.said if leg.origin != a.journey.legs[0].origin else '' }} {{ at(leg.leaves_at, leg.leaves_about) }}
    {{ leaving_day(a, leg) if leg.leaves_at.date() != a.journey.legs[0].leaves_at.date() else '' }}{{ ', with a change' if one.legs[1:] and not one.stays_aboard else '' }}
    {{ (', by live times' if leg.is_live else ', by the timetable') if a.news.is_expected else '' }}. {% endfor %}
    {% if a.others | length < a.others_wanted %}There are no others {{ at_times(a) }} that day.{% endif %}
  walks(a): >
    {% if a.journey.legs[0].origin.number not in a.origin.sides %}Nothing goes there from {{ end_name(a.origin) }}, but there is a stop nearby.
    {% elif a.destination.stops and a.journey.legs[-1].destination.number not in a.destination.sides %}The nearest that you can get to {{ end_name(a.destination) }} is a short walk away.{% endif %}
  next_instead(a): >
    {% if a.instead %}{% set leg = a.instead.legs[0] %}The next {{ goes(a, a.instead, false) }} {{ at(leg.leaves_at, leg.leaves_about) }}
    {{ on_day(leg.leaves_at.date()) }}{{ ', with a change' if a.instead.legs[1:] else '' }}.{% endif %}
  none_found(a): >
    {% if a.is_outside %}{{ outside(a) }}
    {% elif a.origin.stops and not a.is_connected %}
      {% if a.destination.stops %}I can't find a way {{ ends(a) }} {{ on_routes(a) }} with at most one change.
      {% else %}No {{ way(a) }} {{ words.vehicles[a.mode] }} {{ on_routes(a) }} {{ 'drop off' if a.is_arrival else 'pick up' }} at {{ end_name(a.origin) }}.{% endif %}
    {% elif a.has('_step') %}I can't find one {{ 'after' if a.given('_step')[0].value.later else 'before' }} that.
    {% elif a.when.day < a.now.date() and a.when.start > a.now.timestamp() - 60 %}There are no more {{ words.vehicles[a.mode] }} {{ on_routes(a) }} {{ ends(a) }} tonight. {{ next_instead(a) }}
    {% else %}There are no {{ 'more' if a.when.day == a.now.date() and a.ran_earlier else '' }} {{ way(a) }} {{ words.vehicles[a.mode] }} {{ on_routes(a) }} {{ ends(a) }}
    {{ 'in the next week' if a.when.is_open else on_day(a.when.day) }} {{ at_times(a) }}. {{ next_instead(a) if a.origin.stops else '' }}{% endif %}
  outside(a): >
    {% set first, last = a.period %}Sorry, I have no timetable {{ 'for that journey' if a.period != a.feed_period else '' }}
    {% if a.when.day < first %}for {{ in_full(a.when.day) }}. That is outside the dates that I have, which start on {{ in_full(first) }}.
    {% elif a.when.day > last %}for {{ in_full(a.when.day) }}. That is outside the dates that I have, which end on {{ in_full(last) }}.
    {% else %}after {{ in_full(last) }}, and nothing more leaves before then.{% endif %}

  # Other questions.
  answer_duration(a): >
    {% if a.journey %}{% set leg, last = a.journey.legs[0], a.journey.legs[-1] %}
    {{ walks(a) }} It takes {{ 'about' if leg.leaves_about or last.arrives_about else '' }} {{ length_of_time(a.journey.minutes) }}{{ ', with one change' if a.journey.legs[1:] else '' }}.
    {{ leg.route.said }} {{ journey_told(a, a.journey) }} {{ live_note(a) }}{% else %}{{ none_found(a) }}{% endif %}
  answer_routes(a): >
    {% set routes = some_of(a.serving | map(attribute='said') | unique | list, 12) %}{% set several = a.serving[1:] %}
    {% if a.serving %}{% if a.origin.stops and a.destination.stops %}{{ routes }} {{ 'go' if several else 'goes' }} {{ ends(a) }}
    {% elif a.origin.stops or a.destination.stops %}{{ end_name(a.origin if a.origin.stops else a.destination) }} is served by {{ routes }}
    {% else %}There {{ 'are' if several else 'is' }} {{ routes }}{% endif %} {{ on_day(a.when.day) if a.when.is_named else '' }} {{ at_times(a) }}.
    {% elif a.journey and a.destination.stops %}{{ answer_departure(a) }}
    {% elif a.routes and not a.when.is_named and not a.is_outside and not (a.origin.stops and a.destination.stops) %}
    {{ end_name(a.origin if a.origin.stops else a.destination) }} is not {{ on_routes(a) }}.{% else %}{{ none_found(a) }}{% endif %}
  answer_stops(a): >
    {% if a.stops %}{{ '' if a.destination.stops or a.stops[0].place == a.stops[-1].place else 'In one direction,' }}
    {{ listing(a.routes | map(attribute='said') | list, 'or') or 'the ' ~ words.vehicle[a.mode] }} usually goes from {{ a.stops[0].place_name }}
    {% if a.on_the_way %}, by way of {{ a.on_the_way | map(attribute='place_name') | unique | join('; ') }},{% endif %}
    {{ 'and back' if a.stops[0].place == a.stops[-1].place else 'to ' ~ a.stops[-1].place_name }}. That is {{ counted(a.stops | length, 'stop') }}.
    {% else %}{{ none_found(a) }}{% endif %}
  answer_code(a): >
    {% for stop in a.stops[:6] %}{{ stop.said }}{{ ', toward ' ~ a.toward(stop) ~ ',' if a.stops[1:] and a.toward(stop) else '' }} is stop {{ digits(stop.code) }}. {% else %}Sorry, I have no number for that stop.{% endfor %}
    {{ 'It has ' ~ counted(a.stops | length, 'number') ~ ' in all.' if a.stops[6:] else '' }}
  answer_frequency(a): >
    {% for one in a.services %}{{ on_day(one.first.day) ~ ',' if loop.first else '' }} {{ service(one.first) }} leaves {{ one.first.origin.said }}
    {{ 'for ' ~ one.first.destination.said if a.destination.stops else '' }}
    {% if one.departures == 1 %}once, {{ at(one.first.leaves_at) }}{% elif one.departures == 2 %}twice, {{ at(one.first.leaves_at) }} and {{ at(one.last.leaves_at) }}
    {% else %}{{ 'about' if one.least != one.most else '' }} every {{ 'hour' if one.usual == 60 else length_of_time(one.usual) }},
    {% for first, last in one.spells %}{{ '' if loop.first else ' and' }}
    {{ at(first.leaves_at) if first is sameas last else 'from ' ~ at(first.leaves_at)[3:] ~ ' to ' ~ at(last.leaves_at)[3:] }}{% endfor %}
    {% if one.most - one.least > 5 %}, with gaps from {{ length_of_time(one.least) }} to {{ length_of_time(one.most) }}{% endif %}{% endif %}.
    {% else %}{{ answer_departure(a) }}{% endfor %}
  amount(value, code): >
    {% set unit, cents = words.currency.get(code), (value * 100) | round | int %}{% if unit %}{% set said %}{{ counted(cents // 100, unit) if cents >= 100 or not cents else '' }}
    {{ 'and' if cents > 100 and cents % 100 else '' }} {{ counted(cents % 100, words.coin[unit], words.coins[unit]) if cents % 100 else '' }}{% endset %}
    {{ either(said, money(value, words.sign[unit]) ~ ' ') }}{% else %}{{ money(value, '') }} {{ code }}{% endif %}
  answer_fare(a): >
    {% if a.price %}{% set price = a.price %}The fare {{ on_routes(a) }} {{ ends(a) }}
    {{ 'on ' ~ listing(a.journey.legs | map(attribute='route.said') | unique | list) if a.journey and a.destination.stops and not a.routes else '' }} is
    {% if not price.most %}free{% elif price.least == price.most %}{{ amount(price.least, price.currency) }}
    {% else %}between {{ amount(price.least, price.currency) }} and {{ amount(price.most, price.currency) }}, depending on the ticket{% endif %}.
    {% elif a.origin.stops and a.destination.stops and not a.is_connected %}{{ none_found(a) }}
    {% else %}Sorry, I have no fare {{ on_routes(a) }} {{ ends(a) }} in my timetable.
    {{ 'You can ask on ' ~ phone_of(a.agency) ~ '.' if a.agency.phone else '' }}{% endif %}

tables:
  departure: &journey
    Route: "{{ row.route_short_name or row.route_long_name }}"
    From: "{{ row.get('stop_name', '') }}"
    Date: "{{ row.get('date', '') }}"
    Leaves: "{{ row.get('departure_time', '')[:5] }}"
    To: "{{ row.get('to_stop_name') or row.get('trip_headsign', '') }}"
    Arrives: "{{ row.get('arrival_time', '')[:5] }}"
    Minutes apart: "{{ row.get('headway_minutes') or '' }}"
  duration: *journey
  routes: *journey
  frequency: *journey
  stops: &stops
    Stop: "{{ row.stop_name }}"
    Number: "{{ row.stop_code }}"
  code: *stops
