# What a line says about the times in a diary.

words:
  before_choice: {}  # for each choice, such as `with`
  minor_choice: {}  # those that are left out of a list of times
  slot_currency: {}  # `said` and `sign`
  slot: {people: number of people}
  step: {later: something later, earlier: something earlier, soonest: as soon as possible, earliest: the earliest, latest: the latest,
         other_day: another day, other_time: another time, same_time: the same time}
  option: {1: first, 2: second, 3: third, -1: last}

phrases:
  a_noun(kind): "{{ 'an' if noun_of(kind)[0] in 'aeiou' else 'a' }} {{ noun_of(kind) }}"
  said_step(value): "{{ words.step[value] }}"
  said_option(value): "the {{ words.option.get(value.row if value is mapping else value, 'other') }} one"
  said_another(value): "another {{ label_of(value) }}"
  said_offset(value): "{{ length_of_time(value | abs) }} {{ 'later' if value > 0 else 'earlier' }}"
  said_length(value): "for {{ length_of_time(value) }}"
  said_cheapest(value): the cheapest
  said_people(value): "{{ counted(value, 'person', 'people') }}"
  slot_day(day): >
    {% set ahead = (to_date(day) - call.today).days %}{{ {0: 'today,', 1: 'tomorrow,'}.get(ahead, '') }} {{ one_day({'date': day, 'weekday': to_date(day).isoweekday()}) }}
  slot_choices(row, slots): >
    {% for slot in slots if row.get(slot) %}{{ words.before_choice.get(slot, 'at') }} {{ unbroken(name('slot_' ~ slot, row[slot])) }} {% endfor %}
  slot_told(row): "{{ slot_day(row.day) }} at {{ clock(row.clock) }} {{ slot_choices(row, call.plan.choices) }}"
  # Only a read-back, whose order has no code yet, names the thing and tells the caller's own details.
  slot_summary(booking): >
    {% set row, is_order = booking.details.rows[0], booking.code is not defined %}
    {% set party = said_people(booking.quantity) if 'people' in booking.details.slots else '' %}
    {{ '%s %s on' % (a_noun(booking.kind), party and 'for ' ~ party) if is_order else party and party ~ ' on' }}
    {{ one_day({'date': row.date, 'weekday': to_date(row.date).isoweekday()}) }} at {{ clock(row.time.replace(':', '') | int) }}
    {{ slot_choices(row, row | reject('in', ['date', 'time'])) }}. {{ slots_told(booking, ['people'] + row | list) if is_order else '' }}
  price_told(amount): >
    {% set currency = words.slot_currency %}{% if not amount %}nothing{% elif not currency %}{{ money(amount, '') }}
    {% else %}{{ either('%d %s %s' % (amount, currency.said, (amount * 100) | round | int % 100 or ''), money(amount, currency.sign)) }}{% endif %}

  # What is said before the store is asked opens the reply that follows.
  slot_preamble: >
    {% if call.outcome and call.outcome.result == 'checked' %}{{ either(call.before.last_reply, call.before.last_written) if call.before.last_reply else '' }}{% endif %}
    {{ 'Sorry, that time has just been taken. %s' % as_it_stands('') if 'slot_taken' in call.fired else '' }} {{ '' if call.fired[-1] in ('read_slot_back', 'nothing_free') else preamble() }}
    {{ services_instead(call.unfollowed[0], call.plan.unnamed_service) if call.plan and call.unfollowed and call.plan.unnamed_service else '' }}
    {% set days = call.reading.fills | selectattr('slot', 'eq', 'date') | map(attribute='words') | join(' ') %}
    {% if 'slot_many' in call.heard or 'every' in days.split() or 'each' in days.split() %}I can book one {{ noun() }} at a time.
    {% elif call.plan and call.plan.most == 1 and call.reading.fills | selectattr('slot', 'eq', 'people') | rejectattr('value', 'eq', 1) | list %}I can book for one person at a time.{% endif %}
    {{ prices_told(call.plan.prices) if call.plan and 'slot_price' in call.heard and call.fired[-1] != 'read_slot_back' else '' }}
  # `words.every_SLOT` has a choice's values as its keys.
  values_offered(slot): >
    {% set values = words['every_' ~ slot] | list %}For the {{ label_of(slot) }}, I have {{ '' if values else 'nothing free' }} {% for value in values[:9] %}
    {{ '' if loop.first else 'and' if loop.last and not values[9:] else ',' }} {{ name('slot_' ~ slot, value) }}{% endfor %}{{ ', and %d more' % (values | length - 9) if values[9:] else '' }}.
  # Words that were not followed may be a service that the diary lacks.
  services_instead(unknown, slot): >
    {% set before = (' ' ~ call.reading.text | lower).partition(' ' ~ unknown)[0].split()[-1:] %}
    {{ values_offered(slot) if before in (['a'], ['an'], ['for']) and words.get('every_' ~ slot, ()) | length in range(2, 7) else '' }}
  slot_list: "{{ values_offered(call.heard.slot_list) }} {{ prompt() }}"
  ask_wish: "{{ slot_preamble() }} {{ changes_told() }} {{ directed_prompt(2 if call.heard.get('change') == 'name' else call.after.failures + 1) }}"
  # What the times cannot show of the wish: their price, or that they are not of the length asked for.
  slot_remarks(rows): >
    {% set wished = call.topic.fills | selectattr('slot', 'eq', 'length') | map(attribute='value') | list %}{% set lengths = rows | map(attribute='minutes') | unique | list %}
    {% if wished and lengths != wished %}{{ 'That is for %s, not %s.' % (length_of_time(lengths[0]), length_of_time(wished[0])) if lengths[0] and not lengths[1:] else "I can't choose how long it lasts." }}{% endif %}
    {{ prices_told(rows | map(attribute='price') | unique | list) if call.topic.fills | selectattr('slot', 'eq', 'cheapest') | list else '' }}
  no_code: >
    Sorry, I can't find {{ a_noun(call.was_in or call.transactions | first) }} without its code. {{ 'You can ask me for a person.' if call.agent_is_in else '' }} Is there anything else?
  slot_wish: >
    {% set fills = call.topic.fills | rejectattr('negated') | rejectattr('value', 'eq', 'any') | list %}{% set slots = fills | map(attribute='slot') | list %}
    {{ 'later' if '_after' in slots else 'earlier' if '_before' in slots else 'else free' if '_not_at' in slots else 'free' }}
    {% for fill in fills if fill.slot in call.plan.diary.by %}{{ 'or' if loop.previtem is defined and loop.previtem.slot == fill.slot else '' }} {{ slot_choices({fill.slot: fill.value}, [fill.slot]) }}{% endfor %}
    {% for fill in fills if fill.slot == 'length' %}{{ said_length(fill.value) }}{% endfor %}
    {{ 'for %s' % said_people(call.plan.quantity) if call.plan.quantity > 1 else '' }}
    {{ days(fills | selectattr('slot', 'eq', 'date') | list) if 'date' in slots else '' }} {{ times(call.plan.offer.windows) }}
    {% for fill in call.topic.fills if fill.negated %}{{ 'other than' if loop.first else 'or' }} {{ said(fill.slot, fill.value) }} {% endfor %}
    {{ 'up to ' ~ slot_day(call.plan.offer.until) if call.plan.offer.until else '' }}
  # What all the times share is said once.
  slots_listed(rows): >
    {% set slots = call.plan.diary.by | reject('in', words.minor_choice | reject('in', call.topic.fills | map(attribute='slot') | list) | list) | list %}{% set each = call.plan.offer.differing(slots) %}
    {% for row in rows %}{{ '' if loop.first else ', or' if loop.last else ',' }}
    {{ slot_day(row.day) ~ ' at' if loop.first or row.day != loop.previtem.day else '' }} {{ clock(row.clock) }} {{ slot_choices(row, each) }}{% endfor %}
    {% set shared = slot_choices(rows[0], slots | reject('in', each)) | trim %}{{ (', all ' if rows[2:] else ', both ' if rows[1:] else '') ~ shared if shared else '' }}
  offer_slots: >
    {% set offer = call.plan.offer %}{{ slot_preamble() }}
    {% if offer.how == 'nearest' %}I have nothing {{ slot_wish() }}. The nearest I have is{% else %}I have{% endif %} {{ slots_listed(offer.rows) }}. {{ slot_remarks(offer.rows) }}
    {{ 'There are other times too.' if offer.others and offer.others | map(attribute='clock') | reject('in', offer.rows | map(attribute='clock') | list) | list else '' }}
    {{ directed_prompt(call.after.failures + 1) }}
  slot_chosen: >
    {% set rank = call.topic.fills | selectattr('slot', 'eq', '_rank') | map(attribute='value') | join %}{{ slot_preamble() }}
    {% if rank %}The {{ 'latest' if rank == 'latest' else 'earliest' }} I have is {{ slot_told(call.plan.row) }}.
    {% else %}I can do {{ slot_told(call.plan.row) }}.{% endif %} {{ slot_remarks([call.plan.row]) }} {{ prompt() }}
  read_slot_back: "{{ slot_preamble() }} {{ read_back() }}"
  nothing_free: "{{ slot_preamble() }} Sorry, I have no free time that would do. {{ as_it_stands('') }} Is there anything else?"
  cancel_instead: "That {{ noun() }} is for {{ summary(call.booking) }} Shall I cancel it?"
  party_too_large: >
    Sorry, I can book for {{ 'only one person' if call.plan.most == 1 else 'one to %d people' % call.plan.most }} at a time. {{ prompt() }}
  decline_time: "All right. {{ prompt() }}"
  slot_price: "{{ prices_told(call.plan.prices) }} {{ prompt() }}"
  prices_told(prices): >
    {% if not prices or prices | reject('number') | list %}Sorry, I don't have a price for that.
    {% else %}It's {{ 'from %s to' % price_told(prices | min) if prices[1:] else '' }} {{ price_told(prices | max) }}{{ ' each' if call.plan.quantity > 1 and not call.plan.is_by_party else '' }}.{% endif %}
  slots_so_far: "{{ 'So far I have %s.' % slot_told(call.plan.row) if call.plan.row else 'We have not chosen a time yet.' }} {{ as_it_stands('Nothing is booked yet.') }} {{ prompt() }}"

  ask_date: What day and time would suit you?
  direct_date: Please say a day, such as Thursday, or say, the earliest.
  keys_date: On your keypad, enter the month and the day, as four digits.
  keyed_date(keys): "{{ words.month.get(keys[:2] | int, '') }} {{ ordinal(keys[2:] | int) if keys | length == 4 else '' }}"
  ask_time: "{{ 'Would that suit you?' if call.plan.offer and not call.plan.offer.rows[1:] else 'Which time would you like?' if not call.plan.offer or call.plan.offer.differing(['day', 'clock']) else 'Which would you like?' }}"
  direct_time: "{{ 'Would that suit you? Please say yes or no.' if call.plan.offer and not call.plan.offer.rows[1:] else 'Please say the first one, the second one, or another day or time.' }}"
  keys_time: >
    {% for row in call.plan.offer.rows if call.plan.offer %}For {{ slot_day(row.day) }} at {{ clock(row.clock) }} {{ slot_choices(row, call.plan.offer.differing(call.plan.diary.services)) }}, press {{ loop.index }}. {% endfor %} For later times, press 4.
  keyed_time(keys): "{{ 'option ' ~ keys if keys in ('1', '2', '3') else 'later' if keys == '4' else '' }}"
  ask_people: For how many people?
  keys_people: On your keypad, enter the number of people, then the pound key.
  keyed_people(keys): "{{ keys }} people"
