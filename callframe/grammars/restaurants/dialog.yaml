# One restaurant is offered at a time, and questions about it are answered from its row.

identity: restaurant
beside_identity: [name, first_name, last_name, date, time, people]
keypad: {first_name: any, last_name: any}
page: 1
many: 5
costs: {ask_again: 3.5}  # requests are short, so any value that was not rejected is worth confirming

tasks:
  request(restaurant):
    narrow:
      food: {column: food}
      area: {column: area}
      pricerange: {column: pricerange}
    relax: [pricerange, area, food]

rules:
  - name: thanks_and_goodbye
    before: goodbye
    when: "'goodbye' in call.all_heard('command') and call.sure and not call.requested"
    do: [hang_up]
    act: goodbye
    say: goodbye

  # The row of a chosen time, and of a booking, has the restaurant's own columns.
  - name: about_table
    before: yes_or_no
    when: >
      ['detail', 'is_food', 'is_area', 'is_pricerange'] | select('in', call.heard) | list and not call.gave_values and not call.leftovers
      and (call.in_diary and (call.plan.suggested or call.plan.row or call.plan.offer and call.plan.offer.rows) or call.booking and not call.has_request)
    do: [wait]
    act: answer

  - name: suggest
    before: offer_slots
    when: >
      'advance' in call.fired and call.plan.lacks == 'restaurant' and call.topic.fills | selectattr('slot', 'in', call.plan.diary.found_by) | list
      and call.reading.fills | selectattr('slot', 'in', call.plan.diary.found_by + ['alternative', 'step', 'answer']) | list
    do: [ask_lacking]
    act: ask

  # A misheard question about the offered restaurant costs little, since the answer names what it is about.
  - name: about_offer
    before: misheard
    when: >
      call.before.listed | length == 1 and not call.leftovers and call.reading.confidence > 0.25
      and ['detail', 'is_food', 'is_area', 'is_pricerange'] | select('in', call.heard) | list
      and not call.reading.fills | selectattr('slot', 'in', ['food', 'area', 'pricerange', 'restaurant']) | list
    act: answer
    rows: true
  - name: nothing_offered
    before: reopen
    when: >
      not call.gave_values and not call.leftovers
      and ['detail', 'is_food', 'is_area', 'is_pricerange'] | select('in', call.heard) | list and call.reading.confidence > 0.25
    do: [fail]
    act: ask

  - name: another
    before: reopen
    when: call.heard.get('alternative') and not call.gave_values and not call.leftovers and call.topic.task and call.has_more
    do: [read_on]
    act: answer
    say: answer
    rows: true
  - name: no_other
    before: reopen
    when: call.heard.get('alternative') and not call.gave_values and not call.leftovers and call.topic.task
    act: ask
