# What each kind of request needs, and the rules that only flights need. The others are the common ones.

subject: [origin, destination]
identity: flight_id
beside_identity: [passengers, cabin, fare_code, trip, name, code, also, returning]
passing: [count, tally, codes, also, top]
numbered_by: [airline_flight, departure_time]

second_item:
  slots: {return_date: date, return_time: depart_time, return_arrive_time: arrive_time, return_from: origin, return_to: destination,
          return_flight: flight_id, return_airline: airline, returning: returning}
  swap: [origin, destination]
  keep: [airline, routing, stops, cabin, trip, order, top, price, fare_code, count, also]

timetable:
  date: date
  times: {depart_time: departure_time, arrive_time: arrival_time}
  nights: {depart_time: date, arrive_time: arrive_date}
  not_before: not_before
  next: upcoming
  zones: {lookup: time_zones, slot: origin, column: from_airport}

keypad: {origin: any, destination: any, city: any, date: 4, return_date: 4, depart_time: 4, return_time: 4}

tasks:
  request(flight): &flights
    needs: [origin, destination]
    enough: [flight_number, connection, flight_id, either_end, count]
    narrow:
      depart_time: {column: departure_time, step: 200}
      airline: {column: airline_code}
    relax: &relax [depart_time, arrive_time, price, duration, layover, meal, aircraft, manufacturer, build, via, routing, stops, schedule,
                   airline, cabin, fare_code, restriction, trip, connection, next_number, flight_number, arrive_date, date]
  request(flight_time): *flights
  request(flight_number): *flights
  request(duration): *flights
  request(days): &summed_up {needs: [origin, destination], enough: [flight_number, flight_id], page: 100000}
  request(stops): *summed_up
  request(fare):
    needs: [origin, destination]
    enough: [flight_number, flight_id, either_end, count, order]
    relax: *relax
    both_items: {trip: round_trip}
  request(airline): {page: 8}
  request(aircraft): {passing: [aircraft, manufacturer, build, seats], page: 5}
  request(capacity): {passing: [aircraft, manufacturer, build, seats]}
  request(meal): {passing: [meal], page: 100000}
  request(class): {passing: [fare_code], page: 8}
  request(restriction): {passing: [restriction], page: 2}

  request(ground_service): &in_town
    aside: true
    needs: [city]
    enough: [airport]
    borrow: {city: [city, destination]}
    page: 100
  request(ground_fare): *in_town
  request(distance): {<<: *in_town, page: 4}
  request(airport): {aside: true, page: 6}
  request(city): {aside: true, page: 8}
  explain(code): {aside: true}

rules:
  - {name: other_days, before: beyond, when: "call.frames[0].intent == 'request(days)' and call.fills | selectattr('slot', 'eq', 'order') | list", do: [open_compared]}
  - {name: no_seats, when: call.outcome and call.outcome.result == 'sold_out' and not call.collecting, do: [unchoose, read], act: reject}

  # A new question or another booking is no change to this one: that takes a word such as "instead", or a bare value.
  - name: wants_change
    before: too_late_to_change
    when: >
      not call.collecting and call.can_change_booking and call.decision != 'ask_again' and not call.before.pending and call.heard.get('goal', 'book') == 'book'
      and 'beyond' not in call.heard and 'about_row' not in call.heard and 'widen' not in call.heard
      and call.frames[0].intent in (none, 'request(flight)') and not call.fills | selectattr('slot', 'eq', 'code') | list
      and (['change', 'shift', 'adding', 'move'] | select('in', call.heard) | list
           or (call.problems or call.fills | rejectattr('slot', 'eq', 'flight_id') | list)
              and (call.amends or not call.fills | selectattr('slot', 'in', ['origin', 'destination']) | rejectattr('value', 'in', call.booking.details.slots.values() | list) | list
                   and ('amend' in call.heard or not (call.frames[0].intent or call.leftovers or call.heard.get('goal')))))
  - name: booked_before
    before: beyond_offer
    when: call.standing and not call.can_change_booking and 'move' not in call.heard and not call.before.topic.goal and call.amends and call.gave_values and call.before.asked == 'anything_else' and not call.before.topic.fills | selectattr('slot', 'eq', 'origin') | list
    do: [wait]
    act: reject

  - {name: not_ours, before: confirmed, when: "call.heard.get('beyond') in ('not_a_flight', 'between_cities') and call.decision != 'ask_again'", do: [fail, wait], act: reject, say: beyond}

  - name: earlier_booking
    before: take_goal
    when: call.heard.get('change') == 'flight_id' and not call.before.topic.task and not call.before.topic.goal and not call.gave_values
    do: [seek_move]

  # A request has two legs at most, and a booking is of one request.
  - name: one_trip_at_a_time
    before: take_goal
    when: >
      call.decision != 'ask_again' and (call.heard.get('beyond') == 'third_flight' or call.fills | selectattr('slot', 'eq', 'return_to') | rejectattr('negated') | list | length > 1
      or call.heard.get('goal', call.topic.goal) == 'book' and call.fills | selectattr('slot', 'eq', 'destination') | list | length > 1
         and call.answers | rejectattr('second') | selectattr('query.lookup', 'eq', 'flights') | list | length > 1)
    do: [fail, wait]
    act: reject

  # "Is it on Delta?" asks about the flight, and changes no search.
  - name: check_row
    before: take_goal
    when: >
      call.sure and not call.leftovers and not call.problems and not call.before.pending
      and (call.heard.get('about_row') and call.frames[0].intent in (none, 'request(flight)', 'request(stops)')
           or 'pick' in call.heard and call.frames[0].intent == 'request(stops)')
    do: [check_row]

  - name: take_offered
    before: to_form
    when: >
      call.before.listed | length == 1 and call.before.asked != 'anything_else' and not call.before.pending and 'pick' not in call.heard
      and (call.heard.get('goal') == 'book' or (call.heard.get('answer') == 'yes' or call.command == 'thanks') and call.before.expected == 'flight_id'
           or call.agreed and not call.has_more and call.topic.task == 'request(flight)')
      and call.topic.task == 'request(flight)' and call.heard.get('answer') != 'no'
    do: [pick_offered]
  - name: declined
    before: to_form
    when: call.before.expected == 'flight_id' and call.heard.get('answer') == 'no' and not call.requested and not call.leftovers and not call.heard.get('change')
  - {name: read_others, before: to_form, when: "'declined' in call.fired and call.has_more", do: [read_on], act: answer, say: answer, expect: flight_id, rows: true}
  - {name: no_others, before: to_form, when: "'declined' in call.fired", do: [fail], act: ask, say: what_to_change}

  # Hard to hear. A question that only narrows is let go, and a first request is taken in steps.
  - name: let_go
    before: to_form
    when: >
      call.before.expected in ('airline', 'depart_time', 'return_time') and call.before.listed and call.before.failures
      and not call.before.pending and (call.decision == 'ask_again' or not call.requested and not call.heard)
    do: [leave_open]
  - name: step_by_step
    before: spell_name
    when: >
      not call.before.topic.task and call.decision == 'ask_again' and not call.before.pending
      and call.fills | selectattr('slot', 'in', ['origin', 'destination']) | list
    do: [fail]
    act: reject
    say: not_understood
    expect: destination

  # Another request ends the search for a booking. For a move, other values are the changes.
  - name: claim
    before: claiming
    when: >
      not call.collecting and not call.heard.get('goal') and 'move' not in call.heard and call.fills | rejectattr('slot', 'in', ['code', 'name']) | list
      and (call.topic.goal in ('find', 'cancel') or call.topic.goal == 'move' and call.frames[0].intent)
    do: [drop_goal]

  # Making one. A side question is answered as usual, and the booking waits.
  - name: no_booking_to_change
    before: advance
    when: call.heard.get('change') == 'name' and not call.topic.goal and not call.requested
    do: [fail, wait]
    act: reject
    say: not_understood
  - name: count_aside
    before: advance
    when: call.topic.goal == 'book' and call.requested and call.main and call.main.query.counts
    do: [wait]
    act: answer
    rows: true
  - {name: choose_flight, before: ask_for, when: "'advance' in call.fired and call.plan.lacks == 'flight_id'", do: [read], act: answer, say: answer, expect: flight_id, rows: true}

  # "What's for breakfast" has a meal in it, and is still no question about flights.
  - name: no_request
    before: confirm
    when: >
      not call.before.topic.task and not call.topic.goal and call.gave_values and not call.frames[0].intent and not call.before.pending
      and not call.fills | selectattr('slot', 'in', ['origin', 'destination', 'either_end', 'airline', 'flight_number', 'trip']) | list
      and (call.leftovers or not call.fills | selectattr('slot', 'in', ['date', 'return_date']) | list)
    do: [fail]
    act: reject

  - {name: more_flights, before: more, when: call.before.topic.goal == 'book' and call.has_more and call.main.query.lookup == 'flights' and not call.requested
       and (call.command == 'more' or call.agreed and call.before.next_row), do: [read_on], act: answer, say: answer, expect: flight_id, rows: true}
  # It changes nothing, so the booking's own question is still the open one.
  - name: side_question
    before: answer
    when: >
      call.before.topic.goal == 'book' and call.before.expected and call.topic.task != 'request(flight)'
      and call.before.topic.task == 'request(flight)' and not call.fills | selectattr('slot', 'eq', call.before.expected) | rejectattr('slot', 'eq', 'flight_id') | list
    act: answer
    say: offer_booking
    rows: true
  - name: offer_booking
    before: answer
    when: >
      call.topic.goal == 'book' and call.topic.task != 'request(flight)'
      or call.topic.task == 'request(flight)' and call.main and call.main.has('flight_id') and call.main.rows
    do: [accept, read]
    act: answer
    asks: book
    rows: true
