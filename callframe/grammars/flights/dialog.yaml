# What each kind of request needs, and the rules of booking. The other rules are the common ones.

subject: [origin, destination]
identity: flight_id
beside_identity: [passengers, cabin, fare_code, trip, name, code, also, returning]
passing: [count, tally, codes, also, top]
numbered_by: [airline_flight, departure_time]

second_leg:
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

keypad: {origin: any, destination: any, city: any, date: 4, return_date: 4, depart_time: 4, return_time: 4, code: 6, name: any}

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
    both_legs: {trip: round_trip}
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

booking:
  task: request(flight)
  holder: name
  reference: code
  quantity: passengers
  defaults: {passengers: 1, cabin: ECONOMY}
  priced_by: [cabin, fare_code]
  limit: price
  one_leg: {trip: one_way}
  two_legs: {trip: round_trip}
  price: fare_to_book
  stock: seats_to_book

rules:
  # What the store said.
  - {name: booked, when: call.outcome and call.outcome.result == 'booked', do: [count_booking, forget, remember_booking], act: booked, asks: anything_else}
  - {name: sold_out, when: call.outcome and call.outcome.result == 'sold_out', do: [unchoose, read], act: reject}
  - {name: store_failed, when: call.outcome and call.outcome.result == 'failed', do: [fail, offer_again], act: reject, asks: again}
  - {name: store_unsure, when: call.outcome and call.outcome.result == 'unsure', do: [offer_again], act: reject, asks: again}
  - {name: cancelled, when: call.outcome and call.outcome.result == 'cancelled', do: [forget], act: cancelled, asks: anything_else}
  - {name: locked_out, when: call.outcome and call.outcome.result == 'locked', do: [forget], act: reject}
  - name: too_late
    when: >
      call.has_begun and call.booking.status == 'booked'
      and (call.outcome and call.outcome.result == 'found' and call.topic.goal == 'cancel' or call.lapsed and (call.topic.goal == 'cancel' or call.topic.replaces))
    do: [drop_goal]
    act: reject
    asks: anything_else
  - name: offer_cancel
    when: call.outcome and call.outcome.result == 'found' and call.topic.goal == 'cancel' and call.outcome.booking.status == 'booked'
    do: [offer_cancel]
    act: confirm
    asks: cancel
  - {name: found, when: call.outcome and call.outcome.result == 'found', do: [drop_goal, remember_booking], act: answer, asks: anything_else}
  - {name: last_miss, when: call.outcome and call.before.bookings_not_found >= 2, do: [count_miss, forget], act: reject, say: no_tries_left}
  - {name: not_found, when: call.outcome, do: [count_miss, unchoose, ask_lacking], act: reject}

  # A booking that was made stands, whatever is taken back, until it is cancelled or replaced.
  - {name: code_again, before: repeat, when: call.heard.get('command') == 'code_again' and call.sure and not call.gave_values, do: [wait], act: repeat}
  - name: give_up_booking
    before: go_back
    when: call.before.topic.goal == 'book' and call.command == 'never_mind' and call.before.last_turn == 'other'
    do: [drop_goal]
    act: ask
    say: abandon
    asks: anything_else
  - {name: nothing_more, before: go_back, when: call.command == 'never_mind' and call.before.asked == 'anything_else' and call.has_request, do: [wait], act: ask, say: as_it_was}
  - name: give_up_claim
    before: go_back
    when: call.before.topic.goal in ('find', 'cancel') and (call.command == 'never_mind' or call.goes_back and call.before.offer)
    do: [forget, remember_booking]
    act: ask
    say: kept
    asks: anything_else
  - {name: at_commit, before: nothing_yet, when: call.goes_back and call.booking and not call.has_request and call.topic.goal != 'book'}
  - {name: stays_cancelled, before: nothing_yet, when: "'at_commit' in call.fired and call.booking.status == 'cancelled'", act: ask}
  - {name: change_dropped, before: nothing_yet, when: "'at_commit' in call.fired and call.before.topic.goal == 'book'", do: [forget, remember_booking], act: ask, say: kept, asks: anything_else}
  - {name: booking_stands, before: nothing_yet, when: "'at_commit' in call.fired and not call.has_begun", do: [offer_cancel], act: confirm, asks: cancel}
  # A new question or another booking is no change to this one: that takes a word such as "instead", or a bare value.
  - name: wants_change
    before: correction
    when: >
      call.can_change_booking and call.decision != 'ask_again' and not call.before.pending and call.heard.get('goal', 'book') == 'book'
      and call.heard.get('beyond', 'change_booking') == 'change_booking' and 'about_row' not in call.heard and 'widen' not in call.heard
      and call.frames[0].intent in (none, 'request(flight)') and not call.fills | selectattr('slot', 'eq', 'code') | list
      and (['change', 'shift', 'adding', 'beyond'] | select('in', call.heard) | list
           or (call.problems or call.fills | rejectattr('slot', 'eq', 'flight_id') | list)
              and (call.amends or not call.fills | selectattr('slot', 'in', ['origin', 'destination']) | rejectattr('value', 'in', call.booking.details.slots.values() | list) | list
                   and ('amend' in call.heard or not (call.frames[0].intent or call.leftovers or call.heard.get('goal')))))
  - {name: too_late_to_change, before: correction, when: "'wants_change' in call.fired and call.has_begun", do: [drop_goal], act: reject, say: too_late, asks: anything_else}
  - {name: change_booked, before: correction, when: "'wants_change' in call.fired", do: [change_booking]}
  - {name: change_what, before: correction, when: "'wants_change' in call.fired and 'beyond' in call.heard", act: ask, say: prompt}
  - name: booked_before
    before: correction
    when: call.standing and not call.can_change_booking and not call.before.topic.goal and call.amends and call.gave_values and call.before.asked == 'anything_else' and not call.before.topic.fills | selectattr('slot', 'eq', 'origin') | list
    do: [wait]
    act: reject

  # Only a sure yes, with nothing beside it, books or cancels.
  - {name: withdraw_offer, before: hold_on, when: call.before.offer and call.command == 'hold_on', do: [be_patient], act: wait, say: hold_on}
  - {name: not_booked_yet, before: goodbye, when: call.before.offer and call.command == 'goodbye' and call.heard.get('answer') == 'yes', do: [fail, wait], act: confirm, say: yes_or_no}
  - {name: beyond_offer, before: correction, when: call.before.offer and call.heard.get('beyond') and call.decision != 'ask_again', do: [fail, wait], act: reject, say: beyond}
  - name: commit
    before: correction
    when: call.before.offer and call.agreed and call.sure and call.heard.get('goal', call.topic.goal) == call.topic.goal
    do: [commit]
    act: wait
  - name: kept
    before: correction
    when: call.before.offer and call.topic.goal != 'book' and call.heard.get('answer') == 'no' and not call.gave_values
    do: [drop_goal, remember_booking]
    act: ask
    asks: anything_else
  - name: abandon
    before: correction
    when: call.topic.goal == 'book' and call.sure and (call.heard.get('goal') == 'cancel' or call.heard.get('command') == 'abandon')
    do: [drop_goal]
    act: ask
    asks: anything_else
  - name: what_to_change
    before: correction
    when: call.before.offer and call.heard.get('answer') == 'no' and not call.gave_values and not call.heard.get('change')
    do: [fail]
    act: ask
  - name: yes_or_no
    before: correction
    when: >
      call.before.offer and not call.gave_values and not call.heard.get('change') and not call.bad_pick and not call.goes_back
      and call.frames[0].intent in (none, call.before.topic.task)
    do: [fail, wait]
    act: confirm
  - name: no_tries_left
    before: correction
    when: call.heard.get('goal') in ('find', 'cancel') and call.before.bookings_not_found >= 3
    do: [fail]
    act: reject

  - {name: not_ours, before: confirmed, when: "call.heard.get('beyond') in ('not_a_flight', 'between_cities') and call.decision != 'ask_again'", do: [fail, wait], act: reject, say: beyond}

  - name: earlier_booking
    before: beyond
    when: call.heard.get('change') == 'flight_id' and not call.before.topic.task and not call.before.topic.goal and not call.gave_values
    do: [wait]
    act: reject

  # A request has two legs at most, and a booking is of one request.
  - name: one_trip_at_a_time
    before: beyond
    when: >
      call.decision != 'ask_again' and (call.heard.get('beyond') == 'third_flight' or call.fills | selectattr('slot', 'eq', 'return_to') | rejectattr('negated') | list | length > 1
      or call.heard.get('goal', call.topic.goal) == 'book' and call.fills | selectattr('slot', 'eq', 'destination') | list | length > 1
         and call.answers | rejectattr('second') | selectattr('query.lookup', 'eq', 'flights') | list | length > 1)
    do: [fail, wait]
    act: reject

  # "Is it on Delta?" asks about the flight, and changes no search.
  - name: check_row
    before: beyond
    when: >
      call.sure and not call.leftovers and not call.problems and not call.before.pending
      and (call.heard.get('about_row') and call.frames[0].intent in (none, 'request(flight)', 'request(stops)')
           or 'pick' in call.heard and call.frames[0].intent == 'request(stops)')
    do: [check_row]

  - {name: take_goal, before: beyond, when: call.heard.get('goal') and call.decision != 'ask_again' or call.before.asked == 'book' and call.agreed, do: [take_goal]}
  - name: code_alone
    before: beyond
    when: call.topic.goal not in ('find', 'cancel') and call.decision != 'ask_again' and call.fills | selectattr('slot', 'eq', 'code') | list
    do: [seek_booking]
  - name: take_offered
    before: beyond
    when: >
      call.before.listed | length == 1 and call.before.asked != 'anything_else' and not call.before.pending and 'pick' not in call.heard
      and (call.heard.get('goal') == 'book' or (call.heard.get('answer') == 'yes' or call.command == 'thanks') and call.before.expected == 'flight_id'
           or call.agreed and not call.has_more and call.topic.task == 'request(flight)')
      and call.topic.task == 'request(flight)' and call.heard.get('answer') != 'no'
    do: [pick_offered]
  - name: declined
    before: beyond
    when: call.before.expected == 'flight_id' and call.heard.get('answer') == 'no' and not call.requested and not call.leftovers and not call.heard.get('change')
  - {name: read_others, before: beyond, when: "'declined' in call.fired and call.has_more", do: [read_on], act: answer, say: answer, expect: flight_id, rows: true}
  - {name: no_others, before: beyond, when: "'declined' in call.fired", do: [fail], act: ask, say: what_to_change}

  - {name: code_not_heard, before: card, when: call.event == 'card' and call.before.expected == 'code', do: [fail]}

  # Hard to hear. A name is spelled back, a question that only narrows is let go, and a first request is taken in steps.
  - name: check_name
    before: confirmed
    when: >
      call.topic.goal and call.before.expected == 'name' and call.guesses and call.reading.confidence < 0.9
      and not (call.heard.get('answer') and call.before.pending and not call.gave_values) and not (call.sure and call.fills | rejectattr('slot', 'eq', 'name') | list)
    do: [guess, hold]
    act: confirm
    say: confirm
  - name: let_go
    before: beyond
    when: >
      call.before.expected in ('airline', 'depart_time', 'return_time') and call.before.listed and call.before.failures
      and not call.before.pending and (call.decision == 'ask_again' or not call.requested and not call.heard)
    do: [leave_open]
  - {name: doubtful_day, before: nearest_value, when: call.problems and call.topic.goal, do: [accept, expect], act: reject, say: impossible_value}
  - {name: lost_change, before: misheard, when: call.before.offer and call.topic.goal == 'book' and call.decision == 'ask_again', do: [fail], act: reject, say: not_understood}
  - name: step_by_step
    before: misheard
    when: >
      not call.before.topic.task and call.decision == 'ask_again' and not call.before.pending
      and call.fills | selectattr('slot', 'in', ['origin', 'destination']) | list
    do: [fail]
    act: reject
    say: not_understood
    expect: destination
  - name: spell_name
    before: misheard
    when: call.topic.goal and not call.sure and call.before.expected == 'name' and not call.before.pending and not call.gave_values
    do: [fail, wait]
    act: ask

  # Finding or cancelling a booking.
  - {name: code_is_enough, before: confirm, when: "call.topic.goal in ('find', 'cancel') and call.reading.fills | selectattr('slot', 'in', ['code', 'goal']) | list and call.leftovers", do: [drop_leftovers]}
  - {name: claim, before: reopen, when: "call.topic.goal in ('find', 'cancel') and not call.heard.get('goal') and call.fills | rejectattr('slot', 'in', ['code', 'name']) | list", do: [drop_goal]}
  - name: ask_claim
    before: reopen
    when: call.topic.goal in ('find', 'cancel') and call.plan.claim_lacks and (call.gave_values or call.heard.get('goal'))
    do: [accept, ask_lacking]
    act: ask
    say: prompt
  - name: look_up_booking
    before: reopen
    when: call.topic.goal in ('find', 'cancel') and (call.gave_values or call.heard.get('goal'))
    do: [accept, look_up_booking]
    act: wait
    say: commit

  # Making one. A side question is answered as usual, and the booking waits.
  - {name: change_order, before: reopen, when: call.topic.goal == 'book' and call.heard.get('change') and not call.gave_values, do: [reopen]}
  - name: no_booking_to_change
    before: reopen
    when: call.heard.get('change') == 'name' and not call.topic.goal and not call.requested
    do: [fail, wait]
    act: reject
    say: not_understood
  - name: count_aside
    before: reopen
    when: call.topic.goal == 'book' and call.requested and call.main and call.main.query.counts
    do: [wait]
    act: answer
    rows: true
  - name: booking
    before: reopen
    when: >
      call.topic.goal == 'book' and call.topic.task == 'request(flight)'
      and (call.requested or call.heard.get('goal') or call.heard.get('change') or call.goes_back
           or call.agreed and (call.before.asked == 'book' or not call.plan.lacks))
    do: [advance]
  - {name: obstacle, before: reopen, when: "'booking' in call.fired and call.plan.obstacle", do: [step_back], act: reject}
  - {name: choose_flight, before: reopen, when: "'booking' in call.fired and call.plan.lacks == 'flight_id'", do: [read], act: answer, say: answer, expect: flight_id, rows: true}
  - {name: ask_for_booking, before: reopen, when: "'booking' in call.fired and call.plan.lacks", do: [ask_lacking], act: ask, rows: true}
  - {name: read_back, before: reopen, when: "'booking' in call.fired", do: [offer_order], act: confirm, asks: order, rows: true}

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
