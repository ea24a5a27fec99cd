# What a line says in any transaction.

words:
  letter: {"'": apostrophe, "-": hyphen, " ": space}
  sign: {.: dot, "@": at, "-": dash, _: underscore, "+": plus, "'": apostrophe}
  familiar: {gmail: G mail, hotmail: hotmail, outlook: outlook, yahoo: yahoo, icloud: I cloud, com: com, org: org, net: net, co: co, gov: gov}  # said whole
  transaction: {}  # what each is called
  slot: {phone: phone number, email: email address}  # and each slot, where its name will not do
  done: {}  # what is done to each, where that is not booking or sending
  told: {first_words: "At first you said:"}  # what leads up to a value, in place of "The SLOT is"

phrases:
  # A form's values. `said_SLOT(value)` has the last word on how one is said.
  said(slot, value): >
    {% if can_say('said_' ~ slot) %}{{ use('said_' ~ slot, value) }}{% elif value is not mapping %}{{ value }}
    {% elif 'said' in value %}{{ times([{'value': value}]) }}{% else %}{{ one_day(value) }}{% endif %}
  said_name(value): "{{ spelled(value) }}"
  said_code(value): "{{ digits(value) }}"
  value_told(fill): >
    {% if fill.value == 'any' %}any {{ label_of(fill.slot) }}{% elif fill.kind == 'withheld' %}no {{ label_of(fill.slot) }}{% else %}{{ 'not' if fill.negated else '' }}
    {{ said(fill.slot, fill.value if fill.value is mapping or can_say('said_' ~ fill.slot) else name(fill.kind, fill.value)) }}{% endif %}
  label_of(slot): "{{ words.slot.get(slot) or slot.replace('_', ' ') }}"
  noun_of(kind): "{{ words.transaction.get(kind) or 'booking' }}"
  # It follows "That's" or "That booking is for", and ends its sentence.
  summary(booking): >
    {% if can_say('summary_' ~ booking.kind) %}{{ use('summary_' ~ booking.kind, booking) }}
    {% else %}your {{ noun_of(booking.kind) }}. {{ slots_told(booking) }}{% endif %}
  slots_told(booking, but=()): >
    {% set spec = call.transactions[booking.kind] %}{% for slot, value in booking.details.slots.items() if slot not in but and slot not in spec.carries %}
    {{ words.told.get(slot) or 'The %s is' % label_of(slot) }} {{ own_words(value) if slot in spec.verbatim or slot == 'first_words' else said(slot, value) ~ '.' }} {% endfor %}
  own_words(text): >
    "{{ text | replace('[unk]', '...') | trim }}"{{ '' if text[-1] in '.?!' else '.' }}
  noun: "{{ noun_of(in_hand() or call.booking and call.booking.kind) }}"
  total(booking, verb='is'): "{{ '' if booking.price is none else 'The total %s %s.' % (verb, price_told(booking.price)) }}"
  price_told(amount): "{{ dollars(amount) }}"

  # A record that has no code is sent, and not booked.
  in_hand: "{{ call.transaction or call.was_in or '' }}"
  is_sent: "{{ 'yes' if in_hand() and not call.transactions[in_hand()].reference else '' }}"
  done: "{{ words.done.get(in_hand()) or ('sent' if is_sent() else 'booked') }}"
  preamble: >
    {% if call.was_in and call.before.topic.goal == 'book' and call.was_in != call.transaction %}I have dropped the {{ noun_of(call.was_in) }}.{% endif %}
    {% if 'move_found' in call.fired and not call.after.offer %}That {{ noun() }} is for {{ summary(call.outcome.booking) }}{% endif %}
    {{ cannot_serve() if call.heard.get('beyond') else '' }} {% if quoted(call.unfollowed) %}I didn't follow {{ quoted(call.unfollowed) }}.{% endif %}

  # Acts.
  ask_name: "What name {{ 'shall I put down' if call.after.topic.goal == 'book' else 'is it under' }}?"
  changes_told(but=()): >
    {% for fill in call.changed if fill.slot not in but %}{{ "That's now" if loop.first else ',' }} {{ value_told(fill) }}{{ '.' if loop.last else '' }}{% endfor %}
  ask_for: >
    {{ preamble() }} {{ changes_told() }} {{ directed_prompt(2 if call.heard.get('change') == 'name' else call.after.failures + 1) }}
  check_value: >
    {% if call.collecting %}Did you say {% set span = call.fills | selectattr('kind', 'eq', 'date') | rejectattr('negated') | selectattr('value.of', 'defined') | list %}
    {% for fill in call.wholes(call.fills) if fill not in span[1:] %}{{ '' if loop.first else ',' }} {{ days(span) if fill in span else value_told(fill) }}{% endfor %}?{% else %}{{ confirm() }}{% endif %}
  wrong_value: >
    {% set problem = call.problems[0] %}
    {{ "Sorry, I don't know %s." % (quoted([problem.words]) or 'that') if problem.reason == 'unknown' else what_is_wrong() }} {{ directed_prompt(call.after.failures + 1) }}
  obstacle: >
    {% if call.plan.obstacle.reason == 'quantity' %}Sorry, I can take one to {{ call.plan.most }}.{% else %}Sorry, I can't do that.{% endif %} {{ prompt() }}
  read_back: >
    {% set order = call.after.offer %}{{ preamble() }} {{ 'Something has changed since I read it.' if call.lapsed and call.agreed else '' }}
    That's {{ summary(order) }} {{ 'The name is %s.' % spelled(order.holder) if order.holder else '' }} {{ total(order) }} {{ beside_others(order) }} {{ offer_question() }}
  beside_others(order): >
    {% if order.replaces %}This replaces your earlier {{ noun_of(order.kind) }}.
    {% elif call.standing | selectattr('kind', 'eq', order.kind) | list %}This is another {{ noun_of(order.kind) }}, as well as the one you have.{% endif %}
  offer_question: >
    {% if call.topic.goal != 'book' %}{{ 'Shall I cancel it?' if call.topic.goal == 'cancel' else 'Shall I try again?' }}
    {% elif can_say('offer_question_' ~ in_hand()) %}{{ use('offer_question_' ~ in_hand()) }}{% else %}Shall I {{ 'send' if is_sent() else 'book' }} it?{% endif %}
  what_to_change: "All right{{ '. ' ~ as_it_stands('') if as_it_stands('') | trim else ', nothing is %s.' % done() }} What should I change?"
  abandon: "All right{{ '. ' ~ as_it_stands('') if as_it_stands('') | trim and not is_sent() else \", I haven't %s anything.\" % done() }} Is there anything else?"
  booked: >
    {% if is_sent() %}Thank you. I have passed on your {{ noun_of(call.transaction) }}.
    {% else %}You're booked{{ ', in place of your earlier %s' % noun_of(call.transaction) if call.before.errand.replaces else '' }}. {{ code_told() }}{% endif %} Is there anything else?
  code_told: >
    {% set code = digits(call.outcome.booking.code) %}Your {{ 'new' if call.before.errand.replaces else '' }} code is {{ code }}. {{ either('Once more, ' ~ code ~ '.', '') }}
  sold_out: "Sorry, that has just been taken{{ '. ' ~ as_it_stands('') if as_it_stands('') | trim else ', so nothing is booked.' }} {{ prompt() }}"
  found: >
    {% set booking = call.outcome.booking %}{{ 'That %s %s for' % (noun(), 'was cancelled. It was' if booking.status == 'cancelled' else 'is') }}
    {{ summary(booking) }} {{ total(booking, 'was' if booking.status == 'cancelled' else 'is') }} Is there anything else?
  cancel_too: "That one is cancelled. The next is for {{ summary(call.after.bookings[-1].booking) }} Shall I cancel that too?"
  next_code: "That one is cancelled. Now for the next. {{ prompt() }}"
  offer_cancel: "{{ 'One at a time, then. The first' if call.topic.more_to_cancel else 'That ' ~ noun() }} is for {{ summary(call.outcome.booking) }} Shall I cancel it?"
  move_what: "That {{ noun() }} is for {{ summary(call.outcome.booking) }} What should I change?"
  too_late: Sorry, that has already begun, so the {{ noun() }} can't be changed or cancelled. Is there anything else?
  back_to_form: "Now, back to your {{ noun_of(call.transaction) }}. {{ prompt() }}"
  goodbye: >
    {% if call.topic.goal == 'book' and is_sent() and not call.before.unsure %}Your {{ noun_of(call.transaction) }} has not been sent.
    {% elif call.topic.goal == 'book' or call.before.unsure or call.before.waiting %}{{ as_it_stands('Nothing has been %s.' % done()) }}{% endif %} Thanks for calling. Goodbye.
  so_far: >
    {% if call.has_request and call.collecting %}So far I have {% for fill in call.topic.fills %}{{ '' if loop.first else ',' }} {{ value_told(fill) }}{% endfor %}. {{ as_it_stands('') }}
    {% elif call.has_request and call.answers %}So far I have {{ requests() }}. {{ as_it_stands('') }}
    {% elif call.standing %}You have a booking for {{ summary(call.standing[-1]) }}{% else %}{{ as_it_stands('I have nothing yet.') }}{% endif %} {{ prompt() }}
  # Bookings.
  digits(code): "{{ either(code[:3] | join(' ') ~ ', ' ~ code[3:] | join(' '), code) }}"
  spelled(holder): >
    {% set called = holder.title() if holder.islower() else holder %}
    {% set spoken %}{{ called }}, spelled{% for letter in holder | upper %} {{ words.letter.get(letter, letter) }}{% endfor %}{% endset %}
    {{ either(spoken, called) }}
  # Only where the call has no booking is it true that nothing is booked.
  as_it_stands(otherwise): >
    {% if call.before.unsure %}I can't tell if your last request went through.
    {% elif call.standing %}Your {{ noun_of(call.standing[0].kind) ~ ' stands as it was' if not call.standing[1:] else 'bookings stand as they were' }}.
    {% else %}{{ otherwise }}{% endif %}
  booking_stands: "Your {{ noun() }} is already made, and it stands. Would you like to cancel it?"
  stays_cancelled: That {{ noun() }} is cancelled, and I can't bring it back, though I can make a new one. What would you like to do?
  code_again: >
    {% if call.standing %}Your code is {{ digits(call.standing[-1].code) }}.{% else %}I have no booking code for you on this call.{% endif %} {{ prompt() }}
  locked_out: >
    Sorry, there have been too many wrong tries, so looking up that booking is locked for now. Please try again later. What else would you like to know?
  spell_name: "{{ directed_prompt(call.after.failures + 1) }}"
  yes_or_no: "Sorry, I need a clear yes or no. {{ directed_prompt(call.after.failures + 1) }}"
  commit: One moment.
  store_unsure: Sorry, I lost the booking system, and I can't tell if that went through. It won't be done twice. Shall I try again?
  store_failed: "Sorry, I couldn't reach the booking system{{ '. ' ~ as_it_stands('') if call.before.unsure else ', so nothing has changed.' }} Shall I try again?"
  cancelled: "Your {{ noun() }} is cancelled. {{ 'The other one that you have still stands.' if call.standing | length == 1 else 'Your other bookings stand as they were.' if call.standing else '' }} Is there anything else?"
  kept: "All right{{ '. ' ~ as_it_stands('') if call.before.unsure else ', your %s stays as it is.' % noun_of(call.standing[-1].kind) if call.standing else '.' }} Is there anything else?"
  not_found: "I can't find {{ 'an' if noun()[0] in 'aeiou' else 'a' }} {{ noun() }} with that code and name. Let's try again. {{ prompt() }}"
  no_tries_left: Sorry, I can't find that {{ noun() }}, and I can't look for another on this call. What else would you like to know?
  start_over: "All right, let's start again. {{ as_it_stands('') }} What would you like to know?"

  # A name and a code.
  ask_code: What's your six digit {{ noun() }} code?
  direct_name: Please spell the last name.
  direct_code: Please say the six digits, one by one.
  keys_name: >
    {% if call.after.failures < 3 %}Please spell the last name with words, like B as in boy.{% else %}On your keypad, enter two digits
    for each letter of the last name: its key, then its place on that key. For K, that's 5, 2. Then press the pound key.{% endif %}
  keys_code: On your keypad, enter the six digits.
  # "O K" would be read as a word, so that K is given as kilo.
  keyed_signs(keys): >
    {% set on_key = {'1': '.@-_', '2': 'abc', '3': 'def', '4': 'ghi', '5': 'jkl', '6': 'mno', '7': 'pqrs', '8': 'tuv', '9': 'wxyz'} %}
    {% set signs %}{% for key, place in keys | batch(2, '9') %}{{ key if place == '0' else on_key.get(key, '')[place | int - 1:place | int] }}{% endfor %}{% endset %}
    {{ signs if signs | length * 2 == keys | length else '' }}
  keyed_name(keys): "{{ keyed_signs(keys) | trim | join(' ') | replace('o k', 'o kilo') if (keyed_signs(keys) | trim).isalpha() else '' }}"
  keyed_code(keys): "{{ keys }}"

  # A phone number, a postcode and an email address.
  ask_rest: Yes, and the rest?
  ask_phone: What's your phone number?
  ask_postcode: What's your postcode?
  ask_email: What's your email address?
  direct_phone: Please say the whole number, one digit at a time.
  direct_postcode: Please say the postcode one character at a time, with a word for any letter, like B as in boy.
  direct_email: Please spell the address, and say dot and at where they come.
  keys_phone: On your keypad, enter the number, then press the pound key.
  keys_postcode: >
    On your keypad, enter the postcode, then press the pound key. If it has letters, {{ two_keys_each() }}
  keys_email: "On your keypad, {{ two_keys_each() }} For dot, press 1, 1, and for at, 1, 2. Then press the pound key."
  two_keys_each: "press two keys for each character. A letter is its key, then its place on that key: K is 5, 2. A digit is its key, then 0."
  keyed_phone(keys): "{{ keys }}"
  keyed_postcode(keys): "{{ keys if keys | length < 10 else keyed_signs(keys) }}"
  keyed_email(keys): "{{ keyed_signs(keys) }}"
  said_phone(value): "{{ written_value('phone', value) }}"
  said_postcode(value): "{{ written_value('postcode', value) }}"
  said_email(value): "{{ written_value('email', value) }}"
  written_value(kind, value): "{{ either(email_aloud(value) if kind == 'email' else groups_aloud(value, kind), unbroken(value)) }}"
  one_by_one(signs): "{% for sign in signs | upper %}{{ words.sign.get(sign, sign) }} {% endfor %}"
  email_aloud(address): >
    {% set user, _, host = address.partition('@') %}{{ one_by_one(user) }}, {{ words.sign['@'] }}
    {% for part in host.split('.') %}{{ '' if loop.first else words.sign['.'] }} {{ words.familiar.get(part) or one_by_one(part) }} {% endfor %}
  groups_aloud(value, kind): >
    {% for group in value.replace('(', '').replace(')', '').replace('-', ' ').split() %}{{ '' if loop.first else ',' }}
    {% if kind == 'phone' and group[0] == 'x' %}extension {{ one_by_one(group[1:]) }}{% elif group | length > 5 %}{{ one_by_one(group[:3]) }}, {{ one_by_one(group[3:]) }}
    {% else %}{{ one_by_one(group) }}{% endif %}{% endfor %}
