# What a line says in any transaction.

words:
  letter: {"'": apostrophe, "-": tiret, " ": espace, À: A accent grave, Â: A accent circonflexe, Ç: C cédille, É: E accent aigu, È: E accent grave,
           Ê: E accent circonflexe, Ë: E tréma, Î: I accent circonflexe, Ï: I tréma, Ô: O accent circonflexe, Û: U accent circonflexe, Ü: U tréma}
  sign: {.: point, "@": arobase, "-": tiret, _: tiret bas, "+": plus, "'": apostrophe}
  familiar: {gmail: G mail, hotmail: hotmail, outlook: outlook, yahoo: yahoo, orange: orange, free: free, laposte: la poste, com: com, org: org, net: net}
  transaction: {}  # what each is called
  slot: {phone: numéro de téléphone, postcode: code postal, email: adresse e-mail, first_words: vos premiers mots}  # and each slot, where its name will not do

phrases:
  # A form's values. `said_SLOT(value)` has the last word on how one is said.
  said(slot, value): >
    {% if can_say('said_' ~ slot) %}{{ use('said_' ~ slot, value) }}{% elif value is not mapping %}{{ value }}
    {% elif 'said' in value %}{{ times([{'value': value}]) }}{% else %}{{ one_day(value) }}{% endif %}
  said_name(value): "{{ spelled(value) }}"
  said_code(value): "{{ digits(value) }}"
  value_told(fill): >
    {% if fill.value == 'any' %}{{ label_of(fill.slot) }} au choix{% elif fill.kind == 'withheld' %}sans {{ label_of(fill.slot) }}{% else %}{{ 'pas' if fill.negated else '' }}
    {{ said(fill.slot, fill.value if fill.value is mapping or can_say('said_' ~ fill.slot) else name(fill.kind, fill.value)) }}{% endif %}
  label_of(slot): "{{ words.slot.get(slot) or slot.replace('_', ' ') }}"
  noun_of(kind): "{{ words.transaction.get(kind) or 'réservation' }}"
  # It follows "Ce sera" or "Cette réservation est", and ends its sentence.
  summary(booking): >
    {% if can_say('summary_' ~ booking.kind) %}{{ use('summary_' ~ booking.kind, booking) }}
    {% else %}votre {{ noun_of(booking.kind) }}. {{ slots_told(booking) }}{% endif %}
  slots_told(booking, but=()): >
    {% for slot, value in booking.details.slots.items() if slot not in but and slot not in call.transactions[booking.kind].carries %}{{ label_of(slot) }}: {{ said(slot, value) }}. {% endfor %}
  total(booking, verb='est'): "{{ '' if booking.price is none else 'Le total %s %s.' % (verb, of(price_told(booking.price))) }}"
  price_told(amount): "{{ dollars(amount) }}"

  # A record that has no code is sent, and not booked.
  in_hand: "{{ call.transaction or call.was_in or '' }}"
  is_sent: "{{ 'oui' if in_hand() and not call.transactions[in_hand()].reference else '' }}"
  done: "{{ 'envoyé' if is_sent() else 'réservé' }}"
  preamble: >
    {% if call.was_in and call.before.topic.goal == 'book' and call.was_in != call.transaction %}Je laisse de côté votre {{ noun_of(call.was_in) }}.{% endif %}
    {% if 'move_found' in call.fired and not call.after.offer %}Cette réservation est {{ summary(call.outcome.booking) }}{% endif %}
    {{ cannot_serve() if call.heard.get('beyond') else '' }} {% if quoted(call.unfollowed) %}Je n'ai pas compris {{ quoted(call.unfollowed) }}.{% endif %}

  # Acts.
  ask_name: "{{ 'Quel nom dois-je noter' if call.after.topic.goal == 'book' else 'À quel nom' }}?"
  ask_for: >
    {{ preamble() }}
    {% for fill in call.changed %}{{ "C'est maintenant:" if loop.first else ',' }} {{ value_told(fill) }}{{ '.' if loop.last else '' }}{% endfor %}
    {{ directed_prompt(2 if call.heard.get('change') == 'name' else call.after.failures + 1) }}
  check_value: >
    {% if call.collecting %}Avez-vous dit {% for fill in call.fills %}{{ '' if loop.first else ',' }} {{ value_told(fill) }}{% endfor %}?{% else %}{{ confirm() }}{% endif %}
  wrong_value: >
    {% set problem = call.problems[0] %}
    {{ 'Désolée, je ne connais pas %s.' % (quoted([problem.words]) or 'cela') if problem.reason == 'unknown' else what_is_wrong() }} {{ directed_prompt(call.after.failures + 1) }}
  obstacle: >
    {% if call.plan.obstacle.reason == 'quantity' %}Désolée, je peux en prendre de un à {{ call.plan.most }}.{% else %}Désolée, ce n'est pas possible.{% endif %} {{ prompt() }}
  read_back: >
    {% set order = call.after.offer %}{{ preamble() }} {{ 'Quelque chose a changé entre-temps.' if call.lapsed and call.agreed else '' }}
    Ce sera {{ summary(order) }} {{ 'Le nom est %s.' % spelled(order.holder) if order.holder else '' }} {{ total(order) }} {{ beside_others(order) }} {{ offer_question() }}
  beside_others(order): >
    {% if order.replaces %}Cela remplace votre réservation précédente.
    {% elif call.standing | selectattr('kind', 'eq', order.kind) | list %}C'est une autre réservation, en plus de celle que vous avez.{% endif %}
  offer_question: >
    {% if call.topic.goal != 'book' %}{{ "Dois-je l'annuler?" if call.topic.goal == 'cancel' else 'Dois-je réessayer?' }}
    {% elif can_say('offer_question_' ~ in_hand()) %}{{ use('offer_question_' ~ in_hand()) }}{% else %}Dois-je {{ "l'envoyer" if is_sent() else 'réserver' }}?{% endif %}
  what_to_change: "D'accord{{ '. ' ~ as_it_stands('') if as_it_stands('') | trim else \", rien n'est %s.\" % done() }} Que dois-je changer?"
  abandon: "D'accord{{ '. ' ~ as_it_stands('') if as_it_stands('') | trim and not is_sent() else \", je n'ai rien %s.\" % done() }} Vous faut-il autre chose?"
  booked: >
    {% if is_sent() %}Merci. J'ai transmis votre {{ noun_of(call.transaction) }}.
    {% else %}C'est réservé{{ ', à la place de la précédente' if call.before.errand.replaces else '' }}. {{ code_told() }}{% endif %} Vous faut-il autre chose?
  code_told: >
    {% set code = digits(call.outcome.booking.code) %}Votre {{ 'nouveau' if call.before.errand.replaces else '' }} code est {{ code }}. {{ either('Je répète: ' ~ code ~ '.', '') }}
  sold_out: "Désolée, cela vient d'être pris{{ '. ' ~ as_it_stands('') if as_it_stands('') | trim else \", donc rien n'est réservé.\" }} {{ prompt() }}"
  found: >
    {% set booking = call.outcome.booking %}{{ "Cette réservation a été annulée. C'était" if booking.status == 'cancelled' else 'Cette réservation est' }}
    {{ summary(booking) }} {{ total(booking, 'était' if booking.status == 'cancelled' else 'est') }} Vous faut-il autre chose?
  cancel_too: "Celle-ci est annulée. La suivante est {{ summary(call.after.bookings[-1].booking) }} Dois-je l'annuler aussi?"
  next_code: "Celle-ci est annulée. Passons à la suivante. {{ prompt() }}"
  offer_cancel: "{{ 'Une à la fois. La première' if call.topic.more_to_cancel else 'Cette réservation' }} est {{ summary(call.outcome.booking) }} Dois-je l'annuler?"
  move_what: "Cette réservation est {{ summary(call.outcome.booking) }} Que dois-je changer?"
  too_late: Désolée, cela a déjà commencé, et la réservation ne peut plus être modifiée ni annulée. Vous faut-il autre chose?
  back_to_form: "Revenons à votre {{ noun_of(call.transaction) }}. {{ prompt() }}"
  goodbye: >
    {% if call.topic.goal == 'book' and is_sent() and not call.before.unsure %}Je n'ai pas envoyé votre {{ noun_of(call.transaction) }}.
    {% elif call.topic.goal == 'book' or call.before.unsure or call.before.waiting %}{{ as_it_stands("Rien n'a été réservé.") }}{% endif %} Merci de votre appel. Au revoir.
  so_far: >
    {% if call.has_request and call.collecting %}Pour l'instant, j'ai noté: {% for fill in call.topic.fills %}{{ '' if loop.first else ',' }} {{ value_told(fill) }}{% endfor %}. {{ as_it_stands('') }}
    {% elif call.has_request and call.answers %}Pour l'instant, j'ai noté: {{ requests() }}. {{ as_it_stands('') }}
    {% elif call.standing %}Vous avez réservé {{ summary(call.standing[-1]) }}{% else %}{{ as_it_stands("Je n'ai encore rien noté.") }}{% endif %} {{ prompt() }}
  # Bookings.
  digits(code): "{{ either(code[:3] | join(' ') ~ ', ' ~ code[3:] | join(' '), code) }}"
  spelled(holder): >
    {% set called = holder.title() if holder.islower() else holder %}
    {% set spoken %}{{ called }}, qui s'écrit{% for letter in holder | upper %} {{ words.letter.get(letter, letter) }}{% endfor %}{% endset %}
    {{ either(spoken, called) }}
  as_it_stands(otherwise): >
    {% if call.before.unsure %}Je ne sais pas si votre dernière demande a abouti.
    {% elif call.standing %}{{ 'Votre réservation est maintenue' if not call.standing[1:] else 'Vos réservations sont maintenues' }}.
    {% else %}{{ otherwise }}{% endif %}
  booking_stands: Votre réservation est déjà faite, et elle est maintenue. Voulez-vous l'annuler?
  stays_cancelled: Cette réservation est annulée, et je ne peux pas la rétablir, mais je peux en faire une autre. Que voulez-vous faire?
  code_again: >
    {% if call.standing %}Votre code est {{ digits(call.standing[-1].code) }}.{% else %}Je n'ai pas de code de réservation pour cet appel.{% endif %} {{ prompt() }}
  locked_out: >
    Désolée, il y a eu trop d'essais erronés, et cette recherche est bloquée pour le moment. Réessayez plus tard. Que voulez-vous savoir d'autre?
  spell_name: "{{ directed_prompt(call.after.failures + 1) }}"
  yes_or_no: "Pardon, il me faut un oui ou un non bien clair. {{ directed_prompt(call.after.failures + 1) }}"
  commit: Un instant.
  store_unsure: Désolée, j'ai perdu le système de réservation, et je ne sais pas si c'est fait. Rien ne sera fait deux fois. Dois-je réessayer?
  store_failed: >
    Désolée, je n'ai pas pu joindre le système de réservation{{ '. ' ~ as_it_stands('') if call.before.unsure else ", donc rien n'a changé." }} Dois-je réessayer?
  cancelled: "Votre réservation est annulée. {{ 'Le reste est maintenu.' if call.standing else '' }} Vous faut-il autre chose?"
  kept: "D'accord{{ '. ' ~ as_it_stands('') if call.before.unsure else ', je ne touche pas à votre %s.' % noun_of(call.standing[-1].kind) if call.standing else '.' }} Vous faut-il autre chose?"
  not_found: "Je ne trouve pas de réservation avec ce code et ce nom. Réessayons. {{ prompt() }}"
  no_tries_left: Désolée, je ne trouve pas cette réservation, et je ne peux pas en chercher d'autre pendant cet appel. Que voulez-vous savoir d'autre?
  start_over: "D'accord, recommençons. {{ as_it_stands('') }} Que voulez-vous savoir?"

  # A name and a code.
  ask_code: Quel est votre code de réservation à six chiffres?
  direct_name: Épelez le nom de famille, s'il vous plaît.
  direct_code: Dites les six chiffres, un par un.
  keys_name: >
    {% if call.after.failures < 3 %}Épelez le nom de famille avec des mots, par exemple B comme Bernard.{% else %}Sur votre clavier, tapez deux chiffres
    par lettre du nom de famille: sa touche, puis son rang sur cette touche. Pour K, c'est 5, 2. Appuyez ensuite sur dièse.{% endif %}
  keys_code: Sur votre clavier, tapez les six chiffres.
  # "O K" would be read as a word, so that K is given as kilo.
  keyed_signs(keys): >
    {% set on_key = {'1': '.@-_', '2': 'abc', '3': 'def', '4': 'ghi', '5': 'jkl', '6': 'mno', '7': 'pqrs', '8': 'tuv', '9': 'wxyz'} %}
    {% set signs %}{% for key, place in keys | batch(2, '9') %}{{ key if place == '0' else on_key.get(key, '')[place | int - 1:place | int] }}{% endfor %}{% endset %}
    {{ signs if signs | length * 2 == keys | length else '' }}
  keyed_name(keys): "{{ keyed_signs(keys) | trim | join(' ') | replace('o k', 'o kilo') if (keyed_signs(keys) | trim).isalpha() else '' }}"
  keyed_code(keys): "{{ keys }}"

  # A phone number, a postcode and an email address.
  ask_rest: Oui, et la suite?
  ask_phone: Quel est votre numéro de téléphone?
  ask_postcode: Quel est votre code postal?
  ask_email: Quelle est votre adresse e-mail?
  direct_phone: Dites le numéro en entier, s'il vous plaît.
  direct_postcode: Dites le code postal, un caractère à la fois.
  direct_email: Épelez l'adresse, en disant point et arobase à leur place.
  keys_phone: Sur votre clavier, tapez le numéro, puis dièse.
  keys_postcode: >
    Sur votre clavier, tapez le code postal, puis dièse. S'il a des lettres, {{ two_keys_each() }}
  keys_email: "Sur votre clavier, {{ two_keys_each() }} Pour le point, tapez 1, 1, et pour l'arobase, 1, 2. Terminez par dièse."
  two_keys_each: "tapez deux touches par caractère. Pour une lettre, sa touche puis son rang: K, c'est 5, 2. Pour un chiffre, sa touche puis 0."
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
  # Two digits are one number, and so are the two parts of a French postcode.
  groups_aloud(value, kind): >
    {% set groups = [value[:2], value[2:]] if value.isdecimal() and value | length == 5 else value.replace('(', '').replace(')', '').replace('-', ' ').split() %}
    {% for group in groups %}{{ '' if loop.first else ',' }} {% if kind == 'phone' and group[0] == 'x' %}poste {{ one_by_one(group[1:]) }}
    {% else %}{{ group if group.isdecimal() and group[0] != '0' and group | length <= 3 else one_by_one(group) }}{% endif %}{% endfor %}
