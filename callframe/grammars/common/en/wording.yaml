# What every domain says. A domain's wording.yaml adds phrases, or replaces one by using its name.

words:
  weekday: {1: Monday, 2: Tuesday, 3: Wednesday, 4: Thursday, 5: Friday, 6: Saturday, 7: Sunday}
  month: {1: January, 2: February, 3: March, 4: April, 5: May, 6: June, 7: July, 8: August, 9: September, 10: October, 11: November, 12: December}
  relation: {is: "", under: under, at_most: at most, over: over, at_least: at least}
  typed_key: {"1": "1", "y": "1", "2": "2", "n": "2"}  # typed alone at a yes-or-no question
  pick: {row: result}  # with its number, it chooses a row of the table
  small_number: {0: "no", 1: one, 2: two, 3: three}
  period:
    morning: in the morning
    afternoon: in the afternoon
    evening: in the evening
    night: at night
    daytime: in the daytime
    breakfast: at breakfast time
    lunch: at lunchtime
    dinner: at dinnertime
    early: early
    late: late
    after_noon: after noon
    late_night: late at night
    midday: around midday

phrases:
  # Building blocks.
  listing(items, joiner='and'): >
    {% if items | length > 1 %}{{ items[:-1] | join(', ') }} {{ joiner }} {% endif %}{{ items[-1] if items else '' }}
  some_of(items, most=6): >
    {% if items | length > most %}{{ items[:most - 1] | join(', ') }} and {{ items | length - most + 1 }} more{% else %}{{ listing(items) }}{% endif %}
  counted(count, one, several=none): "{{ words.small_number.get(count, count) }} {{ one if count == 1 else several or one ~ 's' }}"
  there_are(count, one, several=none): "there {{ 'is' if count == 1 else 'are' }} {{ counted(count, one, several) }}"
  clock(time): >
    {% set hour, minute = time // 100 % 24, time % 100 %}{% if time == 1200 %}noon{% elif hour == 0 and minute == 0 %}midnight{% else
    %}{{ (hour - 1) % 12 + 1 }}{{ ':%02d' % minute if minute else '' }} {{ 'AM' if hour < 12 else 'PM' }}{% endif %}
  length_of_time(minutes): >
    {{ counted(minutes // 60, 'hour') if minutes >= 60 else '' }} {{ 'and' if minutes > 60 and minutes % 60 else '' }}
    {{ counted(minutes % 60, 'minute') if minutes % 60 or not minutes else '' }}
  dollars(amount): >
    {% set cents = (amount * 100) | round | int %}{% set spoken %}{{ counted(cents // 100, 'dollar') if cents >= 100 or not cents else '' }}
    {{ 'and' if cents > 100 and cents % 100 else '' }} {{ counted(cents % 100, 'cent') if cents % 100 else '' }}{% endset %}
    {{ either(spoken, '$%d' % (cents // 100) ~ ('.%02d ' % (cents % 100) if cents % 100 else ' ')) }}
  ordinal(day): "{{ day }}{{ 'th' if day in (11, 12, 13) else {1: 'st', 2: 'nd', 3: 'rd'}.get(day % 10, 'th') }}"
  one_day(day): >
    {% if 'date' in day %}{% set when = to_date(day.date) %}{{ words.weekday[day.weekday] }}, {{ words.month[when.month] }}
    {{ ordinal(when.day) }}{{ ', %d' % when.year if (when - call.today).days not in range(365) else '' }}{% else
    %}{{ words.weekday[day.weekday] }}s{% endif %}
  days(fills): >
    {% set group = fills[0].value.get('of') %}{% if group == 'weekdays' %}on weekdays{% elif group == 'weekend' %}on the weekend{{
    ' of ' ~ one_day(fills[0].value) if 'date' in fills[0].value and (to_date(fills[0].value.date) - call.today).days > 5 else '' }}{% elif group
    %}between {{ one_day(fills[0].value) }} and {{ one_day(fills[-1].value) }}{% else %}{% for fill in fills %}{{ '' if loop.first else ' or ' }}{%
    set ahead = (to_date(fill.value.date) - call.today).days if 'date' in fill.value else none %}{{ {0: 'today', 1: 'tomorrow'}.get(ahead)
    or 'on ' ~ one_day(fill.value) }}{% endfor %}{% endif %}
  times(fills): >
    {% for fill in fills %}{{ '' if loop.first else 'or' }} {% for part in fill.value.said %}{% if 'period' in part
    %}{{ words.period.get(part.period) or 'in the ' ~ part.period.replace('_', ' ') }}{% elif part.relation == 'between'
    %}between {{ clock(part.clock) }} and {{ clock(part.until) }}{% else %}{{ part.relation }} {{ clock(part.clock) }}{% endif %} {% endfor %}{% endfor %}
  names(fills, joiner='or'): >
    {% for fill in fills %}{{ '' if loop.first else ' and ' if fill.joint else ' ' ~ joiner ~ ' ' }}{{ use('value_of', fill) }}{% endfor %}
  value_of(fill): "{{ name(fill.kind, fill.value) }}"
  quoted(texts): >
    {% set heard = texts[:3] | join(', ') | replace('[unk]', '') | replace('****', '') | trim(', ') %}{% if heard %}"{{ heard | truncate(60, end='') }}"{% endif %}

  # Acts.
  greet: "{{ call.operator.notice or '' }} {{ call.operator.greeting or greeting() }}"
  recording_notice: This call is being recorded.  # this and the wizard's are said without the rules, so they have no `call`
  wizard_again: Sorry, could you say that again?
  wizard_wait: One moment, please.
  wizard_cannot: Sorry, I can't help with that.
  wizard_more: Is there anything else?
  greeting: Hello. How can I help?
  invite: What would you like to know?
  examples: ""
  prompt: >
    {% set context = call.after %}{% if context.faq %}{{ faq_offer() }}{% elif context.candidates %}{{ one_of(context.candidates) }}
    {% elif context.offer %}{{ use('offer_question') }}{% elif context.pending %}Please say yes or no.
    {% elif context.expected %}{{ question(context.expected) }}{% elif context.waiting %}{% elif context.topic.goal == 'book' %}What should I change?
    {% elif context.topic.task %}What else would you like to know?{% else %}{{ invite() }}{% endif %}
  # Each failure makes the prompt more directed, and the third turns to the keypad.
  directed_prompt(tries): >
    {% set context = call.after %}{% set slot = none if context.pending or context.offer else context.expected %}
    {% if context.faq %}{{ prompt() }} {{ 'For yes, press 1. For no, press 2.' if tries >= 3 else '' }}
    {% elif tries >= 3 %}{% if context.candidates %}For {{ one_value(context.candidates[0]) }}, press 1. For {{ one_value(context.candidates[1]) }}, press 2.
      {% elif context.pending or context.offer %}{{ use('offer_question') if context.offer else '' }} For yes, press 1. For no, press 2.
      {% elif slot and can_say('keys_' ~ slot) %}{{ use('keys_' ~ slot) }}
      {% elif context.offers_more and not context.asked %}To hear more, press 1.
      {% elif context.listed and (context.next_row or not context.listed[3:]) %}To choose, press 1 for the first one{{ ', 2 for the second' if context.listed | length > 1 else '' }}.
      {% else %}{{ prompt() }}{% endif %} {{ 'To speak to someone, press 0.' if call.agent_is_in else '' }}
    {% elif tries == 2 and slot and can_say('direct_' ~ slot) %}{{ use('direct_' ~ slot) }}
    {% elif tries == 2 and not slot and not context.pending and not context.offer and not context.topic.goal %}{{ scope() }} {{ examples() }}
    {% else %}{{ prompt() }}{% endif %}
  # The words that keys stand for.
  keyed(keys, context, today): >
    {% if keys == '0' %}agent{% elif keys == '*' %}repeat
    {% elif context.candidates and keys in ('1', '2') %}{{ context.candidates[keys | int - 1].words }}
    {% elif context.pending or context.asked %}{{ {'1': 'yes', '2': 'no'}.get(keys, '') }}
    {% elif context.offers_more and keys in ('1', '2') %}{{ 'yes' if keys == '1' else 'no' }}
    {% elif context.expected and can_say('keyed_' ~ context.expected) %}{{ use('keyed_' ~ context.expected, keys) }}
    {% elif keys[1:] and can_say('keys_alone') %}{{ use('keys_alone', keys) }}
    {% elif context.listed and keys in ('1', '2', '3') %}option {{ keys }}{% elif context.listed and keys == '4' %}more{% endif %}
  question(slot): "{{ use('ask_' ~ slot) if can_say('ask_' ~ slot) else 'Which %s would you like?' % slot.replace('_', ' ') }}"
  silence: "{{ \"I still can't hear you.\" if call.before.silences else 'I did not hear anything.' }} {{ directed_prompt(2 + call.before.silences if call.after.expected or call.before.silences else 1) }}"
  on_hold: ""
  hold_on: Of course. Take your time.
  slower: "{{ repeat() }}"
  so_far: "{% if call.topic.task and call.answers %}So far I have {{ requests() }}.{% else %}I have nothing yet.{% endif %} {{ prompt() }}"
  card: "I can't use those digits, and have not kept them. Please don't tell me card numbers: I take no payment. {{ directed_prompt(call.after.failures) if call.after.failures > call.before.failures else prompt() }}"
  fault: Sorry, something went wrong on my side. Please say that again.  # said without the rules, so it has no `call`
  no_transfer: "Sorry, I couldn't put you through. {{ prompt() }}"
  no_database: Sorry, I can't reach my information just now. Please try again in a moment.
  transfer: One moment, I'll put you through.
  hand_over: I'm sorry, I'm having trouble. Let me put you through to someone.
  no_agent: >
    {% if call.operator.agents_from and call.before.can_transfer %}Sorry, no one is in just now. {{ back_at(call.operator.agents_from) }}
    {% else %}Sorry, there is no one I can put you through to on this line.{% endif %} {{ prompt() }}
  back_at(opens): >
    {% set days = (opens.date() - call.operator.today).days %}{% if days <= 7 %}You can reach someone
    {{ {0: 'today', 1: 'tomorrow'}.get(days) or 'on ' ~ words.weekday[opens.isoweekday()] }} from {{ clock(opens.hour * 100 + opens.minute) }}.{% endif %}
  silence_goodbye: I can't hear you, so I'll hang up now. Goodbye.
  goodbye: Thanks for calling. Goodbye.
  give_up: I'm sorry, I can't seem to help with this. Please try again later. Goodbye.
  repeat: "{{ either(call.before.last_reply, call.before.last_written) if call.before.last_reply else invite() }}"
  help: "{{ scope() }} You can also say repeat, slower, go back, or start over. {{ prompt() if call.topic.task else examples() }}"
  start_over: All right, let's start again. What would you like to know?
  as_it_was: "All right. {{ prompt() }}"
  who_is_this: "I'm an automated assistant, not a person. {{ 'If you would like a person, say agent.' if call.agent_is_in else '' }} {{ prompt() }}"
  how_are_you: "Ready to help, thank you for asking. {{ prompt() }}"
  hello: "Hello. {{ prompt() }}"
  thanks: "You're welcome. {{ prompt() }}"
  go_on: "{{ prompt() }}"
  no_more: "That's all of them. {{ prompt() }}"
  denied: >
    Sorry about that. {{ directed_prompt(call.after.failures + 1) if call.after.expected and (call.topic.goal or not call.before.pending[0].intent)
    else 'Please tell me again what you need.' }}
  cannot_serve: Sorry, I have no information about {{ quoted([call.heard.beyond]) }}.
  beyond: "{{ cannot_serve() }} {{ '' if call.after.topic.task else scope() }} {{ prompt() }}"
  offer_the_rest: "{{ cannot_serve() }} Shall I still look up {{ requests() }}?"
  faq_answer: "{{ prompt() if call.after.offer or call.after.expected else '' }}"  # it follows the answer
  faq_offer: >
    {{ 'Or are' if call.faq and call.faq.refused else 'Are' }} you asking, "{{ call.after.faq.entries[0].question.rstrip('?.! ') }}"?
  faq_unknown: >
    Sorry, I don't have an answer to that.
    {{ 'You can put it another way, or ask something else.' if call.after.failures == 1 and not call.after.offer and not call.after.expected
    else directed_prompt(call.after.failures) }}
  unrelated: "Sorry, I can't help with that. {{ '' if call.after.topic.task else scope() }} {{ prompt() }}"
  only_talk: >
    {{ "I'm sorry." if 'complaint' in call.talk else '' }} {{ '' if call.after.topic.task else scope() }} {{ prompt() }}
  too_long: Sorry, that was too much for me at once. Please ask one short question.
  not_understood: >
    Sorry{{ ", I didn't understand that" if call.after.failures == 1 else '' }}. {{ directed_prompt(call.after.failures) }}
  bad_pick: "Sorry, I'm not sure which one you mean. {{ prompt() }}"
  unknown_value: >
    {% set problem = call.problems[0] %}{% set heard = quoted([problem.words]) %}
    Sorry, I don't know {{ heard or 'that name' }}. {{ directed_prompt(call.after.failures + 1) }}
  impossible_value: "{{ what_is_wrong() }} {{ question(call.problems[0].slot) }}"
  nearest_value: "{{ what_is_wrong() }} Shall I look up {{ requests() }}?"
  what_is_wrong: >
    {% set problem = call.problems[0] %}
    {{ {'wanted_or_not': "I'm not sure whether you want %s or not." % quoted([problem.words]),
        'doubtful': "I'm not sure how to take %s." % quoted([problem.words]), 'uncounted': "I'm not sure how many people that is.",
        'undated_holiday': "Sorry, I don't know the date of %s." % quoted([problem.words]),
        'no_such_date': "Sorry, there's no such date.", 'weekday_mismatch': "Sorry, that date doesn't fall on that day of the week.",
        'bad_phone': "Sorry, I didn't get a whole phone number.", 'bad_postcode': "Sorry, I didn't get a whole postcode.",
        'bad_email': "Sorry, I didn't get a whole email address.", 'no_caller_id': "Sorry, I can't see the number that you're calling from.",
        'withheld': "Sorry, I can't go on without it. To stop, say never mind.", 'several_phones': "I can take only one phone number.",
        'no_such_time': "Sorry, there's no such time.", 'no_earlier_date': "Sorry, I don't know which day to count from."}.get(problem.reason, "Sorry, %s doesn't add up." % quoted([problem.words])) }}
  cannot_look_up: >
    {% if call.inexpressible and call.inexpressible.words %}Sorry, I can't look that up by {{ quoted([call.inexpressible.words]) }}.
    {% else %}Sorry, I can't look that up. {{ scope() }}{% endif %} {{ prompt() }}
  confirm: >
    {% if call.leftovers %}I didn't follow {{ quoted(call.leftovers) or 'all of that' }}. Shall I look up {{ requests() }}?
    {% elif call.before.topic.task and call.frames[0].intent in (none, call.before.topic.task) and call.fills %}Did you say {{ values_heard() }}?
    {% else %}Did you ask for {{ requests() }}?{% endif %}
  values_heard: "{% for fill in call.fills %}{{ '' if loop.first else ', ' }}{{ one_value(fill) }}{% endfor %}"
  choose: "Did you say {{ one_of(call.candidates) }}"
  displace: "Do you mean {{ values_heard() }}, in place of {{ names(call.displaced) }}?"
  # It opens a reply that would leave a change to an earlier value unsaid.
  changes(changed, reply): >
    {% for fills in changed if not is_said(fills, reply | lower) %}{{ "That's now" if loop.first else ',' }} {{ new_value(fills) }}{{ '.' if loop.last else '' }}{% endfor %}
  is_said(fills, reply): >-
    {{ 'yes' if use('slot_value', fills) | lower in reply or not fills[1:] and use('one_value', fills[0]) | lower in reply else '' }}
  new_value(fills): "{{ slot_value(fills) }}"
  slot_value(fills): "{% if fills[0].kind == 'date' and fills[0].value != 'any' %}{{ days(fills) }}{% else %}{% for fill in fills %}{{ '' if loop.first else ' or ' }}{{ one_value(fill) }}{% endfor %}{% endif %}"
  which_of_two: "{{ prompt() }}"
  one_of(fills): "{{ one_value(fills[0]) }} or {{ one_value(fills[1]) }}?"
  one_value(fill): >
    {{ 'not' if fill.negated else '' }} {% if fill.value == 'any' %}any {{ fill.slot.split('_')[-1] }}{% elif fill.kind == 'date' %}{{ one_day(fill.value) }}
    {% elif fill.kind == 'time' %}{{ times([fill]) }}{% else %}{{ words.relation[fill.relation] }} {{ value_of(fill) }}{% endif %}
  # The caller has just said yes to the whole request, so its answer need not say it again.
  is_confirmed(answer): >-
    {{ 'yes' if 'confirmed' in call.fired and call.reading.fills | map(attribute='slot') | list == ['answer'] and not call.before.topic.task and call.answers == [answer] else '' }}
  requests: "{% for answer in call.answers %}{{ '' if loop.first else ', and' }} {{ request(answer) }}{% endfor %}"
  in_passing: "{% if call.fills and (call.decision == 'mention' or call.heard.get('answer') == 'no' or call.fills | selectattr('negated') | list) %}{{ requests() }}.{% endif %}"
  ask: "{{ in_passing() }} {{ directed_prompt(call.after.failures + 1) }}"
  answer: "{% for answer in call.answers %}{{ answer_in_doubt(answer) if answer.doubt and not call.first_row else one_answer(answer) }} {% endfor %}"
  one_answer(answer): "{{ use('answer_' ~ ('count' if answer.query.counts else answer.query.lookup), answer) }}"
  # Where a table's cells do not say, they are read out with no yes or no.
  answer_in_doubt(answer): >
    {% set doubt = answer.doubt %}{% if doubt.is_the_question %}{% for row, slots in doubt.to_read %}{{ as_listed(row, slots) }} {% endfor %}
    {% elif not doubt.any_fit %}{{ use('holiday_unknown', answer) if answer.opening.is_holiday else '' }} I can't find any {{ use('rows_like', answer) }} for certain. {{ rows_in_doubt(doubt) }}
    {% else %}{% set text = one_answer(answer) %}{% set told, stop, question = text.rpartition('. ') if text.endswith('?') else (text, '', '') %}
    {{ told ~ stop }} {{ rows_in_doubt(doubt) }} {{ question }}{% endif %}
  rows_in_doubt(doubt): >
    I can't tell for {{ counted(doubt.count, 'other') if doubt.any_fit else counted(doubt.count, words.table.one, words.table.several) }}.
    {% for row, slots in doubt.to_read %}{{ as_listed(row, slots) }} {% endfor %}
  as_listed(row, slots): >
    {% for slot in slots %}{% set cell, is_flag, whose = row.get(slot ~ ' as written') or row[words.column.get(slot, slot)], words.kind[slot] in ('is', 'has', 'does'), use('row_name', row) %}
    {% if words.kind[slot] == 'opening' %}{{ use('hours_of', row, cell) if loop.first or words.kind[slots[loop.index0 - 1]] != 'opening' else '' }}
    {% elif cell is none %}I don't know {{ 'whether %s %s' % (whose, use('flag', slot, true)) if is_flag else 'the %s for %s' % (words.label[slot], whose) }}.
    {% else %}For {{ whose }}, under {{ words.label[slot] }}, my list says: {{ cell if is_flag else use('cell', slot, cell) }}.{% endif %} {% endfor %}
  offer_more(answer): "{{ 'Would you like to hear more?' if answer == call.main and call.after.next_row < answer.rows | length else '' }}"
