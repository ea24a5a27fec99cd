# What the flight line says. Phrases are Jinja; `a` is an answer, with its slots and its rows.

title: Renseignements sur les vols
notice: Ces horaires sont fictifs. Les villes et les compagnies sont réelles; les vols et les tarifs ne le sont pas.
suggestions:
  - Je voudrais aller de Boston à Denver demain matin
  - Quel est le tarif le moins cher de Dallas à San Francisco?
  - Quelles compagnies ont des vols sans escale d'Atlanta à Chicago?
  - Comment aller de l'aéroport de Denver au centre-ville?

words:
  # These follow "vol" or "tarif", both masculine. A bar comes before the plural.
  order:
    cheapest: le moins cher|les moins chers
    dearest: le plus cher|les plus chers
    earliest: partant le plus tôt
    latest: partant le plus tard
    earliest_arrival: arrivant le plus tôt
    latest_arrival: arrivant le plus tard
    shortest: le plus court|les plus courts
    longest: le plus long|les plus longs
    shortest_layover: à l'escale la plus courte|à l'escale la plus courte
    longest_layover: à l'escale la plus longue|à l'escale la plus longue
    closest: le plus proche|les plus proches
    fewest_stops: le plus direct|les plus directs
    most_stops: le moins direct|les moins directs
    smallest: sur le plus petit appareil
    largest: sur le plus gros appareil
  choice:
    nonstop: sans escale
    stopping: avec escale
    direct: direct|directs
    connecting: avec correspondance
    daily: quotidien|quotidiens
    overnight: arrivant le lendemain
    one_way: aller simple
    round_trip: aller-retour
    none: sans repas
    FIRST: en première classe
    BUSINESS: en classe affaires
    COACH: en classe touriste
    ECONOMY: en classe économique
    PREMIUM: en classe économique supérieure
    THRIFT: en classe super économique
    DISCOUNT: à prix réduit
    STANDARD: en classe standard
    SHUTTLE: en navette
    BREAKFAST: petit-déjeuner
    LUNCH: déjeuner
    DINNER: dîner
    SNACK: collation
    JET: avion à réaction
    TURBOPROP: turbopropulseur
    wide_body: gros-porteur
  without:
    price: à un prix plus élevé
    duration: de plus longue durée
    meal: si le repas importe peu
    aircraft: sur d'autres appareils
    manufacturer: sur d'autres appareils
    build: sur d'autres appareils
    via: par d'autres itinéraires
    routing: si les escales importent peu
    stops: si les escales importent peu
    airline: sur d'autres compagnies
    cabin: dans d'autres classes
    fare_code: dans d'autres classes
    flight_number: sous d'autres numéros
    date: à d'autres dates
    arrive_date: arrivant un autre jour
    layover: si la durée de l'escale importe peu
  day_code: {MO: lundi, TU: mardi, WE: mercredi, TH: jeudi, FR: vendredi, SA: samedi, SU: dimanche}
  # The singular, the plural and the gender.
  subject:
    request(fare): tarif|tarifs|m
    request(airline): compagnie|compagnies|f
    request(aircraft): type d'appareil|types d'appareil|m
    request(capacity): type d'appareil|types d'appareil|m
    request(meal): repas|repas|m
    request(class): classe|classes|f
    request(restriction): restriction|restrictions|f
    request(city): ville|villes|f
    request(airport): aéroport|aéroports|m
    request(stops): escale|escales|f
    request(days): jour|jours|m
  # The database describes these in English.
  other_code:
    AP: un tarif à acheter à l'avance
    EX: un tarif excursion, avec des limites de séjour
    "N": à la fin d'un code tarifaire, les vols de nuit seulement
    W: à la fin d'un code tarifaire, le week-end seulement
    X: à la fin d'un code tarifaire, en semaine seulement
    GMT: l'heure de Greenwich
    UNLTD: illimité

phrases:
  greeting: Bienvenue au service de renseignements sur les vols. Où souhaitez-vous aller?
  scope: Je peux réserver des vols, et vous renseigner sur les horaires, les tarifs, les compagnies, les aéroports et les transports au sol.
  examples: "Dites par exemple: les vols de Boston à Denver demain matin."
  cannot_serve: >
    {% if call.heard.beyond == 'payment' %}Je ne prends aucun paiement: ne me donnez pas de numéro de carte.
    {% elif call.heard.beyond == 'not_a_flight' %}Désolée, je ne peux pas réserver cela.
    {% elif call.heard.beyond == 'between_cities' %}Désolée, entre deux villes je ne connais que les vols.
    {% else %}Désolée, je n'ai pas d'informations sur {{ quoted([call.heard.beyond]) }}.{% endif %}
  no_request: "Désolée, je ne peux pas vous aider pour cela. {{ scope() }} {{ invite() }}"
  ask_origin: De quelle ville partez-vous?
  ask_destination: Où souhaitez-vous aller?
  ask_via: Où souhaitez-vous faire escale?
  ask_either_end: Quelle ville ou quel aéroport?
  ask_city: Dans quelle ville?
  ask_date: Quel jour souhaitez-vous partir?
  ask_arrive_date: Quel jour souhaitez-vous arriver?
  ask_return_date: "{{ 'Quel jour pour le second vol?' if call.goes_on else 'Quel jour revenez-vous?' }}"
  ask_depart_time: À quelle heure souhaitez-vous partir?
  ask_arrive_time: À quelle heure souhaitez-vous arriver?
  ask_return_time: À quelle heure souhaitez-vous repartir?
  ask_return_arrive_time: À quelle heure souhaitez-vous être de retour?
  ask_airline: Quelle compagnie souhaitez-vous?
  ask_other_code: Quel code dois-je vous expliquer?
  ask_flight_id: Quel vol souhaitez-vous?
  ask_return_flight: "{{ ask_flight_id() }}"
  ask_passengers: Combien de personnes voyagent?
  ask_cabin: Souhaitez-vous la classe économique, la classe affaires ou la première classe?
  ask_name: À quel nom de famille est la réservation?

  # After one failure, and after two.
  direct_origin: Dites seulement la ville de départ.
  direct_destination: Dites seulement la ville d'arrivée.
  direct_date: Dites un jour, par exemple demain, ou le 3 mars.
  direct_return_date: "{{ direct_date() }}"
  direct_depart_time: Dites une heure, par exemple le matin, ou peu importe.
  keys_origin: Sur votre clavier, épelez la ville de départ, puis appuyez sur dièse.
  keys_destination: Sur votre clavier, épelez la ville d'arrivée, puis appuyez sur dièse.
  keys_date: Sur votre clavier, tapez le jour puis le mois, en quatre chiffres.
  keys_return_date: "{{ keys_date() }}"
  keys_depart_time: Sur votre clavier, tapez l'heure et les minutes, en quatre chiffres.
  keys_passengers: Sur votre clavier, tapez le nombre de personnes.
  keys_cabin: Pour la classe économique, tapez 1. Pour la classe affaires, tapez 2. Pour la première classe, tapez 3.
  keyed_origin(keys): "{{ name_for_keys('city', keys) or name_for_keys('city', '52' ~ keys) }}"  # "La" may be left out
  keyed_destination(keys): "{{ keyed_origin(keys) }}"
  keyed_city(keys): "{{ keyed_origin(keys) }}"
  keyed_date(keys): >
    {% if keys | length == 4 and keys[2:] | int in words.month and 0 < keys[:2] | int < 32 %}le {{ ordinal(keys[:2] | int) }} {{ words.month[keys[2:] | int] }}{% endif %}
  keyed_return_date(keys): "{{ keyed_date(keys) }}"
  keyed_depart_time(keys): >
    {% if keys | length == 4 and keys | int < 2400 %}vers {{ clock(keys | int) }} {{ 'du matin' if 100 <= keys | int < 500 else '' }}{% endif %}
  keyed_return_time(keys): "{{ keyed_depart_time(keys) }}"
  keyed_passengers(keys): "{{ 'une personne' if keys | int == 1 else keys ~ ' personnes' }}"
  keyed_cabin(keys): "{{ {'1': 'classe économique', '2': 'classe affaires', '3': 'première classe'}.get(keys, '') }}"

  # Values.
  agreed(forms, plural=false): "{{ forms.split('|')[-1 if plural else 0] }}"
  # "À Denver", "au Texas", "en Floride", "dans l'État de New York".
  within(place): >-
    {% if place.startswith("l'État") %}dans {{ place }}{% elif place.startswith(('la ', "l'")) and not place.startswith("l'aéroport")
    %}en {{ place[2:] | trim }}{% else %}{{ at(place) }}{% endif %}
  from_place(place): "{{ of(place[2:] if place.startswith('la ') else place) }}"
  toward(place): vers {{ place }}
  airport(code): "l'aéroport {{ name('airport', code) }}"
  airport_city(code): >-
    {% set city = name('airport_city', code) %}{{ name('city', city | upper) if name('city', city | upper) != city | upper else city }}
  value_of(fill): >
    {%- if fill.kind in ('airport', 'airport_code', 'airport_place') %}{{ airport(fill.value) }}
    {%- elif fill.kind == 'airline_code' %}{{ name('airline', fill.value) }}
    {%- elif fill.kind == 'aircraft_code' %}{{ name('aircraft_model', fill.value) }}
    {%- elif fill.slot == 'connection' %}{{ fill.value[:3] }} puis {{ fill.value[3:] }}
    {%- elif fill.slot == 'code' %}{{ digits(fill.value) }}
    {%- elif fill.slot == 'name' %}{{ spelled(fill.value) }}
    {%- elif fill.slot == 'passengers' %}{{ counted(fill.value, 'passager') }}
    {%- elif fill.slot in ('flight_id', 'return_flight') %}{% set row = call.plan.row(fill) %}{{ flight_name(row) if row else 'ce vol' }}
    {%- elif fill.slot == 'order' %}{{ agreed(words.order[fill.value]) }}
    {%- else %}{{ agreed(words.choice.get(fill.value) or name(fill.kind, fill.value)) }}{% endif -%}
  flight_name(row): >
    {% set number = row.flight_number or row.airline_flight.split('/')[0][2:] | int %}le vol {{ name('airline', row.airline_code) }} {{ number or '' }}
  connections(row): >
    {% if not row.flight_number %}{% for leg in row.airline_flight.split('/')[1:] if leg[2:] | int %}, en correspondance avec le vol
    {{ name('airline', leg[:2]) if leg[:2] != row.airline_code else '' }} {{ leg[2:] | int }}{% endfor %}{% endif %}
  # A value with the words that say what it is for.
  role(fill, value): >
    {{ 'retour' if fill.slot.startswith('return_') and fill.slot != 'return_flight' else '' }} {{ 'arrivée' if 'arrive' in fill.slot else '' }}
    {% if fill.value == 'any' or fill.negated %}{{ value }}{% elif fill.slot == 'origin' %}au départ {{ from_place(value | trim) }}
    {% elif fill.slot == 'via' %}avec escale {{ within(value | trim) }}
    {% else %}{{ {'destination': 'vers', 'return_from': 'depuis', 'return_to': 'vers', 'flight_number': 'le vol', 'next_number': 'puis le vol', 'passengers': 'pour'}.get(fill.slot, '') }} {{ value }}{% endif %}
  values_heard: >
    {% for slot, fills in call.fills | rejectattr('slot', 'in', ['also', 'returning', 'count', 'top']) | groupby('slot') | reverse %}{{ '' if loop.first else ',' }}
    {{ new_value(fills) if slot != call.before.expected else slot_value(fills) }}{% else %}{{ requests() }}{% endfor %}
  slot_value(fills): >
    {% if fills[1:] and fills[0].kind == 'date' %}{{ days(fills) }}
    {% elif fills[0].slot in ('price', 'stops', 'duration', 'layover') and fills[0].value != 'any' %}{{ bounds(fills) }}
    {% else %}{% for fill in fills %}{{ '' if loop.first else 'ou' }} {{ one_value(fill) }} {% endfor %}{% endif %}
  new_value(fills): "{{ role(fills[0], slot_value(fills)) }}"
  requests: >
    {% for a in call.answers %}{{ '' if loop.first else ', et' }} {{ request(a) }}{% endfor %}
    {% for fill in call.fills if fill.slot == 'passengers' or fill.slot == 'return_date' and not call.answers | selectattr('second') | list %}
    {% if loop.index <= 2 %}, {{ role(fill, one_value(fill)) }}{% endif %}{% endfor %}
  stop_count(stops): "{{ 'avec ' ~ counted(stops, 'escale', gender='f') if stops else 'sans escale' }}"
  operating(code): >
    {% if code == 'DAILY' %}tous les jours{% else %}{{ 'tous les jours sauf' if code.startswith('NOT') else '' }}
    {% for day in code.split() if day != 'NOT' %}{{ '' if loop.first else 'et' if loop.last else ',' }} le {{ words.day_code.get(day, day) }} {% endfor %}{% endif %}

  # The request, read back. `how` words a slot's values, and `each` goes round each name.
  part(a, slot, before='', how='names', each=none): >
    {% set given, denied = a.given(slot), a.given(slot, true) %}
    {% if given %}{{ before }} {{ names(given, each=each) if each else use(how, given) }}{% endif %}
    {% if denied | rejectattr('kind', 'in', given | map(attribute='kind') | reject('in', ['time', 'number', 'date']) | list) | list
    %}mais pas {{ before }} {{ names(denied, 'ni', each) if each else use(how, denied) }}{% endif %}
  bounds(fills): >
    {% for fill in fills %}{{ '' if loop.first else 'ou' if fill.relation == 'is' else 'et' }}
    {% set amount = dollars(fill.value) if fill.slot == 'price' else length_of_time(fill.value) if fill.slot in ('duration', 'layover')
       else counted(fill.value, 'escale', gender='f') if fill.slot == 'stops' else counted(fill.value, 'place', gender='f') if fill.slot == 'seats' else fill.value %}
    {% set relation = words.relation[fill.relation] %}{{ relation[:-2] ~ of(amount | string) if relation.endswith(' de') else relation ~ ' ' ~ amount }}{% endfor %}
  adjectives(a, plural): >
    {% for slot in ('schedule', 'routing', 'trip', 'cabin') if slot in a.slots and not (slot == 'trip' and call.topic.goal) %}{% for fill in a.given(slot) %}
    {{ '' if loop.first else 'et' if fill.joint else 'ou' }} {{ agreed(words.choice.get(fill.value, fill.value), plural) }} {% endfor %}{% endfor %}
  superlative(a, plural=false): "{% for fill in a.given('order') %}{{ agreed(words.order[fill.value], plural) }} {% endfor %}"
  conditions(a): >
    {% for slot, before, how, each in [
      ('airline' if a.given('airline') else none, 'sur' if a.has('order') else '', 'names', none), ('flight_number', 'numéro', 'bounds', none),
      ('next_number', 'puis', 'bounds', none), ('connection', 'numéro', 'names', none),
      ('origin', '' if a.given('destination') else 'au départ', 'names', 'from_place'),
      ('destination', '', 'names', 'within' if a.given('origin') and a.given('destination') | selectattr('kind', 'in', ['state', 'country']) | list == [] else 'toward'),
      ('either_end', 'au départ ou à destination', 'names', 'from_place'), ('via', 'avec escale', 'names', 'within'), ('stops', 'avec', 'bounds', none),
      ('date', '', 'days', none), ('via_time', '', 'times', none), ('depart_time', '', 'times', none), ('arrive_date', 'arrivant', 'days', none),
      ('arrive_time', '' if a.has('arrive_date') else 'arrivant', 'times', none), ('duration', 'durant', 'bounds', none),
      ('layover', 'avec une escale durant', 'bounds', none),
      ('manufacturer', 'sur un appareil', 'names', none), ('aircraft', 'en', 'names', none), ('build', 'en', 'names', none),
      ('seats', 'avec', 'bounds', none), ('meal_code', 'avec le code repas', 'names', none), ('fare_code', 'en classe', 'names', none),
      ('price', 'pour', 'bounds', none), (none if a.given('airline') else 'airline', 'sur', 'names', none)] if slot in a.slots %}{{ part(a, slot, before, how, each) }} {% endfor %}
    {% for fill in a.fills if fill.slot in ('meal', 'restriction') and fill.value != 'any' %}{{ 'sans' if fill.negated or fill.value == 'none' else 'avec' }}
    {{ ('repas' if fill.slot == 'meal' else 'restrictions') if fill.value in ('some', 'none') else value_of(fill) }} {% endfor %}
    {% for fill in a.fills if fill.negated and fill.slot in ('schedule', 'routing', 'trip', 'cabin') %}, mais pas {{ value_of(fill) }} {% endfor %}
  # A noun with no article, and all that was asked of it.
  flights(a, noun='vols', ranked=false): >
    {{ noun }} {{ adjectives(a, noun.endswith('s')) }} {{ superlative(a, noun.endswith('s')) if ranked else '' }} {{ conditions(a) }}
  chosen(a, noun='vols'): >
    {% if a.has('flight_id') %}ce vol{% elif a.has('order') %}le {{ flights(a, noun[:-1], true) }}{% else %}les {{ flights(a, noun) }}{% endif %}
  some_flights(a): "{{ chosen(a) if a.has('order') or a.has('flight_id') else 'des ' ~ flights(a) }}"
  on_flights(a, before='sur'): "{{ before ~ ' ' ~ chosen(a) if a.fills | rejectattr('slot', 'in', ['count', 'codes', 'tally']) | list else '' }}"
  in_town(a): >
    {% set town, port = part(a, 'city', each='within'), part(a, 'airport', each='within') %}{{ town }} {{ port if port.split() != town.split() else '' }}
  served(a): "{{ in_town(a) }} {{ 'avec des ' ~ flights(a) if a.slots | reject('in', ['city', 'airport', 'count', 'order']) | list else '' }}"
  request(a): >
    {% set asked %}{% if a.query.lookup == 'flights' %}{{ chosen(a) }}
    {% elif a.query.lookup == 'fares' %}{{ 'les tarifs de ce vol' if a.has('flight_id') else chosen(a, 'tarifs') }}
    {% elif a.query.lookup == 'ground' %}les transports {{ ('en ' ~ names(a.given('transport'))) | replace('en transports ', '') if a.given('transport') else 'au sol' }} {{ in_town(a) }}
    {% elif a.query.lookup == 'distances' %}la distance de l'aéroport {{ in_town(a) }}
    {% elif a.intent == 'explain(code)' %}le sens {{ of(a.fills | map(attribute='words') | join(' et ') | upper) }}
    {% else %}les {{ words.subject[a.intent].split('|')[1] }} {{ served(a) if a.query.lookup in ('airports', 'cities') else on_flights(a, 'pour') }}{% endif %}{% endset %}
    {{ 'le nombre ' ~ of(asked) if a.has('count') else asked }}
  there_are_subjects(a, count): "{{ there_are(count, *words.subject[a.intent].split('|')) }}"

  # Flights.
  flight(a, row): >
    {{ flight_name(row) }} part
    {% if a.intent == 'request(flight_time)' and a.has('flight_id') %}{{ of(airport(row.from_airport)) }} pour {{ airport(row.to_airport) }}
    {% else %}{{ of(airport_city(row.from_airport)) if a.given('origin') | length != 1 else '' }}
    {{ 'pour ' ~ airport_city(row.to_airport) if a.given('destination') | length != 1 else '' }}{% endif %} à {{ clock(row.departure_time) }}
    {{ 'le lendemain matin' if a.is_next_day('depart_time', row.departure_time) else '' }}
    {% if (a.intent == 'request(duration)' or a.has('duration') or a.has('order', 'shortest') or a.has('order', 'longest')) and row.time_elapsed is not none
    %}et dure {{ length_of_time(row.time_elapsed) }}{% elif tells_arrival(a) %}et arrive à {{ clock(row.arrival_time) }}
    {{ 'le lendemain' if row.arrival_time + 300 < row.departure_time else '' }}{% endif %}
    {{ '' if a.has('routing', 'nonstop') else ', ' ~ stop_count(row.stops) }}
    {{ connections(row) if a.intent == 'request(flight_number)' or a.has('flight_number') or a.has('flight_id') else '' }}
    {{ ', ' ~ operating(row.flight_days) if row.flight_days != 'DAILY' and (a.given('date') or a.given('arrive_date')) | length != 1 else '' }}
    {{ ', en ' ~ name('aircraft_model', row.aircraft_code) if row.get('aircraft_code') else '' }}
    {% if row.get('price') and not call.topic.goal %}, à partir {{ of(dollars(row.price)) }}
    {{ fare_terms(row) }}{% endif %}.
  # In a list, only if the caller asked about it.
  tells_arrival(a): >-
    {{ 'yes' if call.rows_to_read(a) | length == 1 or a.intent == 'request(flight_time)' or a.has('arrive_time') or a.has('arrive_date')
       or a.has('order', 'earliest_arrival') or a.has('order', 'latest_arrival') or call.main.has('arrive_time') else '' }}
  fare_terms(row): >-
    {{ "l'aller-retour" if row.get('both_ways') else 'par trajet sur un aller-retour' if row.get('round_trip_required') == 'YES' else "l'aller simple" }}
  answer_flights(a): >
    {% set count = a.rows | length %}
    {{ ('Ensuite,' if call.goes_on else 'Pour le retour,') if a.second and not call.first_row and not a.has('flight_id') else '' }}
    {% if not count and a.has('flight_id') %}Ce vol ne correspond pas à votre demande.
    {% elif not count %}il n'y a {{ 'plus' if a.has('not_before') else 'pas' }} de {{ flights(a, 'vol') }}.
      {% if a.relaxed and a == call.main %}{% set other = a.relaxed.answer %}
        {% if a.relaxed.several %}Sans les autres conditions, {{ there_are(other.rows | length, 'vol') }}.
        {% elif a.relaxed.slot in ('depart_time', 'arrive_time') %}Voici {{ agreed(words.order.closest, a.relaxed.near[1:]) }}.
        {% else %}Mais {{ there_are(other.rows | length, 'vol') }} {{ words.without.get(a.relaxed.slot, 'sans cette dernière condition') }}. {% endif %}
        {% for row in a.relaxed.near %}{{ flight(other, row) }} {% endfor %}
      {% endif %}
    {% else %}
      {% if call.first_row and not call.heard.get('shift') or a.has('flight_id') %}
      {% elif a.query.most and count > 1 %}voici les {{ words.small_number.get(count, count) }} {{ flights(a, ranked=true) }}.
      {% elif a.has('order') and count == 1 %}{{ '' if is_confirmed(a) else 'voici %s.' % chosen(a) }}
      {% elif a.has('order') %}{{ counted(count, 'vol') }} sont à égalité pour {{ chosen(a) }}.
      {% elif is_confirmed(a) %}il y en a {{ words.small_number.get(count, count) }}.
      {% else %}il y a {{ words.small_number.get(count, count) }} {{ flights(a, 'vol' if count == 1 else 'vols') }}.
      {% endif %}
      {% if a != call.main and count == 1 %}{{ flight(a, a.rows[0]) }}
      {% elif a == call.main and call.narrowing == 'airline' %}Ils sont assurés par {{ some_of(a.named('airline', 'airline_code'), 8) }}.
      {% elif a != call.main or call.narrowing %}Ils partent entre {{ clock(a.rows[0].departure_time) }} et {{ clock(a.rows[-1].departure_time) }}.
      {% else %}{% for row in call.rows_to_read(a) %}{{ flight(a, row) }} {% endfor %}
      {% endif %}
    {% endif %}
  verdict: "{{ {true: 'Oui.', false: 'Non.'}.get(call.verdict, '') if call.heard.get('about_row') == 'whether' else '' }}"
  all_answers: "{{ verdict() }} {% for a in call.answers %}{{ use('answer_' ~ ('count' if a.query.counts else a.query.lookup), a) }} {% endfor %}"
  towards_booking: >
    {% if call.topic.goal == 'book' and call.topic.task == 'request(flight)' %}
    {% if call.before.topic.task == 'request(fare)' %}Pour réserver, il me faut le vol.{% endif %}
    {% for fill in call.reading.fills if fill.slot == 'name' and call.before.topic.goal %}J'ai noté le nom {{ fill.value }}. Passons au vol.{% endfor %}{% endif %}
  answer: >
    {{ towards_booking() }} {{ all_answers() }}
    {% set a = call.main %}{% if a and a.query.lookup == 'flights' and not a.query.counts %}
      {% if call.narrowing %}{{ question(call.after.expected) }}
      {% elif call.topic.goal == 'book' and call.after.listed and not call.after.asked %}
        {% if call.after.listed | length == 1 and not offer_more(a) %}Voulez-vous celui-ci?{% else %}Lequel voulez-vous{{ ', ou dois-je lire la suite' if offer_more(a) else '' }}?{% endif %}
      {% elif call.topic.goal == 'book' and not a.rows %}Que dois-je changer?
      {% else %}{{ offer_more(a) }}{% endif %}
    {% endif %}
  answer_count(a): >
    {% set count = a.rows[0]['count'] %}
    {% if a.query.lookup == 'flights' %}{{ there_are(count, flights(a, 'vol'), flights(a)) }}.
    {% elif a.query.lookup == 'ground' %}{{ there_are(count, 'moyen') }} de transport {{ in_town(a) }}.
    {% else %}{{ there_are_subjects(a, count) }} {{ served(a) if a.query.lookup in ('airports', 'cities') else on_flights(a, 'pour') }}.{% endif %}
  answer_cheapest_days(a): >
    {% set days = a.weekdays('day_name') %}{% set asked = a.given('date') | map(attribute='value.weekday') | unique | list | length or 7 %}
    {% if not days %}Il n'y a pas de {{ flights(a, 'vol') }}.{% else %}{% set row = a.result | min(attribute='advance_purchase') %}
    Le tarif le plus bas pour les {{ flights(a) }} est de {{ dollars(row.price) }} {{ fare_terms(row) }}{{ ", en réservant %d jours à l'avance" % row.advance_purchase if row.advance_purchase else '' }}.
    {% if days | length < asked %}Il est proposé {% for day in days %}{{ '' if loop.first else 'et' if loop.last else ',' }} le {{ words.weekday[day] }} {% endfor %}.
    {% elif asked > 1 %}Il est le même {{ 'chacun de ces jours' if a.has('date') else 'tous les jours' }}.{% endif %}{% endif %}
  answer_any_days(a): "{{ answer_days(a) }}"
  answer_days(a): >
    {% set codes = a.values('flight_days') %}{% if not codes %}Il n'y a pas de {{ flights(a, 'vol') }}.
    {% elif 'DAILY' in codes %}Vous pouvez prendre {{ chosen(a) }} tous les jours.
    {% else %}Vous pouvez prendre {{ chosen(a) }} {% for code in codes[:4] %}{{ '' if loop.first else ', ou' }} {{ operating(code) }}{% endfor %}
    {{ ', entre autres' if codes | length > 4 else '' }}.{% endif %}
  answer_stopovers(a): >
    {% set count = a.values('flight_id') | length %}
    {% set stops %}{% for code in a.values('stop_airport') if code %}{{ airport_city(code) }}|{% endfor %}{% endset %}
    {% set places = stops.split('|')[:-1] | unique | list %}{% set nonstop = a.rows | rejectattr('stops') | list | length %}
    {% if not count %}Il n'y a pas de {{ flights(a, 'vol') }}.
    {% elif count == 1 %}{{ flight_name(a.rows[0]) }} {% for row in a.rows if row.stop_airport %}{{ 'fait escale' if loop.first else ', puis' }}
    à {{ airport_city(row.stop_airport) }} {{ 'pendant ' ~ length_of_time(row.stop_time) if row.stop_time else '' }}{% else %}est sans escale{% endfor %}.
    {% elif not places %}Les {{ count }} {{ flights(a) }} sont tous sans escale.
    {% else %}Sur les {{ count }} {{ flights(a) }}, {{ {0: "aucun n'est", 1: 'un seul est'}.get(nonstop, nonstop ~ ' sont') }} sans escale.
    {{ 'Ils font' if not nonstop else "L'autre fait" if count - nonstop == 1 else 'Les autres font' }}
    {{ 'une escale' if a.values('stops') | max == 1 else "jusqu'à %d escales" % (a.values('stops') | max) }}, à {{ some_of(places) }}.
    {% set waits = a.values('stop_time') | select | sort %}{% if waits %}Une escale dure {{ 'entre %s et' % length_of_time(waits[0]) if waits[1:] else '' }}
    {{ length_of_time(waits[-1]) }}.{% endif %}{% endif %}

  # Fares.
  fare(a, row): >
    {% set both_ways = a.has('trip', 'round_trip') or not row.one_direction_cost %}
    {{ dollars(row.round_trip_cost) ~ ('' if a.has('trip') else " l'aller-retour") if both_ways else dollars(row.one_direction_cost) }}
    {{ '' if both_ways else 'par trajet sur un aller-retour' if row.round_trip_required == 'YES' else "l'aller simple" }}
    {{ '' if a.has('cabin') else words.choice.get(row.class_type, 'en classe ' ~ row.class_type | lower) }}
    {{ 'sur ' ~ name('airline', row.fare_airline) if row.fare_airline and not a.has('airline') and not a.has('flight_id') else '' }}
    {% if not a.has('origin') and not a.has('flight_id') %}au départ {{ of(airport_city(row.from_airport)) }}{% endif %}
    {% if not a.has('destination') and not a.has('flight_id') %}vers {{ airport_city(row.to_airport) }}{% endif %}
  fares_to_read(a): >
    {% for row in call.rows_to_read(a) %}{{ '' if loop.first else ', et' if loop.last else ',' }} {{ fare(a, row) }}{% endfor %}.
    {{ '' if a.query.most else whole_trip(a, 'le plus bas') }} {{ offer_more(a) }}
  whole_trip(a, which): >
    {% set given = call.topic.fills | rejectattr('negated') | rejectattr('value', 'eq', 'any') | list %}{% set row = a.rows[0] %}
    {% set back = given | selectattr('slot', 'eq', 'return_date') | list %}{% set both_ways = a.has('trip', 'round_trip') %}
    {% if back and both_ways %}C'est avec un retour {{ days(back) }}.{% endif %}
    {% for party in given if party.slot == 'passengers' and party.value > 1 %}Pour {{ counted(party.value, 'passager') }}, {{ which }} revient à
    {{ dollars(party.value * (row.round_trip_cost if both_ways or not row.one_direction_cost else row.one_direction_cost)) }}
    {{ 'par trajet' if row.one_direction_cost and not both_ways and row.round_trip_required == 'YES' else '' }}.{% endfor %}
  answer_fares(a): >
    {% set count = a.rows | length %}
    {% if not count %}Il n'y a pas de {{ 'tarif de ce genre pour ce vol' if a.has('flight_id') else flights(a, 'tarif') }}.
      {% if a.relaxed %}Sans {{ 'cet horaire' if 'time' in a.relaxed.slot else 'cette condition' }}, les {{ flights(a.relaxed.answer, 'tarifs') }} commencent à
      {{ fare(a.relaxed.answer, a.relaxed.nearest) }}.{% endif %}
    {% elif call.first_row %}{% for row in call.rows_to_read(a) %}{{ fare(a, row) }}. {% endfor %} {{ offer_more(a) }}
    {% elif a.query.most and count > 1 %}Les {{ flights(a, 'tarifs', true) }} sont: {{ fares_to_read(a) }}
    {% elif a.has('order', 'cheapest') or a.has('order', 'dearest') or count == 1 %}
      Le {{ 'tarif de ce vol' if a.has('flight_id') else flights(a, 'tarif', true) }} est {{ of(fare(a, a.rows[0])) }}. {{ whole_trip(a, 'cela') }}
    {% else %}Il y {{ 'en' if is_confirmed(a) else '' }} a {{ count }} {{ '' if is_confirmed(a) else 'tarifs pour ' ~ chosen(a) if a.has('flight_id') or a.has('order') else flights(a, 'tarifs') }}.
      {{ 'Les plus bas sont' if count > call.rows_to_read(a) | length > 1 else 'Le plus bas est' if count > call.rows_to_read(a) | length else 'Les voici' }}:
      {{ fares_to_read(a) }}
    {% endif %}
  restriction(row): >
    La restriction {{ name('restriction_code', row.restriction_code) }} signifie:
    {{ "achat %s à l'avance" % counted(row.advance_purchase, 'jour') if row.advance_purchase else "pas d'achat à l'avance" }},
    {{ 'nuit du samedi sur place,' if row.saturday_stay_required == 'YES' else '' }}
    {{ "séjour d'au moins %s," % counted(row.minimum_stay, 'jour') if row.minimum_stay else '' }}
    {{ 'retour sous %s,' % counted(row.maximum_stay, 'jour') if row.maximum_stay else '' }}
    et {{ 'arrêts en route autorisés' if row.stopovers == 'YES' else "pas d'arrêt en route" }}.
  answer_restrictions(a): >
    {% if not a.rows %}Je n'ai aucune restriction {{ on_flights(a, 'pour') }}.{% else %}
    {% if not call.first_row %}{{ there_are_subjects(a, a.rows | length) }} {{ on_flights(a, 'pour') }}.{% endif %}
    {% for row in call.rows_to_read(a) %}{{ restriction(row) }} {% endfor %} {{ offer_more(a) }}{% endif %}
  # The database describes a class in English. The first of these words that it holds names the cabin.
  cabin_of(description): >-
    {% set cabins = ['FIRST', 'BUSINESS', 'THRIFT', 'STANDARD', 'SHUTTLE', 'COACH', 'ECONOMY'] | select('in', description | upper) | list
    %}{{ words.choice[cabins[0]] if cabins else 'en classe ' ~ description | lower }}
  answer_classes(a): >
    {% set cabins %}{% for description in a.values('class_description') %}{{ cabin_of(description) }}|{% endfor %}{% endset %}
    {% if not a.rows %}Je n'ai aucune classe {{ on_flights(a, 'pour') }}.{% else %}
    {{ there_are_subjects(a, a.rows | length) }} de réservation {{ on_flights(a, 'pour') }}, {{ some_of(cabins.split('|')[:-1] | unique | list) }}.{% endif %}
  answer_fare_codes(a): >
    {% if not call.first_row %}{{ there_are(a.rows | length, 'code tarifaire', 'codes tarifaires') }} {{ on_flights(a, 'pour') }}{% endif %}
    {{ page_of(a, 'fare_code', 'fare_basis_code') if a.rows else '.' }}

  # Airlines, aircraft and meals.
  page_of(a, kind, column): >
    {{ '. Pour commencer:' if not call.first_row and a.rows | length > call.page else ':' if not call.first_row else '' }}
    {{ listing(a.named(kind, column, call.rows_to_read(a))) }}. {{ offer_more(a) }}
  answer_airlines(a): >
    {% if not a.rows %}Aucune compagnie ne propose de {{ flights(a) }}.
    {% elif a.rows | length == 1 %}{{ name('airline', a.rows[0].airline_code) }} propose {{ some_flights(a) }}.
    {% else %}{% if call.first_row %}{% elif on_flights(a) | trim %}{{ counted(a.rows | length, 'compagnie') }} proposent {{ some_flights(a) }}
    {% else %}Je connais {{ counted(a.rows | length, 'compagnie') }}{% endif %} {{ page_of(a, 'airline', 'airline_code') }}{% endif %}
  answer_airline_ranking(a): >
    {% if not a.rows %}Aucune compagnie ne propose de {{ flights(a) }}.{% else %}{% for row in call.rows_to_read(a) %}{{ name('airline', row.airline_code) }}
    {% if loop.first and not call.first_row %}a le plus de {{ flights(a) }}, soit{% else %}en a{% endif %} {{ row['count'] }}. {% endfor %} {{ offer_more(a) }}{% endif %}
  the_aircraft(code): >-
    {% set model = name('aircraft_model', code) %}{{ "l'" if model[0] in 'AEIOU' else 'le ' }}{{ model }}
  answer_aircraft(a): >
    {% set on_route = a.fills | rejectattr('slot', 'in', ['aircraft', 'manufacturer', 'build', 'seats', 'order']) | list %}
    {% if not a.rows %}Je n'ai aucun appareil {{ on_flights(a, 'pour') }}.
    {% elif a.intent == 'request(capacity)' or not on_route and a.fills %}
      {% if not call.first_row and (on_route or a.rows | length > call.page) %}{{ there_are_subjects(a, a.rows | length) }} {{ on_flights(a) if on_route else 'de ce genre' }}.{% endif %}
      {% for row in call.rows_to_read(a) %}{{ the_aircraft(row.aircraft_code) }}
      {{ 'a %d places' % row.capacity if row.capacity else "n'a pas de capacité connue" }}. {% endfor %} {{ offer_more(a) }}
    {% elif a.rows | length == 1 %}{{ on_flights(a) }}, l'appareil est {{ the_aircraft(a.rows[0].aircraft_code) }}.
    {% else %}{% if not call.first_row %}{{ there_are_subjects(a, a.rows | length) }} {{ on_flights(a) }}{% endif %} {{ page_of(a, 'aircraft_model', 'aircraft_code') }}
    {% endif %}
  meal_list(a): >
    {% for meal in a.values('meal_description') %}{{ '' if loop.first else 'et' if loop.last else ',' }}
    {{ 'une' if meal == 'SNACK' else 'le' }} {{ words.choice.get(meal, meal | lower) }} {% endfor %}
  answer_meals(a): >
    {% if not a.rows and a.has('flight_id') %}Ce vol ne propose pas de {{ names(a.given('meal')) if a.has('meal') else 'repas' }}.
    {% elif not a.rows %}Je n'ai aucun repas {{ on_flights(a, 'pour') }}.
    {% elif a.has('meal') and not a.has('flight_id') and not a.has('order') %}Oui, il y a des {{ flights(a) }}.
    {% else %}{{ 'Oui,' if a.has('meal') and a.has('flight_id') else '' }} {{ on_flights(a) | trim or 'Selon le vol' }}, on sert {{ meal_list(a) }}
    {{ 'en première classe seulement' if a.values('compartment') == ['FIRST'] else '' }}.{% endif %}

  # Places.
  answer_airports(a): >
    {% if a.rows | length == 1 %}{% set row = a.rows[0] %}{{ airport(row.airport_code) }} dessert {{ airport_city(row.airport_code) }},
    {{ within(name('state', row.state_code)) }}.{% if row.minimum_connect_time %} Prévoyez {{ length_of_time(row.minimum_connect_time) }} pour une correspondance.{% endif %}
    {% else %}{% if not call.first_row %}{{ there_are_subjects(a, a.rows | length) }} {{ served(a) }}{% endif %}
    {{ page_of(a, 'airport', 'airport_code') if a.rows else '.' }}{% endif %}
  answer_cities(a): >
    {% if a.rows | length == 1 %}{% set row = a.rows[0] %}Il s'agit {{ of(name('city', row.city_name)) }}, {{ within(name('state', row.state_code)) }},
    à {{ name('time_zone', row.time_zone_code) }}.
    {% else %}{% if not call.first_row %}{{ there_are_subjects(a, a.rows | length) }} {{ served(a) }}{% endif %}
    {{ page_of(a, 'city', 'city_name') if a.rows else '.' }}{% endif %}
  answer_distances(a): >
    {% for row in call.rows_to_read(a) %}{% if row.miles_distant is none %}Je n'ai pas la distance entre {{ airport(row.airport_code) }} et {{ name('city', row.city_name) }}
    {% else %}{{ airport(row.airport_code) }} est à {{ counted([row.miles_distant | round | int, 1] | max, 'mile') }} {{ of(name('city', row.city_name)) }},
    soit {{ counted([(row.miles_distant * 1.609) | round | int, 1] | max, 'kilomètre') }}{% endif %}
    {{ ', à environ ' ~ length_of_time(row.minutes_distant) if row.minutes_distant else '' }}.
    {% else %}Je n'ai pas cette distance.{% endfor %} {{ offer_more(a) }}
  answer_ground(a): >
    {% if not a.rows %}Je n'ai pas {{ of(names(a.given('transport')) or 'transport au sol') }} {{ in_town(a) }}.
    {% elif a.intent == 'request(ground_fare)' %}{{ in_town(a) }},
      {% for kind, rows in a.rows | groupby('transport_type') %}{% set fares = rows | map(attribute='ground_fare') | select | list %}
      {{ '' if loop.first else ', et' if loop.last else ',' }}
      {% if fares %}{{ 'comptez' if loop.first else '' }} {{ '' if fares | min == fares | max else 'au moins' }} {{ dollars(fares | min) }}
      {% else %}je n'ai pas le prix{% endif %} en {{ name('transport', kind) | lower }}{% endfor %}.
    {% else %}{{ in_town(a) }}, vous pouvez vous déplacer
      {% for kind in a.named('transport', 'transport_type') %}{{ '' if loop.first else 'ou' if loop.last else ',' }} en {{ kind | lower }} {% endfor %}.{% endif %}

  # Codes.
  meanings(a, how): >
    {% for row in call.rows_to_read(a) %}{{ use(how, row) }} {% else %}Je n'en connais pas le sens.{% endfor %} {{ offer_more(a) }}
  fare_code_meaning(row): >
    Le code tarifaire {{ name('fare_code', row.fare_basis_code) }} désigne un tarif {{ 'réduit' if row.discounted == 'YES' else '' }}
    {{ cabin_of(row.class_description) }} {{ 'sur un vol de nuit' if row.night == 'YES' else '' }}
    {{ ', valable ' ~ operating(row.basis_days) if row.basis_days != 'DAILY' else '' }}.
  airline_meaning(row): "{{ name('airline_code', row.airline_code) }} est le code de la compagnie {{ name('airline', row.airline_code) }}."
  airport_meaning(row): >
    {{ name('airport_code', row.airport_code) }} est le code de {{ airport(row.airport_code) }}, qui dessert {{ airport_city(row.airport_code) }}.
  aircraft_meaning(row): "{{ name('aircraft_code', row.aircraft_code) }} est le code {{ of(the_aircraft(row.aircraft_code)) }}."
  day_meaning(row): "{{ name('day_code', row.days_code) }} veut dire {{ words.day_code.get(row.days_code, row.day_name | lower) }}."
  other_meaning(row): "{{ name('other_code', row.code) }} signifie: {{ words.other_code.get(row.code) or row.description | lower | trim('.') }}."
  answer_fare_code_meaning(a): "{{ meanings(a, 'fare_code_meaning') }}"
  answer_cabin_meaning(a): "{{ meanings(a, 'fare_code_meaning') }}"
  answer_airline_meaning(a): "{{ meanings(a, 'airline_meaning') }}"
  answer_airport_meaning(a): "{{ meanings(a, 'airport_meaning') }}"
  answer_aircraft_meaning(a): "{{ meanings(a, 'aircraft_meaning') }}"
  answer_restriction_meaning(a): "{{ meanings(a, 'restriction') }}"
  answer_day_meaning(a): "{{ meanings(a, 'day_meaning') }}"
  answer_other_meaning(a): "{{ meanings(a, 'other_meaning') }}"
  answer_meal_meaning(a): "{% if a.rows %}Ce code repas désigne {{ meal_list(a) }}.{% else %}Je n'en connais pas le sens.{% endif %}"

  booked_before: "Pour modifier une réservation, dites: modifier ma réservation. Vous faut-il autre chose?"
  too_late_booking: Désolée, ce vol est déjà parti, et la réservation ne peut plus être modifiée ni annulée. Vous faut-il autre chose?
  # A city may be served by its neighbour's airport.
  booked_city(code, asked): >-
    {% set own = airport_city(code) %}{% set city = name('city', asked) if asked is string else own %}{{ own }}
    {{ '(pour %s)' % city if city not in (own, asked) else '' }}
  summary_booking(booking): >
    un {{ 'voyage en deux vols' if booking.details.get('goes_on') else 'aller-retour' if booking.details.legs | length > 1 else 'aller simple' }} pour {{ counted(booking.quantity, 'passager') }},
    {{ words.choice.get(booking.details.slots.get('cabin'), words.choice.ECONOMY) }}.
    {% for leg in booking.details.legs %}{% set day = to_date(leg.date) %}{{ ('Puis sur' if booking.details.get('goes_on') else 'Retour sur') if not loop.first else '' }} {{ flight_name(leg) }}
    {% if loop.first or booking.details.get('goes_on') or leg.to_airport != booking.details.legs[0].from_airport %}
    {{ of(booked_city(leg.from_airport, loop.first and booking.details.slots.get('origin'))) }}
    à {{ booked_city(leg.to_airport, loop.first and booking.details.slots.get('destination')) }}{% endif %},
    {{ one_day({'date': leg.date, 'weekday': day.isoweekday()}) }}, à {{ clock(leg.departure_time) }} {{ connections(leg) }}. {% endfor %}
  count_aside: "{{ answer() }} {{ prompt() }}"
  offer_booking: >
    {{ all_answers() }}
    {{ 'Voulez-vous le réserver?' if not call.topic.goal else 'Reprenons-nous la réservation?' if call.after.asked else prompt() }}
  offer_more(a): >
    {{ 'Voulez-vous la suite?' if a == call.main and call.after.next_row < a.rows | length and call.fired[-1] not in ('offer_booking', 'side_question') else '' }}
  go_on: "{{ ask_flight_id() if call.agreed and call.after.listed[1:] and not call.after.expected and not call.before.asked else prompt() }}"
  ask_for_booking: >
    {{ verdict() }}
    {% if call.after.expected == 'name' and call.main and call.main.rows and not call.before.topic.second and (call.before.expected != 'name' or call.after.topic != call.before.topic) and call.heard.get('change') != 'name' %}
    {% set row = call.main.rows[0] %}{{ flight_name(row) }}, qui part à {{ clock(row.departure_time) }}.
    {% elif call.heard.get('change') != 'name' and call.decision == 'mention' and call.answers and not call.main.has('flight_id') %}{{ requests() }}.{% endif %}
    {{ directed_prompt(2 if call.heard.get('change') == 'name' else call.after.failures + 1) }}
  read_back_booking: >
    {{ verdict() }} {% set order = call.after.offer %}{{ 'Le tarif a changé entre-temps.' if call.lapsed and call.agreed else '' }}
    Ce sera {{ summary(order) }} Le nom est {{ spelled(order.holder) }}.
    {{ "Le tarif de ce voyage n'est pas celui que j'ai donné." if call.plan.requoted else '' }} Le total est {{ of(dollars(order.price)) }}.
    {{ "C'est plus que le prix demandé." if call.plan.over_limit else '' }}
    {{ beside_others(order) }}
    Dois-je réserver?
  one_trip_at_a_time: Désolée, je ne prends qu'un voyage à la fois, avec un vol ou deux à la suite. Par quel vol commençons-nous?
  obstacle_booking: >
    {% set reason = call.plan.obstacle.reason %}
    {% if reason == 'quantity' %}Désolée, je peux réserver pour une à {{ call.plan.most }} personnes.
    {% elif reason == 'past' %}Désolée, {{ 'ce jour est passé' if 'date' in call.after.expected else 'ce vol est déjà parti' }}.
    {% elif reason == 'too_far' %}Désolée, je ne peux pas réserver plus d'un an à l'avance.
    {% elif reason == 'order' %}Désolée, ce serait avant votre arrivée.
    {% else %}Désolée, je n'ai pas ce tarif sur ce vol à ces dates.{% endif %} {{ question(call.after.expected) }}
  no_seats: "Désolée, il ne reste pas assez de places{{ '. ' ~ as_it_stands('') if as_it_stands('') | trim else \", donc rien n'est réservé.\" }} {{ answer() }}"

  shown_clock(time): "{{ '%d h %02d' % (time // 100 % 24, time % 100) }}"
  shown_price(amount): "{{ '%.0f $' % amount if amount and amount % 1 == 0 else ('%.2f $' % amount) | replace('.', ',') if amount else '' }}"

# The result as the web page and the terminal show it.
tables:
  flights:
    Vol: "{{ name('airline', row.airline_code) }} {{ row.flight_number or row.airline_flight | replace(row.airline_code, '') | replace('/', ', ') }}"
    De: "{{ row.from_airport }}"
    Vers: "{{ row.to_airport }}"
    Départ: "{{ shown_clock(row.departure_time) }}"
    Arrivée: "{{ shown_clock(row.arrival_time) }}"
    Escales: "{{ row.stops or 'Aucune' }}"
    Jours: "{{ operating(row.flight_days) | replace(' ,', ',') | trim | capitalize }}"
    Tarif: "{{ shown_price(row.price) ~ ' ' ~ fare_terms(row) if row.get('price') else '' }}"
  fares:
    De: "{{ row.from_airport }}"
    Vers: "{{ row.to_airport }}"
    Classe: "{{ cabin_of(row.class_type) | replace('en classe ', '') | replace('en ', '') | capitalize }} ({{ row.fare_basis_code }})"
    Compagnie: "{{ name('airline', row.fare_airline) if row.fare_airline else 'Toutes' }}"
    Aller simple: "{{ shown_price(row.one_direction_cost) if row.round_trip_required == 'NO' else '' }}"
    Aller-retour: "{{ shown_price(row.round_trip_cost) }}"
    Restriction: "{{ row.restriction_code or '' }}"
  airlines:
    Code: "{{ row.airline_code }}"
    Compagnie: "{{ row.airline_name | title }}"
  aircraft:
    Code: "{{ row.aircraft_code }}"
    Appareil: "{{ name('aircraft_model', row.aircraft_code) }}"
    Places: "{{ row.capacity or '' }}"
  airports:
    Code: "{{ row.airport_code }}"
    Aéroport: "{{ name('airport', row.airport_code) }}"
    Ville: "{{ airport_city(row.airport_code) }}"
  ground:
    Ville: "{{ name('city', row.city_name) }}"
    Aéroport: "{{ row.airport_code }}"
    Transport: "{{ name('transport', row.transport_type) | capitalize }}"
    Tarif: "{{ shown_price(row.ground_fare) }}"
