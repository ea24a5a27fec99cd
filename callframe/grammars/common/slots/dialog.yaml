# The rules for choosing a time in a diary. The rest is any transaction's.

keypad: {date: 4, people: any}

rules:
  - {name: slot_taken, before: sold_out, when: call.outcome and call.outcome.result == 'sold_out' and call.in_diary, do: [unchoose], skip_to: change_order}
  - {name: slots_so_far, before: so_far, when: call.command == 'so_far' and call.in_diary and call.topic.goal == 'book', do: [wait, drop_pending], act: summary}
  - name: slot_price
    before: yes_or_no
    when: call.in_diary and 'slot_price' in call.heard and not call.gave_values and call.before.topic.goal == 'book'
    do: [wait]
    act: answer
  - name: cancel_instead
    before: abandon
    when: call.in_diary and call.before.topic.replaces and call.sure and call.heard.get('goal') == 'cancel' and not call.has_begun
    do: [drop_goal, offer_cancel]
    act: confirm
    asks: cancel
  - name: change_of_time
    before: wants_change
    when: >
      call.in_diary and not call.before.topic.goal and call.sure and 'goal' not in call.heard
      and (call.heard.get('change') == 'date' or call.fills | selectattr('value', 'eq', 'other_time') | list)
    do: [hear_move]
  # A caller who has had to repeat a wish is asked whether it was heard right, and not for it once more.
  - name: second_try
    before: wants_change
    when: >
      call.in_diary and call.decision == 'ask_again' and call.before.failures and call.requested and call.reading.structure and not call.problems
      and call.before.expected in (none, 'date', 'time') and not (call.fills and call.fills | reject('in', call.before.denied) | list == [])
    do: [ask_to_confirm]
  - {name: slot_list, before: yes_or_no, when: call.in_diary and 'slot_list' in call.heard and not call.gave_values, do: [wait], act: answer}
  - name: no_code
    before: form_again
    when: >
      call.in_diary and call.topic.goal in ('find', 'move', 'cancel') and call.sure and call.plan.claim_lacks == 'code'
      and ('no_code' in call.heard or call.before.expected == 'code' and call.heard.get('answer') == 'any')
    do: [forget]
    act: reject
    asks: anything_else
  # Six digits where a code was asked for are more often right than their confidence says.
  - name: check_code
    before: form_again
    when: "'form_misheard' in call.fired and call.before.expected == 'code' and call.fills | selectattr('slot', 'eq', 'code') | list"
    do: [drop_leftovers, drop_rival, hold]
    act: confirm
    say: check_value
  - {name: weigh_times, before: pass_over, when: call.in_diary and call.gave_values and not call.sure and call.reading.structure, do: [prefer_possible_time]}
  - {name: steer_with_the_rest, before: wrong_value, when: call.in_diary and call.topic.goal == 'book' and call.problems, do: [steer]}
  - name: decline_time
    before: change_order
    when: >
      call.in_diary and call.topic.goal == 'book' and not call.gave_values and not call.before.pending
      and (call.heard.get('change') == 'date' or call.heard.get('answer') == 'no' and call.before.expected in ('time', 'name') and 'change' not in call.heard)
    do: [decline_time]
    act: ask
  - name: steer
    before: advance
    when: >
      call.in_diary and call.topic.goal == 'book'
      and (call.gave_values or call.before.expected == 'time' and (call.agreed or 'pick' in call.heard))
    do: [steer]
  - {name: check_diary, before: ask_store, when: "'advance' in call.fired and call.in_diary and call.plan.errand", do: [ask_store], act: wait, say: slot_preamble}
  - {name: party_too_large, before: obstacle, when: "'advance' in call.fired and call.in_diary and call.plan.obstacle", do: [step_back], act: reject}
  - name: nothing_free
    before: ask_for
    when: "'advance' in call.fired and call.in_diary and call.plan.offer and call.plan.offer.how == 'none'"
    do: [drop_goal]
    act: reject
    asks: anything_else
  - {name: offer_slots, before: ask_for, when: "'advance' in call.fired and call.in_diary and call.plan.lacks == 'time'", do: [ask_lacking], act: ask, rows: true}
  - name: slot_chosen
    before: ask_for
    when: "'advance' in call.fired and call.in_diary and call.plan.lacks and call.plan.is_new(call.before.topic)"
    do: [ask_lacking]
    act: ask
    rows: true
  - {name: ask_wish, before: ask_for, when: "'advance' in call.fired and call.in_diary and call.plan.lacks", do: [ask_lacking], act: ask, rows: true, varies: true}
  - {name: read_slot_back, before: read_back, when: "'advance' in call.fired and call.in_diary and not call.plan.lacks", do: [offer_order], act: confirm, asks: order, rows: true}
