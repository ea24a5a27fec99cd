# The rules of every call, tried from the top. A domain's own rules go before these.

rules:
  - {name: greet, when: call.event == 'start', act: greet}
  - {name: silence_goodbye, when: call.event == 'silence' and call.before.silences >= 2, do: [hang_up], act: goodbye}
  - {name: silence, when: call.event == 'silence', do: [wait], act: ask}
  - {name: too_long, when: call.event == 'too_long', do: [fail], act: reject}

  # Call control.
  - {name: goodbye, when: call.heard.get('command') == 'goodbye' and not call.requested, do: [hang_up], act: goodbye}
  - {name: repeat, when: call.heard.get('command') == 'repeat' and not call.requested, do: [wait], act: repeat}
  - {name: help, when: call.heard.get('command') == 'help' and not call.requested, do: [wait], act: help}
  - {name: fresh_request, when: call.heard.get('command') == 'start_over', do: [forget]}
  - {name: start_over, when: call.heard.get('command') == 'start_over' and not call.requested, act: ask}
  - {name: go_back, when: call.heard.get('command') == 'go_back', do: [undo]}
  - {name: nothing_yet, when: call.heard.get('command') == 'go_back' and not call.after.topic.task, act: ask, say: start_over}

  # The reply to a question of ours.
  - name: confirmed
    when: call.before.pending and (call.heard.get('answer') == 'yes' or call.gave_values and not call.reading.frames[0].intent)
    do: [resume]
  - {name: denied, when: call.before.pending and call.heard.get('answer') == 'no' and not call.requested, do: [fail], act: ask}

  # What cannot be served is said to be so.
  - {name: give_up, when: call.before.failures >= 4 and (call.leftovers or not call.requested), do: [hang_up], act: goodbye}
  - {name: beyond, when: call.heard.get('beyond'), do: [fail], act: reject}
  - {name: bad_pick, when: call.bad_pick, do: [fail], act: reject}
  - {name: unknown_value, when: "call.problems and call.problems[0].reason == 'unknown'", do: [accept, expect, fail], act: reject, rows: true}
  - {name: nearest_value, when: "call.problems and call.problems | rejectattr('nearest') | list == [] and call.answers", do: [hold], act: confirm, rows: true}
  - {name: impossible_value, when: call.problems, do: [accept, expect, fail], act: reject}

  # Nothing new was asked.
  - name: more
    when: >
      not call.requested and not call.leftovers and call.has_more
      and (call.heard.get('command') == 'more' or call.heard.get('answer') == 'yes' and call.before.next_row)
    do: [read_on]
    act: answer
    say: answer
    rows: true
  - {name: no_more, when: call.heard.get('command') == 'more' and not call.requested and call.before.topic.task, act: ask}
  - {name: hello, when: call.heard.get('command') == 'hello' and not call.requested, do: [wait], act: ask}
  - {name: thanks, when: call.heard.get('command') == 'thanks' and not call.requested, act: ask}
  - name: go_on
    when: not call.requested and not call.leftovers and (call.heard.get('answer') or call.heard.get('command') == 'stop')
    act: ask
  - {name: not_understood, when: not call.requested and call.heard.get('command') != 'go_back', do: [fail], act: reject}

  # A request.
  - {name: cannot_look_up, when: not call.answers, do: [fail], act: reject}
  - {name: confirm, when: call.leftovers or call.doubtful, do: [hold], act: confirm, rows: true}
  - {name: ask, when: "call.missing and call.answers[-1].rows | length > call.page", do: [accept, expect], act: ask, rows: true}
  - {name: answer, do: [accept, read], act: answer, rows: true}
