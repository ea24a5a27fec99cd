# What every domain says. A domain's wording.yaml adds phrases, or replaces one by using its name.
# No space is written before "?" or ":", as in Québec, since replies drop the spaces before punctuation.

words:
  weekday: {1: lundi, 2: mardi, 3: mercredi, 4: jeudi, 5: vendredi, 6: samedi, 7: dimanche}
  month: {1: janvier, 2: février, 3: mars, 4: avril, 5: mai, 6: juin, 7: juillet, 8: août, 9: septembre, 10: octobre, 11: novembre, 12: décembre}
  relation: {is: "", under: moins de, at_most: au plus, over: plus de, at_least: au moins}
  time_relation: {at: à, around: vers, before: avant, by: au plus tard à, after: après, from: à partir de}
  typed_key: {"1": "1", "o": "1", "y": "1", "2": "2", "n": "2"}
  pick: {row: résultat}
  small_number: {0: aucun, 1: un, 2: deux, 3: trois}
  period:
    morning: le matin
    afternoon: l'après-midi
    evening: le soir
    night: la nuit
    daytime: en journée
    breakfast: à l'heure du petit-déjeuner
    lunch: à l'heure du déjeuner
    dinner: à l'heure du dîner
    early: tôt
    late: tard
    after_noon: après midi
    midday: en milieu de journée
    early_morning: tôt le matin
    mid_morning: en milieu de matinée
    late_morning: en fin de matinée
    early_afternoon: en début d'après-midi
    mid_afternoon: en milieu d'après-midi
    late_afternoon: en fin d'après-midi
    early_evening: en début de soirée
    late_evening: en fin de soirée
    early_night: en début de nuit
    late_night: tard dans la nuit

phrases:
  # Elision and contraction: de + Atlanta, de + le Texas, à + les États-Unis.
  of(words): >-
    {% set text = words | trim %}{% if text.startswith('le ') %}du {{ text[3:] }}{% elif text.startswith('les ') %}des {{ text[4:] }}{%
    elif text and text[0] | lower in 'aeiouàâéèêîô' or text.startswith(('Honolulu', 'Hawaï')) %}d'{{ text }}{% else %}de {{ text }}{% endif %}
  at(words): >-
    {% set text = words | trim %}{% if text.startswith('le ') %}au {{ text[3:] }}{% elif text.startswith('les ') %}aux {{ text[4:] }}{%
    else %}à {{ text }}{% endif %}

  # Building blocks. A noun's gender is 'm' or 'f'.
  listing(items, joiner='et'): >-
    {% if items | length > 1 %}{{ items[:-1] | join(', ') }} {{ joiner }} {% endif %}{{ items[-1] if items else '' }}
  some_of(items, most=6): >-
    {% if items | length > most %}{{ items[:most - 1] | join(', ') }} et {{ items | length - most + 1 }} autres{% else %}{{ listing(items) }}{% endif %}
  counted(count, one, several=none, gender='m'): >-
    {{ words.small_number.get(count, count) }}{{ 'e' if count < 2 and gender == 'f' else '' }} {{ one if count < 2 else several or one ~ 's' }}
  there_are(count, one, several=none, gender='m'): >-
    {{ 'il y a' if count else "il n'y a" }} {{ counted(count, one, several, gender) }}
  clock(time): >-
    {% set hour, minute = time // 100 % 24, time % 100 %}{% if time == 1200 %}midi{% elif hour == 0 and minute == 0 %}minuit{% else
    %}{{ hour }} h{{ ' %02d' % minute if minute else '' }}{% endif %}
  length_of_time(minutes): >-
    {{ counted(minutes // 60, 'heure', gender='f') if minutes >= 60 else '' }} {{ 'et' if minutes > 60 and minutes % 60 else '' }}
    {{ counted(minutes % 60, 'minute', gender='f') if minutes % 60 or not minutes else '' }}
  dollars(amount): >-
    {% set cents = (amount * 100) | round | int %}{{ counted(cents // 100, 'dollar') if cents >= 100 else '' if cents else 'zéro dollar' }}
    {{ 'et' if cents > 100 and cents % 100 else '' }} {{ counted(cents % 100, 'cent') if cents % 100 else '' }}
  ordinal(day): "{{ '1er' if day == 1 else day }}"
  one_day(day): >-
    {% if 'date' in day %}{% set when = to_date(day.date) %}le {{ words.weekday[day.weekday] }} {{ ordinal(when.day) }}
    {{ words.month[when.month] }}{{ ' %d' % when.year if (when - call.today).days not in range(365) else '' }}{% else
    %}le {{ words.weekday[day.weekday] }}{% endif %}
  days(fills): >-
    {% set group = fills[0].value.get('of') %}{% if group == 'weekdays' %}en semaine{% elif group == 'weekend' %}le week-end{{
    ' ' ~ of(one_day(fills[0].value)) if 'date' in fills[0].value and (to_date(fills[0].value.date) - call.today).days > 5 else '' }}{% elif group
    %}entre {{ one_day(fills[0].value) }} et {{ one_day(fills[-1].value) }}{% else %}{% for fill in fills %}{{ '' if loop.first else ' ou ' }}{%
    set ahead = (to_date(fill.value.date) - call.today).days if 'date' in fill.value else none %}{{ {0: "aujourd'hui", 1: 'demain'}.get(ahead)
    or one_day(fill.value) }}{% endfor %}{% endif %}
  times(fills): >-
    {% for fill in fills %}{{ '' if loop.first else 'ou' }} {% for part in fill.value.said %}{% if 'period' in part
    %}{{ words.period.get(part.period) or part.period.replace('_', ' ') }}{% elif part.relation == 'between'
    %}entre {{ clock(part.clock) }} et {{ clock(part.until) }}{% else %}{{ words.time_relation[part.relation] }} {{ clock(part.clock) }}{% endif %} {% endfor %}{% endfor %}
  # `each` names a phrase that goes round every name, since French repeats "de" and "à".
  names(fills, joiner='ou', each=none): >-
    {% for fill in fills %}{{ '' if loop.first else ' et ' if fill.joint else ' ' ~ joiner ~ ' ' }}{{ use(each, use('value_of', fill)) if each else use('value_of', fill) }}{% endfor %}
  value_of(fill): "{{ name(fill.kind, fill.value) }}"
  quoted(texts): >-
    {% set heard = texts[:3] | join(', ') | replace('[unk]', '') | replace('****', '') | trim(', ') %}{% if heard %}« {{ heard | truncate(60, end='') }} »{% endif %}

  # Acts.
  greet: "{{ call.operator.notice or '' }} {{ call.operator.greeting or greeting() }}"
  recording_notice: Cet appel est enregistré.
  wizard_again: Pardon, pouvez-vous répéter ?
  wizard_wait: Un instant, s'il vous plaît.
  wizard_cannot: Désolée, je ne peux pas vous aider pour cela.
  wizard_more: Désirez-vous autre chose ?
  greeting: Bonjour. Que puis-je faire pour vous?
  invite: Que voulez-vous savoir?
  examples: ""
  prompt: >
    {% set context = call.after %}{% if context.faq %}{{ faq_offer() }}{% elif context.candidates %}{{ one_of(context.candidates) }}
    {% elif context.offer %}{{ use('offer_question') }}{% elif context.pending %}Répondez par oui ou par non.
    {% elif context.expected %}{{ question(context.expected) }}{% elif context.waiting %}{% elif context.topic.goal == 'book' %}Que dois-je changer?
    {% elif context.topic.task %}Que voulez-vous savoir d'autre?{% else %}{{ invite() }}{% endif %}
  # Each failure makes the prompt more directed, and the third turns to the keypad.
  directed_prompt(tries): >
    {% set context = call.after %}{% set slot = none if context.pending or context.offer else context.expected %}
    {% if context.faq %}{{ prompt() }} {{ 'Pour oui, tapez 1. Pour non, tapez 2.' if tries >= 3 else '' }}
    {% elif tries >= 3 %}{% if context.candidates %}Pour {{ one_value(context.candidates[0]) }}, tapez 1. Pour {{ one_value(context.candidates[1]) }}, tapez 2.
      {% elif context.pending or context.offer %}{{ use('offer_question') if context.offer else '' }} Pour oui, tapez 1. Pour non, tapez 2.
      {% elif slot and can_say('keys_' ~ slot) %}{{ use('keys_' ~ slot) }}
      {% elif context.offers_more and not context.asked %}Pour la suite, tapez 1.
      {% elif context.listed and (context.next_row or not context.listed[3:]) %}Pour choisir, tapez 1 pour le premier{{ ', 2 pour le deuxième' if context.listed | length > 1 else '' }}.
      {% else %}{{ prompt() }}{% endif %} {{ "Pour parler à quelqu'un, tapez 0." if call.agent_is_in else '' }}
    {% elif tries == 2 and slot and can_say('direct_' ~ slot) %}{{ use('direct_' ~ slot) }}
    {% elif tries == 2 and not slot and not context.pending and not context.offer and not context.topic.goal %}{{ scope() }} {{ examples() }}
    {% else %}{{ prompt() }}{% endif %}
  # The words that keys stand for.
  keyed(keys, context, today): >
    {% if keys == '0' %}agent{% elif keys == '*' %}répétez
    {% elif context.candidates and keys in ('1', '2') %}{{ context.candidates[keys | int - 1].words }}
    {% elif context.pending or context.asked %}{{ {'1': 'oui', '2': 'non'}.get(keys, '') }}
    {% elif context.offers_more and keys in ('1', '2') %}{{ 'oui' if keys == '1' else 'non' }}
    {% elif context.expected and can_say('keyed_' ~ context.expected) %}{{ use('keyed_' ~ context.expected, keys) }}
    {% elif context.listed and keys in ('1', '2', '3') %}option {{ keys }}{% elif context.listed and keys == '4' %}la suite{% endif %}
  question(slot): "{{ use('ask_' ~ slot) if can_say('ask_' ~ slot) else 'Pouvez-vous préciser ce que vous souhaitez?' }}"
  silence: >
    {{ 'Je ne vous entends toujours pas.' if call.before.silences else "Je n'ai rien entendu." }}
    {{ directed_prompt(2 + call.before.silences if call.after.expected or call.before.silences else 1) }}
  on_hold: ""
  hold_on: Bien sûr. Prenez votre temps.
  slower: "{{ repeat() }}"
  so_far: "{% if call.topic.task and call.answers %}Pour l'instant, j'ai noté: {{ requests() }}.{% else %}Je n'ai encore rien noté.{% endif %} {{ prompt() }}"
  card: "Ces chiffres ne me servent pas, et je ne les ai pas gardés. Ne me donnez pas de numéro de carte : je ne prends aucun paiement. {{ directed_prompt(call.after.failures) if call.after.failures > call.before.failures else prompt() }}"
  fault: Désolée, j'ai eu un problème technique. Pouvez-vous répéter ?
  no_transfer: "Désolée, je n'ai pas pu transférer votre appel. {{ prompt() }}"
  no_database: Désolée, je n'ai pas accès à mes informations pour le moment. Réessayez dans un instant.
  transfer: Un instant, je vous mets en relation.
  hand_over: Désolée, je n'y arrive pas. Je vous passe quelqu'un.
  no_agent: >
    {% if call.operator.agents_from and call.before.can_transfer %}Désolée, personne n'est là pour le moment. {{ back_at(call.operator.agents_from) }}
    {% else %}Désolée, je ne peux vous passer personne sur cette ligne.{% endif %} {{ prompt() }}
  back_at(opens): >
    {% set days = (opens.date() - call.operator.today).days %}{% if days <= 7 %}Vous pourrez joindre quelqu'un
    {{ {0: "aujourd'hui", 1: 'demain'}.get(days) or words.weekday[opens.isoweekday()] }} à partir de {{ clock(opens.hour * 100 + opens.minute) }}.{% endif %}
  silence_goodbye: Je ne vous entends pas, je vais donc raccrocher. Au revoir.
  goodbye: Merci de votre appel. Au revoir.
  give_up: Désolée, je n'arrive pas à vous aider. Réessayez plus tard. Au revoir.
  repeat: "{{ either(call.before.last_reply, call.before.last_written) if call.before.last_reply else invite() }}"
  help: "{{ scope() }} Vous pouvez aussi dire: répétez, plus lentement, retour en arrière, ou recommencer. {{ prompt() if call.topic.task else examples() }}"
  start_over: D'accord, recommençons. Que voulez-vous savoir?
  as_it_was: "D'accord. {{ prompt() }}"
  who_is_this: "Je suis un assistant automatique, pas une personne. {{ 'Pour parler à une personne, dites: agent.' if call.agent_is_in else '' }} {{ prompt() }}"
  how_are_you: "Je suis à votre service, merci. {{ prompt() }}"
  hello: "Bonjour. {{ prompt() }}"
  thanks: "Je vous en prie. {{ prompt() }}"
  go_on: "{{ prompt() }}"
  no_more: "Il n'y en a pas d'autres. {{ prompt() }}"
  denied: >
    Excusez-moi. {{ directed_prompt(call.after.failures + 1) if call.after.expected and (call.topic.goal or not call.before.pending[0].intent)
    else "Redites-moi ce qu'il vous faut." }}
  cannot_serve: Désolée, je n'ai pas d'informations sur {{ quoted([call.heard.beyond]) }}.
  beyond: "{{ cannot_serve() }} {{ '' if call.after.topic.task else scope() }} {{ prompt() }}"
  offer_the_rest: "{{ cannot_serve() }} Dois-je quand même chercher {{ requests() }}?"
  faq_answer: "{{ prompt() if call.after.offer or call.after.expected else '' }}"
  faq_offer: >
    {{ 'Ou bien votre' if call.faq and call.faq.refused else 'Votre' }} question est-elle: "{{ call.after.faq.entries[0].question.rstrip('?.! ') }}"?
  faq_unknown: >
    Désolée, je n'ai pas de réponse à cela.
    {{ 'Vous pouvez le dire autrement, ou poser une autre question.' if call.after.failures == 1 and not call.after.offer and not call.after.expected
    else directed_prompt(call.after.failures) }}
  unrelated: "Désolée, je ne peux pas vous aider pour cela. {{ '' if call.after.topic.task else scope() }} {{ prompt() }}"
  only_talk: >
    {{ 'Je suis désolée.' if 'complaint' in call.talk else '' }} {{ '' if call.after.topic.task else scope() }} {{ prompt() }}
  too_long: Désolée, c'est trop pour moi en une fois. Posez-moi une seule question courte.
  not_understood: >
    {{ "Désolée, je n'ai pas compris" if call.after.failures == 1 else 'Pardon' }}. {{ directed_prompt(call.after.failures) }}
  bad_pick: "Désolée, je ne vois pas duquel vous parlez. {{ prompt() }}"
  unknown_value: >
    {% set problem = call.problems[0] %}{% set heard = quoted([problem.words]) %}
    Désolée, je ne connais pas {{ heard or 'ce nom' }}. {{ directed_prompt(call.after.failures + 1) }}
  impossible_value: "{{ what_is_wrong() }} {{ question(call.problems[0].slot) }}"
  nearest_value: "{{ what_is_wrong() }} Dois-je chercher {{ requests() }}?"
  what_is_wrong: >
    {% set problem = call.problems[0] %}
    {{ {'wanted_or_not': "Je ne sais pas si vous voulez %s ou non." % quoted([problem.words]),
        'doubtful': "Je ne suis pas sûre de bien comprendre %s." % quoted([problem.words]), 'uncounted': "Je ne sais pas combien de personnes cela fait.",
        'undated_holiday': "Désolée, je ne connais pas la date de %s." % quoted([problem.words]),
        'no_such_date': "Désolée, cette date n'existe pas.", 'weekday_mismatch': "Désolée, cette date ne tombe pas ce jour-là.",
        'no_caller_id': "Désolée, votre numéro ne s'affiche pas.", 'withheld': "Désolée, j'en ai besoin pour continuer. Pour arrêter, dites, laissez tomber.",
        'bad_phone': "Désolée, je n'ai pas un numéro complet.", 'bad_postcode': "Désolée, je n'ai pas un code postal complet.",
        'bad_email': "Désolée, je n'ai pas une adresse complète.", 'several_phones': "Je ne peux noter qu'un seul numéro.",
        'no_such_time': "Désolée, cette heure n'existe pas.", 'no_earlier_date': "Désolée, je ne sais pas à partir de quel jour compter."}.get(problem.reason,
        "Désolée, %s, ce n'est pas possible." % quoted([problem.words])) }}
  cannot_look_up: >
    {% if call.inexpressible and call.inexpressible.words %}Désolée, je ne peux pas faire cette recherche avec {{ quoted([call.inexpressible.words]) }}.
    {% else %}Désolée, je ne peux pas faire cette recherche. {{ scope() }}{% endif %} {{ prompt() }}
  confirm: >
    {% if call.leftovers %}Je n'ai pas {{ 'compris ' ~ quoted(call.leftovers) if quoted(call.leftovers) else 'tout compris' }}. Dois-je chercher {{ requests() }}?
    {% elif call.before.topic.task and call.frames[0].intent in (none, call.before.topic.task) and call.fills %}Avez-vous dit {{ values_heard() }}?
    {% else %}Avez-vous demandé {{ requests() }}?{% endif %}
  values_heard: "{% for fill in call.fills %}{{ '' if loop.first else ', ' }}{{ one_value(fill) }}{% endfor %}"
  choose: "Avez-vous dit {{ one_of(call.candidates) }}"
  displace: "Voulez-vous dire {{ values_heard() }}, à la place {{ of(names(call.displaced)) }}?"
  changes(changed, reply): >
    {% for fills in changed if not is_said(fills, reply | lower) %}{{ 'Je note maintenant:' if loop.first else ',' }} {{ new_value(fills) }}{{ '.' if loop.last else '' }}{% endfor %}
  is_said(fills, reply): >-
    {{ 'oui' if use('slot_value', fills) | lower in reply or not fills[1:] and use('one_value', fills[0]) | lower in reply else '' }}
  new_value(fills): "{{ slot_value(fills) }}"
  slot_value(fills): "{% if fills[0].kind == 'date' and fills[0].value != 'any' %}{{ days(fills) }}{% else %}{% for fill in fills %}{{ '' if loop.first else ' ou ' }}{{ one_value(fill) }}{% endfor %}{% endif %}"
  which_of_two: "{{ prompt() }}"
  one_of(fills): "{{ one_value(fills[0]) }} ou {{ one_value(fills[1]) }}?"
  one_value(fill): >
    {{ 'pas' if fill.negated else '' }} {% if fill.value == 'any' %}peu importe{% elif fill.kind == 'date' %}{{ one_day(fill.value) }}
    {% elif fill.kind == 'time' %}{{ times([fill]) }}{% else %}{{ words.relation[fill.relation] }} {{ value_of(fill) }}{% endif %}
  # The caller has just said yes to the whole request, so its answer need not say it again.
  is_confirmed(answer): >-
    {{ 'yes' if 'confirmed' in call.fired and call.reading.fills | map(attribute='slot') | list == ['answer'] and not call.before.topic.task and call.answers == [answer] else '' }}
  requests: "{% for answer in call.answers %}{{ '' if loop.first else ', et' }} {{ request(answer) }}{% endfor %}"
  in_passing: "{% if call.fills and (call.decision == 'mention' or call.heard.get('answer') == 'no' or call.fills | selectattr('negated') | list) %}{{ requests() }}.{% endif %}"
  ask: "{{ in_passing() }} {{ directed_prompt(call.after.failures + 1) }}"
  answer: "{% for answer in call.answers %}{{ use('answer_' ~ ('count' if answer.query.counts else answer.query.lookup), answer) }} {% endfor %}"
  offer_more(answer): "{{ 'Voulez-vous la suite?' if answer == call.main and call.after.next_row < answer.rows | length else '' }}"
