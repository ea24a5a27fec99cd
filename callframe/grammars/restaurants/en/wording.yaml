# What the restaurant line says. Phrases are Jinja; `a` is an answer, with its slots and its rows.

title: Restaurant guide
notice: The town of Wrenmouth and its restaurants are fictional.
suggestions:
  - I'm looking for a cheap restaurant in the north
  - Italian food in the centre
  - What's the phone number?
  - Is there anything else?
  - Book a table for two tomorrow at seven

words:
  pricerange: {cheap: cheap, moderate: moderately priced, expensive: expensive}
  transaction: {reservation: reservation}
  column: {phone: phone number, addr: address, postcode: postcode, food: kind of food, area: area, pricerange: price range}

phrases:
  greeting: Welcome to the restaurant guide. What kind of restaurant are you looking for?
  start_over: "All right, let's start again. {{ invite() }}"
  scope: I can find a restaurant by food, area and price, give you its address and phone number, and book a table.
  examples: For example, say, a cheap Italian restaurant in the centre.
  invite: What kind of restaurant are you looking for?
  ask_food: What kind of food would you like?
  ask_area: Which part of town would you like?
  ask_pricerange: Would you like somewhere cheap, moderate or expensive?
  ask_restaurant: >
    {% if call.plan.suggested %}Shall I book at {{ capitals(call.plan.suggested.name) }}?
    {% else %}Which restaurant? To find one, tell me what kind of food you'd like.{% endif %}
  ask_first_name: "{{ name_so_far() }} And your first name?"
  ask_last_name: "{{ name_so_far() }} And your last name?"
  name_so_far: "{% for fill in call.reading.fills if fill.slot == 'name' and fill not in call.changed %}I have {{ fill.value }}.{% endfor %}"
  direct_first_name: Please spell your first name with words, like B as in boy.
  direct_last_name: Please spell your last name with words, like B as in boy.
  keys_first_name: "On your keypad, {{ two_keys_each() }} Then press the pound key."
  keys_last_name: "{{ keys_first_name() }}"
  keyed_first_name(keys): "{{ keyed_name(keys) }}"
  keyed_last_name(keys): "{{ keyed_name(keys) }}"

  # Values.
  capitals(text): "{{ text | title if text is lower else text }}"
  value_of(fill): >
    {%- if fill.value == 'any' %}any {{ words.column[fill.slot] }}
    {%- elif fill.kind == 'pricerange' %}{{ words.pricerange[fill.value] }}
    {%- elif fill.kind == 'area' %}the {{ fill.value }}
    {%- else %}{{ capitals(fill.value) }}{% endif -%}
  one_value(fill): "{{ 'not' if fill.negated else '' }} {{ value_of(fill) }}"
  one_by_one(code): "{% for group in code.upper().split() %}{{ group | join(' ') }}{{ '' if loop.last or group | length == 1 else ',' }} {% endfor %}"

  # The request, read back.
  wanted(a, noun): >
    {{ names(a.given('pricerange')) }} {{ names(a.given('food')) }} {{ noun }}
    {{ 'called ' ~ names(a.given('restaurant')) if a.given('restaurant') else '' }} {{ 'in ' ~ names(a.given('area')) if a.given('area') else '' }}
    {% for fill in a.fills if fill.negated %}{{ ', leaving out' if loop.first else 'and' }} {{ value_of(fill) }} {% endfor %}
  request(a): "{{ names(a.given('restaurant')) or wanted(a, 'restaurants') }}"

  # Restaurants.
  described(row): >
    {% set kind = words.pricerange.get(row.pricerange, '') ~ ' ' ~ capitals(row.food or '') %}
    {{ capitals(row.name) }} is {{ 'an' if kind.strip().lower().startswith(('a', 'ex', 'i', 'o')) else 'a' }} {{ kind }} restaurant
    {{ 'in the ' ~ row.area ~ ' of town' if row.area else '' }}.
  fact(row, column): >
    {% if not row[column] %}I don't have the {{ words.column[column] }}.
    {% elif column == 'phone' %}The phone number is {{ one_by_one(row.phone) }}.
    {% elif column == 'postcode' %}The postcode is {{ one_by_one(row.postcode) }}.
    {% elif column == 'addr' %}The address is {{ capitals(row.addr) }}.
    {% elif column == 'food' %}It serves {{ capitals(row.food) }} food.
    {% elif column == 'area' %}It's in the {{ row.area }} of town.
    {% elif column == 'pricerange' %}It's {{ words.pricerange.get(row.pricerange, row.pricerange) }}.
    {% else %}It's called {{ capitals(row.name) }}.{% endif %}
  facts(row): >
    {% for column in ('food', 'area', 'pricerange') if call.all_heard('is_' ~ column) %}
    {{ '' if not row[column] else 'Yes.' if row[column] in call.all_heard('is_' ~ column) else 'No.' }} {{ fact(row, column) }} {% endfor %}
    {% for column in call.all_heard('detail') %}{{ fact(row, column) }} {% endfor %}
  about_offer: "{{ facts(call.before.listed[0]) }}"
  nothing_offered: "Let's find a restaurant first. {{ question(call.after.expected) if call.after.expected else invite() }}"
  no_other: "I know of no other {{ wanted(call.main, 'restaurants') if call.main else 'restaurants' }}. What else would you like?"
  answer_named(a): "{{ answer_restaurants(a) }}"
  answer_restaurants(a): >
    {% if not a.rows %}Sorry, I know of no {{ wanted(a, 'restaurants') }}.
      {% if a.relaxed and a.relaxed.slot != 'food' %}But {{ described(a.relaxed.nearest) }}{% else %}What else would you like?{% endif %}
    {% elif call.narrowing %}I know {{ a.rows | length }} {{ wanted(a, 'restaurants') }}. {{ question(call.narrowing) }}
    {% else %}{% for row in call.rows_to_read(a) %}{{ described(row) }} {{ facts(row) }}{% endfor %}
      {% if not call.first_row and a.rows | length > 1 and not call.heard.get('detail') %}I know {{ counted(a.rows | length - 1, 'other') }} like it.{% endif %}
    {% endif %}

  # Reservations.
  summary_reservation(booking): >
    {% set row = booking.details.rows[0] %}{{ 'a table for' if booking.code is not defined else '' }} {{ said_people(booking.quantity) }} at {{ unbroken(capitals(row.restaurant)) }},
    on {{ one_day({'date': row.date, 'weekday': to_date(row.date).isoweekday()}) }} at {{ clock(row.time.replace(':', '') | int) }}.
  suggest: >
    {{ preamble() }} {{ changes_told(call.plan.diary.found_by + ['restaurant']) }}
    {% if call.plan.suggested %}{{ described(call.plan.suggested) }} Shall I book there?
    {% else %}I know of no {{ 'other' if call.topic.fills | selectattr('slot', 'eq', 'restaurant') | selectattr('negated') | list else '' }} restaurant like that.
    What else would you like?{% endif %}
  about_table: >
    {% if call.in_diary and (call.plan.suggested or call.plan.row or call.plan.offer) %}{{ facts(call.plan.suggested or call.plan.row or call.plan.offer.rows[0]) }} {{ prompt() }}
    {% else %}{% for slot, _, row in call.booking.details.request if slot == 'slot' %}{{ facts(row) }}{% endfor %} Is there anything else?{% endif %}

tables:
  restaurants: &columns
    Name: "{{ capitals(row.name) }}"
    Food: "{{ capitals(row.food or '') }}"
    Area: "{{ capitals(row.area or '') }}"
    Price: "{{ capitals(row.pricerange or '') }}"
    Address: "{{ capitals(row.addr or '') }}"
    Phone: "{{ row.phone or '' }}"
  named: *columns
