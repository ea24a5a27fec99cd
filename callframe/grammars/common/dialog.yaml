# The rules of every call, tried from the top. A domain's own rules go first, or where `before` puts them.

# A transaction under the key `booking` is of a search's rows. These are the names that its SQL and wording use.
booking_defaults: {plan: rows, listed_as: legs, days_until: days_ahead, span: stay}

rules:
  - {name: greet, when: call.event == 'start', act: greet}
  - {name: too_long, when: call.event == 'too_long', do: [fail], act: reject}
  - {name: card, when: call.event == 'card', do: [wait], act: reject}
  - {name: no_transfer, when: call.event == 'no_transfer', act: reject}
  - {name: no_database, when: call.event == 'no_database', do: [fail, wait], act: reject}

  # The FAQ, if the domain has one.
  - {name: faq_answer, when: call.faq and call.faq.sure, do: [answer_faq], act: answer}
  - {name: faq_next_offer, when: call.faq and call.faq.entries and call.faq.refused, do: [offer_faq], act: confirm, asks: faq, say: faq_offer}
  - {name: faq_offer, when: call.faq and call.faq.entries, do: [offer_faq], act: confirm, asks: faq}
  - {name: faq_refused, when: call.faq and call.faq.refused, do: [leave_faq, fail], act: ask, say: faq_unknown}
  - {name: faq_unknown, when: call.faq, do: [leave_faq, fail], act: reject}
  - {name: faq_dropped, when: call.before.faq and call.goes_back, do: [leave_faq], act: ask, say: as_it_was}

  # Silence and repeated failure end with a person, or with goodbye.
  - {name: hand_over, when: call.event == 'give_up' and call.agent_is_in, do: [transfer], act: transfer}
  - {name: give_up, when: call.event == 'give_up', do: [hang_up], act: goodbye}
  - {name: on_hold, when: call.event == 'silence' and call.before.silences < 0, do: [wait], act: wait}
  - {name: silence, when: call.event == 'silence' and call.before.silences < 2, do: [wait], act: ask}
  - {name: silent_hand_over, when: call.event == 'silence' and call.agent_is_in, do: [transfer], act: transfer, say: hand_over}
  - {name: silence_goodbye, when: call.event == 'silence', do: [hang_up], act: goodbye}

  # Call control.
  - {name: goodbye, when: call.command == 'goodbye', do: [hang_up], act: goodbye}
  - {name: repeat, when: call.heard.get('command') == 'repeat' and call.sure and not call.gave_values, do: [wait], act: repeat}
  - {name: slower, when: call.command == 'slower', do: [wait, slow_down], act: repeat}
  - {name: help, when: call.command == 'help', do: [wait], act: help}
  - {name: who_is_this, when: call.heard.get('command') == 'who_is_this' and not call.gave_values, do: [wait], act: help}
  - {name: how_are_you, when: call.command == 'how_are_you', do: [wait], act: ask}
  - {name: so_far, when: call.command == 'so_far', do: [wait, drop_pending], act: summary}
  - {name: hold_on, when: call.command == 'hold_on', do: [wait, be_patient], act: wait}
  - {name: transfer, when: call.heard.get('command') == 'agent' and call.sure and call.agent_is_in, do: [transfer], act: transfer}
  - {name: no_agent, when: call.heard.get('command') == 'agent' and call.sure, do: [wait], act: reject}
  - {name: fresh_request, when: call.heard.get('command') == 'start_over' and call.sure, do: [forget]}
  - {name: start_over, when: call.command == 'start_over', act: ask}
  - name: other_request
    when: call.heard.get('command') == 'never_mind' and call.sure and call.frames[0].intent and not call.takes_back
    do: [forget]
  - {name: as_it_was, when: call.takes_back == 'attempt' and not call.topic.goal, do: [wait, drop_pending], act: ask}
  - {name: go_back, when: call.takes_back == 'step', do: [undo]}
  - {name: nothing_yet, when: call.goes_back and not call.topic.task, act: ask, say: start_over}

  # The reply to a question of ours.
  - {name: correction, when: call.heard.get('answer') == 'no' and (call.before.pending or call.gave_values), do: [deny]}
  - {name: which_of_two, when: call.before.candidates and call.agreed, do: [fail, wait], act: confirm}
  - name: confirmed
    when: >
      call.before.pending and call.heard.get('command') != 'never_mind'
      and (call.heard.get('answer') == 'yes' or call.gave_values and (call.amends or not call.frames[0].intent))
    do: [resume]
  - {name: denied, when: call.before.pending and call.heard.get('answer') == 'no' and not call.requested, do: [fail], act: ask}

  # What cannot be served is said to be so.
  - name: keep_the_rest
    when: >
      call.heard.get('beyond') and call.decision != 'ask_again' and call.gave_values and not call.problems
      and (call.before.pending or call.before.expected or call.frames[0].intent and call.frames[0].intent == call.topic.task)
    do: [accept, expect]
  - name: beyond
    when: >
      call.heard.get('beyond') and call.decision != 'ask_again'
      and not (call.names_subject and call.sure and not call.problems and not call.leftovers and call.answers)
    do: [fail]
    act: reject
  - {name: offer_the_rest, when: call.heard.get('beyond') and call.decision != 'ask_again', do: [hold], act: confirm, rows: true}
  - name: unrelated  # unless a guess at a value accounts for nearly all of the unknown words
    when: call.frames | selectattr('unrelated') | list and (call.leftovers[1:] or not call.problems | selectattr('nearest') | list)
    do: [fail, wait]
    act: reject
  - {name: bad_pick, when: call.bad_pick, do: [fail, wait], act: reject}
  - {name: unknown_value, when: "call.problems and call.problems[0].reason == 'unknown'", do: [accept, expect], act: reject, rows: true}
  - name: nearest_value
    when: call.problems and call.problems | rejectattr('nearest') | list == [] and call.answers
    do: [hold]
    act: confirm
    rows: true
  - {name: impossible_value, when: call.problems, do: [accept, expect], act: reject}

  # Doubt, settled by the costs.
  - {name: misheard, when: call.requested and call.decision == 'ask_again', do: [fail, wait], act: reject, say: not_understood, rows: true}
  - {name: cannot_look_up, when: call.requested and not call.answers, do: [fail, wait], act: reject}
  - {name: choose, when: call.requested and call.candidates, do: [hold], act: confirm, rows: true}
  - {name: displace, when: call.displaced and not call.leftovers and not call.before.listed and not call.before.pending, do: [hold], act: confirm, rows: true}
  - {name: confirm, when: call.requested and (call.leftovers or not call.sure and call.gave_values), do: [hold], act: confirm, rows: true}

  # Nothing new was asked.
  - {name: reopen, when: call.heard.get('change') and call.topic.task and not call.gave_values, do: [reopen], act: ask, say: prompt}
  - name: more
    when: not call.requested and call.has_more and (call.command == 'more' or call.agreed and call.before.next_row)
    do: [read_on]
    act: answer
    say: answer
    rows: true
  - {name: no_more, when: call.command == 'more' and call.topic.task, do: [fail], act: ask}
  - {name: hello, when: call.command == 'hello', do: [wait], act: ask}
  - {name: thanks, when: call.command == 'thanks', act: ask}
  - {name: finished, when: call.before.asked == 'anything_else' and call.heard.get('answer') == 'no' and call.sure and not call.requested and not call.leftovers,
     do: [hang_up], act: goodbye, say: goodbye}
  - {name: go_on, when: not call.requested and not call.leftovers and (call.heard.get('answer') or call.command == 'stop'), do: [fail], act: ask}
  - {name: aside, when: "'aside' in call.talk and not call.requested and not call.leftovers and not call.goes_back", do: [wait], act: wait, say: hold_on}
  - {name: undecided, when: call.heard.get('remark') == 'undecided' and not call.requested, do: [wait, be_patient], act: wait, say: hold_on}
  - {name: only_talk, when: call.talk and not call.requested and not call.leftovers and not call.goes_back, do: [fail, wait], act: reject}
  - {name: puzzled, when: call.heard.get('remark') == 'puzzled' and not call.requested and not call.leftovers, do: [wait], act: repeat, say: repeat}
  - {name: not_understood, when: not call.requested and not call.goes_back, do: [fail, wait], act: reject}

  # A request.
  - {name: ask, when: call.missing and (call.before.expected or not call.few and call.main.rows), do: [accept, expect], act: ask, rows: true}
  - {name: answer, do: [accept, read], act: answer, rows: true}
