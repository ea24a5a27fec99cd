# A transit line tells one journey at a time. Each answer knows which stop it still needs.

subject: [origin, destination]
passing: [status, order, several]
outdates:
  origin: [_step, arrival]
  destination: [_step, arrival]
  route: [_step]
  heading: [_step]
  day: [_step]
  leave: [_step, arrive, order]
  arrive: [_step, leave, order]
  order: [_step, leave, arrive]
  _step: [day, leave, arrive, order]
keypad: {origin: any, destination: any}
keypad_alone: any  # a stop's number
costs: {wrong_mentioned: 8, ask_again: 3.5}  # a long question is tiresome to repeat

tasks:
  request(departure): {travel: departure}
  request(duration): {travel: duration}
  request(routes): {travel: routes}
  request(stops): {travel: stops}
  request(code): {travel: code}
  request(frequency): {travel: frequency}
  request(fare): {travel: fare}

rules:
  - name: which_place
    before: keep_the_rest
    when: call.before.expected in ('origin', 'destination') and call.before.listed and call.before.next_row
    do: [narrow_stop]
  - name: new_journey
    before: keep_the_rest
    when: >
      call.frames[0].intent == 'request(departure)' and not call.before.expected and not call.before.pending and not call.amends
      and call.sure and not call.leftovers and call.fills | selectattr('slot', 'eq', 'origin') | list
    do: [forget]
  - name: way_back
    before: keep_the_rest
    when: call.heard.get('reverse') and call.sure and not call.fills | selectattr('slot', 'in', ['origin', 'destination']) | list
    do: [turn_back]
  - name: which_way
    before: keep_the_rest
    when: call.heard.get('reverse') and call.sure and call.before.listed and not call.before.expected and not call.gave_values
    act: ask
    expect: destination
  - name: another_journey
    before: keep_the_rest
    when: >
      call.before.listed and not call.before.expected and call.decision != 'ask_again' and not call.leftovers and not call.problems
      and (call.heard.get('shift') or call.heard.get('command') == 'more'
           or call.fills | map(attribute='value') | list == ['next'] and 'last' not in call.before.topic.fills | map(attribute='value'))
      and not call.fills | rejectattr('slot', 'in', ['mode', 'order']) | list
    do: [ride_on]
    skip_to: no_such_route

  - name: same_clock  # "at ten" or "around ten"
    before: choose
    when: call.candidates and call.candidates[0].kind == call.candidates[1].kind == 'time' and call.candidates | map(attribute='value.said.0.clock', default=0) | unique | list | length == 1
    do: [drop_rival]

  - {name: no_such_route, before: ask, when: call.main and call.main.unknown_route, do: [accept, drop_route, fail], act: reject}
  - {name: no_such_stop, before: ask, when: call.main and call.main.unclear and not call.main.unclear.choices, do: [accept, ask_stop], act: reject}
  - {name: which_stop, before: ask, when: call.main and call.main.unclear, do: [accept, ask_stop], act: ask}
  - {name: stop_lacking, before: ask, when: call.main and call.main.lacks, do: [accept, ask_stop], act: ask, say: ask}
  - {name: same_place, before: ask, when: call.main and call.main.is_same_place, do: [accept, ask_stop], act: ask}
  - {name: journey, before: ask, when: call.main, do: [accept, tell], act: answer, say: answer, rows: true}
