# The rules of every transaction: collect slots, read back, take a sure yes, commit once.

keypad: {code: 6, name: any, phone: any, postcode: any, email: any}

rules:
  # What the store said.
  - {name: booked, when: call.outcome and call.outcome.result == 'booked', do: [count_booking, forget, remember_booking], act: booked, asks: anything_else, varies: true}
  - {name: sold_out, when: call.outcome and call.outcome.result == 'sold_out', do: [unchoose, ask_lacking], act: reject, varies: true}
  - {name: store_failed, when: call.outcome and call.outcome.result == 'failed', do: [fail, offer_again], act: reject, asks: again}
  - {name: store_unsure, when: call.outcome and call.outcome.result == 'unsure', do: [offer_again], act: reject, asks: again}
  - {name: one_of_several, when: call.outcome and call.outcome.result == 'cancelled' and call.before.topic.more_to_cancel, do: [forget, cancel_next]}
  - {name: cancel_too, when: "'one_of_several' in call.fired and call.after.offer", act: cancelled, asks: cancel}
  - {name: next_code, when: "'one_of_several' in call.fired", act: cancelled}
  - {name: cancelled, when: call.outcome and call.outcome.result == 'cancelled', do: [forget], act: cancelled, asks: anything_else, varies: true}
  - {name: locked_out, when: call.outcome and call.outcome.result == 'locked', do: [forget], act: reject}
  - name: too_late
    when: >
      (call.outcome and call.outcome.result == 'found' and call.topic.goal in ('move', 'cancel') or call.lapsed and (call.topic.goal == 'cancel' or call.topic.replaces))
      and call.has_begun and call.booking.status == 'booked'
    do: [drop_goal]
    act: reject
    asks: anything_else
    varies: true
  - {name: found_standing, when: call.outcome and call.outcome.result == 'found' and call.outcome.booking.status == 'booked'}
  - {name: offer_cancel, when: "'found_standing' in call.fired and call.topic.goal == 'cancel'", do: [offer_cancel], act: confirm, asks: cancel, varies: true}
  - {name: move_found, when: "'found_standing' in call.fired and call.topic.goal == 'move'", do: [change_booking]}
  - {name: move_what, when: "'move_found' in call.fired and not (call.gave_values or call.plan.errand or call.plan.lacks)", act: ask, varies: true}
  - {name: carry_on, when: "'move_found' in call.fired or call.outcome and call.outcome.result == 'checked'", skip_to: change_order}
  - {name: found, when: call.outcome and call.outcome.result == 'found', do: [drop_goal, remember_booking], act: answer, asks: anything_else, varies: true}
  - name: last_miss
    when: call.outcome and call.outcome.result == 'not_found' and call.before.bookings_not_found >= 2
    do: [count_miss, forget]
    act: reject
    say: no_tries_left
  - {name: not_found, when: call.outcome and call.outcome.result == 'not_found', do: [count_miss, unchoose, ask_lacking], act: reject}
  - {name: code_not_heard, before: card, when: call.event == 'card' and call.before.expected == 'code', do: [fail]}

  # A booking that was made stands, whatever is taken back, until it is cancelled or replaced.
  - {name: code_again, before: repeat, when: call.heard.get('command') == 'code_again' and call.sure and not call.gave_values, do: [wait], act: repeat}
  - name: give_up_booking
    before: go_back
    when: call.before.topic.goal == 'book' and call.command == 'never_mind' and call.before.last_turn == 'other'
    do: [drop_goal]
    act: ask
    say: abandon
    asks: anything_else
    varies: true
  - {name: nothing_more, before: go_back, when: call.command == 'never_mind' and call.before.asked == 'anything_else' and call.has_request, do: [wait], act: ask, say: as_it_was}
  - name: give_up_claim
    before: go_back
    when: call.before.topic.goal in ('find', 'move', 'cancel') and (call.command == 'never_mind' or call.goes_back and call.before.offer)
    do: [forget, remember_booking]
    act: ask
    say: kept
    asks: anything_else
  - {name: at_commit, before: nothing_yet, when: call.goes_back and call.booking and not call.has_request and call.topic.goal != 'book'}
  - {name: stays_cancelled, before: nothing_yet, when: "'at_commit' in call.fired and call.booking.status == 'cancelled'", act: ask}
  - {name: change_dropped, before: nothing_yet, when: "'at_commit' in call.fired and call.before.topic.goal == 'book'", do: [forget, remember_booking], act: ask, say: kept, asks: anything_else}
  - {name: booking_stands, before: nothing_yet, when: "'at_commit' in call.fired and not call.has_begun", do: [offer_cancel], act: confirm, asks: cancel}

  # A change to the booking that was just made or found. A domain may add its own rule named `wants_change`.
  - name: wants_change
    before: correction
    when: >
      call.collecting and call.can_change_booking and call.transaction == call.booking.kind and call.decision != 'ask_again' and not call.before.pending
      and call.heard.get('goal', 'book') == 'book' and not call.fills | selectattr('slot', 'in', call.transactions[call.transaction].claim[:1]) | list
      and ('move' in call.heard or 'change' in call.heard or call.gave_values and call.amends and 'goal' not in call.heard)
  - {name: too_late_to_change, before: correction, when: "'wants_change' in call.fired and call.has_begun", do: [drop_goal], act: reject, say: too_late, asks: anything_else, varies: true}
  - {name: change_booked, before: correction, when: "'wants_change' in call.fired", do: [change_booking]}
  - name: change_what
    before: correction
    when: "'wants_change' in call.fired and 'move' in call.heard and not (call.gave_values or 'change' in call.heard or call.plan.errand or call.plan.lacks)"
    act: ask
    say: prompt

  # Only a sure yes, with nothing beside it, books or cancels.
  - {name: withdraw_offer, before: hold_on, when: call.before.offer and call.command == 'hold_on', do: [be_patient], act: wait, say: hold_on}
  - {name: not_booked_yet, before: goodbye, when: call.before.offer and call.command == 'goodbye' and call.heard.get('answer') == 'yes', do: [fail, wait], act: confirm, say: yes_or_no}
  - {name: beyond_offer, before: correction, when: call.before.offer and call.heard.get('beyond') and call.decision != 'ask_again', do: [fail, wait], act: reject, say: beyond}
  - name: commit
    before: correction
    when: call.before.offer and call.agreed and call.sure and call.heard.get('goal', call.topic.goal) == call.topic.goal and 'move' not in call.heard and 'every' not in call.heard
    do: [commit]
    act: wait
  - name: kept
    before: correction
    when: call.before.offer and call.topic.goal != 'book' and call.heard.get('answer') == 'no' and not call.gave_values and 'wants_change' not in call.fired
    do: [drop_goal, remember_booking]
    act: ask
    asks: anything_else
  - name: abandon
    before: correction
    when: call.topic.goal == 'book' and call.sure and (call.heard.get('goal') == 'cancel' or call.heard.get('command') == 'abandon')
    do: [drop_goal]
    act: ask
    asks: anything_else
    varies: true
  - name: what_to_change
    before: correction
    when: >
      call.before.offer and (call.heard.get('answer') == 'no' or 'move' in call.heard) and not call.gave_values and not call.heard.get('change')
      and 'wants_change' not in call.fired and call.topic.goal == 'book'
    do: [fail]
    act: ask
    varies: true
  - name: yes_or_no
    before: correction
    when: >
      call.before.offer and not call.gave_values and not call.heard.get('change') and not call.bad_pick and not call.goes_back
      and call.frames[0].intent in (none, call.before.topic.task) and 'wants_change' not in call.fired and 'every' not in call.heard
    do: [fail, wait]
    act: confirm
  - name: no_tries_left
    before: correction
    when: call.before.bookings_not_found >= 3 and (call.heard.get('goal') in ('find', 'cancel') or 'move' in call.heard and call.topic.goal != 'book')
    do: [fail]
    act: reject

  # A name that is hard to hear is spelled back.
  - name: check_name
    before: confirmed
    when: >
      call.topic.goal and call.before.expected == 'name' and call.guesses and call.reading.confidence < 0.9
      and not (call.heard.get('answer') and call.before.pending and not call.gave_values) and not (call.sure and call.fills | rejectattr('slot', 'eq', 'name') | list)
    do: [guess, hold]
    act: confirm
    say: check_value

  # Setting out. A form has no search, so it passes over the rules for one.
  - {name: in_form, before: keep_the_rest, when: call.collecting, skip_to: take_goal}
  - name: take_goal
    before: beyond
    when: >
      call.decision != 'ask_again' and call.heard.get('goal')
      or call.collecting and call.requested and not call.topic.goal and (call.decision != 'ask_again' or not call.reading.structure)
      or call.before.asked == 'book' and call.agreed
    do: [take_goal]
  - name: code_alone
    before: beyond
    when: >
      call.topic.goal not in ('find', 'move', 'cancel') and call.decision != 'ask_again' and call.fills | selectattr('slot', 'eq', 'code') | list
      and not (call.collecting and call.before.topic.goal == 'book')
    do: [seek_booking]
  - name: seek_move
    before: beyond
    when: >
      'move' in call.heard and call.decision != 'ask_again' and call.before.topic.goal != 'book' and 'wants_change' not in call.fired
      and (call.collecting or not call.gave_values or not call.before.topic.fills or call.before.topic.goal)
    do: [seek_move]
  - {name: to_form, before: beyond, when: call.collecting, skip_to: form_misheard}

  - {name: doubtful_day, before: nearest_value, when: call.problems and call.topic.goal, do: [accept, expect], act: reject, say: impossible_value}
  - {name: lost_change, before: misheard, when: call.before.offer and call.topic.goal == 'book' and call.decision == 'ask_again', do: [fail], act: reject, say: not_understood}
  - name: spell_name
    before: misheard
    when: call.topic.goal and not call.sure and call.before.expected == 'name' and not call.before.pending and (call.decision == 'ask_again' or not call.gave_values)
    do: [fail, wait]
    act: ask
  - name: code_is_enough
    before: confirm
    when: call.topic.goal in ('find', 'move', 'cancel') and call.reading.fills | selectattr('slot', 'in', ['code', 'goal']) | list and call.leftovers
    do: [drop_leftovers]

  # Doubt in a form. Every value is read back, so words that fit no slot are only owned up to.
  - {name: form_misheard, before: reopen, when: call.collecting and call.requested and call.decision == 'ask_again' and call.reading.structure}
  - {name: ask_rest, before: reopen, when: call.collecting and call.problems and call.problems | selectattr('begun') | list and not call.fills, do: [wait, hold_piece], act: ask}
  # A long value is sooner put right than said again.
  - name: check_dictated
    before: reopen
    when: >
      call.collecting and call.decision == 'ask_again' and call.guesses and not call.before.pending
      and call.before.expected in ('phone', 'postcode', 'email', 'name', 'first_name', 'last_name')
    do: [guess, hold]
    act: confirm
    say: check_value
  - {name: form_lost_change, before: reopen, when: "'form_misheard' in call.fired and call.before.offer and call.topic.goal == 'book'", do: [fail], act: reject, say: not_understood}
  - {name: form_again, before: reopen, when: "'form_misheard' in call.fired", do: [fail, wait], act: reject, say: not_understood}
  - {name: form_beyond, before: reopen, when: "call.collecting and 'beyond' in call.heard and not call.gave_values and call.topic == call.before.topic", do: [wait], act: reject, say: beyond}
  - name: skip_value
    before: reopen
    when: call.collecting and call.topic.goal == 'book' and call.problems and call.problems[0].reason == 'withheld' and call.plan.can_skip(call.problems[0].slot)
    do: [skip_value]
  - {name: wrong_value, before: reopen, when: call.collecting and call.problems, do: [accept, expect], act: reject}
  - name: keep_words
    before: reopen
    when: call.collecting and call.leftovers and call.frames[0].intent and call.was_in != call.transaction and not call.transactions[call.transaction].reference
    do: [keep_words]
  - {name: pass_over, before: reopen, when: call.collecting and call.requested and call.leftovers, do: [drop_leftovers]}
  - {name: check_value, before: reopen, when: call.collecting and call.gave_values and not call.sure, do: [drop_rival, hold], act: confirm}

  # Finding a booking, to hear, move or cancel it.
  - name: claiming
    before: reopen
    when: call.topic.goal in ('find', 'move', 'cancel') and (call.gave_values or call.heard.get('goal') or 'move' in call.heard or call.topic.goal != call.before.topic.goal)
  - {name: ask_claim, before: reopen, when: "'claiming' in call.fired and call.plan.claim_lacks", do: [accept, ask_lacking], act: ask, say: prompt}
  - {name: look_up_booking, before: reopen, when: "'claiming' in call.fired", do: [accept, look_up_booking], act: wait, say: commit}

  # Making one.
  - {name: change_order, before: reopen, when: call.topic.goal == 'book' and call.heard.get('change') and not call.gave_values, do: [reopen]}
  - name: advance
    before: reopen
    when: >
      call.topic.goal == 'book' and call.topic.task == call.transactions[call.transaction].task
      and (call.requested or call.outcome or ['goal', 'change', 'move'] | select('in', call.heard) | list or call.goes_back
           or call.agreed and (call.before.asked == 'book' or call.plan.errand or not call.plan.lacks))
    do: [advance]
  - {name: ask_store, before: reopen, when: "'advance' in call.fired and call.plan.errand", do: [ask_store], act: wait, say: commit}
  - {name: obstacle, before: reopen, when: "'advance' in call.fired and call.plan.obstacle", do: [step_back], act: reject, varies: true}
  - {name: ask_for, before: reopen, when: "'advance' in call.fired and call.plan.lacks", do: [ask_lacking], act: ask, rows: true, varies: true}
  - {name: read_back, before: reopen, when: "'advance' in call.fired", do: [offer_order], act: confirm, asks: order, rows: true, varies: true}
  - {name: form_prompt, before: ask, when: call.collecting, act: ask, say: prompt}
