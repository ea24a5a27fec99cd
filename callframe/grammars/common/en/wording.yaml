# What every domain says. A domain's wording.yaml adds phrases, or replaces one by using its name.

words:
  weekday: {1: Monday, 2: Tuesday, 3: Wednesday, 4: Thursday, 5: Friday, 6: Saturday, 7: Sunday}
  month: {1: January, 2: February, 3: March, 4: April, 5: May, 6: June, 7: July, 8: August, 9: September, 10: October, 11: November, 12: December}
  relation: {is: "", under: under, at_most: at most, over: over, at_least: at least}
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
    {% set cents = (amount * 100) | round | int %}{{ counted(cents // 100, 'dollar') if cents >= 100 or not cents else '' }}
    {{ 'and' if cents > 100 and cents % 100 else '' }} {{ counted(cents % 100, 'cent') if cents % 100 else '' }}
  ordinal(day): "{{ day }}{{ 'th' if day in (11, 12, 13) else {1: 'st', 2: 'nd', 3: 'rd'}.get(day % 10, 'th') }}"
  one_day(day): >
    {% if 'date' in day %}{% set when = to_date(day.date) %}{{ words.weekday[day.weekday] }}, {{ words.month[when.month] }}
    {{ ordinal(when.day) }}{{ ', %d' % when.year if (when - call.today).days not in range(365) else '' }}{% else
    %}{{ words.weekday[day.weekday] }}s{% endif %}
  days(fills): >
    {% set group = fills[0].value.get('of') %}{% if group == 'weekdays' %}on weekdays{% elif group == 'weekend' %}on the weekend{% elif group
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
    {% set heard = texts[:3] | join(', ') | replace('[unk]', '') | trim(', ') %}{% if heard %}"{{ heard | truncate(60, end='') }}"{% endif %}

  # Acts.
  greet: Hello. How can I help?
  invite: What would you like to know?
  examples: ""
  prompt: >
    {% if call.after.pending %}Please say yes or no.{% elif call.after.expected %}{{ question(call.after.expected) }}{% else %}{{ invite() }}{% endif %}
  question(slot): "{{ use('ask_' ~ slot) if can_say('ask_' ~ slot) else 'Which %s would you like?' % slot.replace('_', ' ') }}"
  silence: "{{ 'Are you still there?' if call.before.silences else 'I did not hear anything.' }} {{ prompt() }}"
  silence_goodbye: I still can't hear you, so I'll hang up now. Goodbye.
  goodbye: Thanks for calling. Goodbye.
  give_up: I'm sorry, I can't seem to help with this. Please try again later. Goodbye.
  repeat: "{{ call.before.last_reply or invite() }}"
  help: "{{ scope() }} {{ examples() }} You can also say repeat, go back, or start over."
  start_over: All right, let's start again. What would you like to know?
  hello: "Hello. {{ prompt() }}"
  thanks: You're welcome. What else would you like to know?
  go_on: "{{ prompt() if call.after.expected else 'What else would you like to know?' if call.after.topic.task else invite() }}"
  no_more: That's all of them. What else would you like to know?
  denied: Sorry about that. Please tell me again what you need.
  beyond: "Sorry, I have no information about {{ quoted([call.heard.beyond]) }}. {{ scope() }} {{ prompt() }}"
  too_long: Sorry, that was too much for me at once. Please ask one short question.
  not_understood: >
    Sorry, I didn't understand that. {% if call.before.failures %}{{ scope() }} {{ examples() }}{% else %}{{ prompt() }}{% endif %}
  bad_pick: "Sorry, I'm not sure which one you mean. {{ prompt() }}"
  unknown_value: >
    {% set problem = call.problems[0] %}{% set heard = quoted([problem.words]) %}
    Sorry, I don't know {{ heard or 'that name' }}. {{ question(problem.slot) }}
  impossible_value: "{{ what_is_wrong() }} {{ question(call.problems[0].slot) }}"
  nearest_value: "{{ what_is_wrong() }} Shall I look up {{ requests() }}?"
  what_is_wrong: >
    {% set problem = call.problems[0] %}
    {{ {'no_such_date': "Sorry, there's no such date.", 'weekday_mismatch': "Sorry, that date doesn't fall on that day of the week.",
        'no_such_time': "Sorry, there's no such time."}.get(problem.reason, "Sorry, %s doesn't add up." % quoted([problem.words])) }}
  cannot_look_up: >
    {% if call.inexpressible and call.inexpressible.words %}Sorry, I can't look that up by {{ quoted([call.inexpressible.words]) }}.
    {% else %}Sorry, I can't look that up. {{ scope() }}{% endif %} {{ invite() }}
  confirm: >
    {% if call.leftovers %}I didn't follow {{ quoted(call.leftovers) or 'all of that' }}. Shall I look up{% else %}Did you ask for{% endif %} {{ requests() }}?
  requests: "{% for answer in call.answers %}{{ '' if loop.first else ', and' }} {{ request(answer) }}{% endfor %}"
  ask: "{{ question(call.missing[0]) }}"
  answer: "{% for answer in call.answers %}{{ use('answer_' ~ ('count' if answer.query.counts else answer.query.lookup), answer) }} {% endfor %}"
  offer_more(answer): "{{ 'Would you like to hear more?' if call.answers | length == 1 and call.after.next_row < answer.rows | length else '' }}"
