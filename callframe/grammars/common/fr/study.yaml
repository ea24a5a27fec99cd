# What the participants of a study read. The English file explains the parts.

goals:
  "*": Trouvez ce qui correspond à ces indications.
labels:
  "*": "{{ slot.replace('_', ' ') }}"
values:
  "*": >
    {% for fill in fills %}{{ '' if loop.first else 'et' }}
    {{ words.weekday[fill.value.weekday] if fill.kind == 'date' else one_value(fill) }} {% endfor %}

consent: |
  Nous testons un service qui répond à des questions par téléphone. Vous recevrez quelques fiches, chacune avec un renseignement à obtenir, et passerez un court appel par fiche. Quelques questions suivront. C'est le service qui est évalué, pas vous.

  Ce que vous dites ou tapez est conservé par écrit, avec les réponses du service et les vôtres au questionnaire. L'équipe de recherche le lit et s'en sert pour améliorer le service. Le tout est conservé sous un code, sans votre nom : ne donnez donc aucune information personnelle pendant les appels.

  Une personne peut écouter vos appels et choisir les réponses.

  Votre participation est libre. Vous pouvez arrêter à tout moment sans vous justifier. Ce même lien vous permet aussi de vous retirer, maintenant ou plus tard, ce qui supprime vos appels et vos réponses.
statements: |
  Le service a compris ce que je disais.
  Je savais à tout moment ce que je pouvais dire.
  J'ai obtenu facilement les renseignements voulus.
  Le rythme des appels me convenait.
  J'utiliserais de nouveau ce service.
questions: |
  Que devrions-nous changer en premier ?

pages:
  recorded: Le son de vos appels peut être enregistré, des deux côtés, et conservé avec eux.
  not_recorded: Le son de vos appels n'est pas enregistré.
  kept_days: Tout cela est supprimé au bout de {days} jours.
  consent_title: Avant de commencer
  agree: J'accepte de participer
  decline: Non merci
  declined_title: Vous avez refusé
  declined: C'est entendu. Vous pouvez fermer cette page.
  reconsider: Relire le texte
  task: Tâche
  own_words: Appelez, et demandez-le avec vos propres mots.
  did_you: Avez-vous obtenu le renseignement ?
  achieved: Oui
  not_achieved: Non
  call_first: Passez d'abord un appel, à la voix ou au clavier.
  out_of_date: Cette page n'est plus à jour. Rechargez-la.
  too_many_calls: Vous ne pouvez plus appeler pour cette tâche. Dites si vous avez obtenu le renseignement.
  questionnaire_title: Quelques dernières questions
  optional: Vous n'êtes pas obligé de répondre à toutes.
  lowest: Pas du tout d'accord
  highest: Tout à fait d'accord
  send: Envoyer mes réponses
  finished_title: Merci
  finished: C'est terminé. Gardez ce lien au cas où vous voudriez vous retirer plus tard.
  closed_title: Cette étude est close
  closed: Elle n'accepte plus d'appels ni de réponses.
  withdraw: Me retirer de l'étude
  withdraw_warning: Tout appel en cours prendra fin. Vos appels, vos réservations et vos réponses seront définitivement supprimés, et votre lien ne fonctionnera plus.
  withdraw_now: Me retirer et tout supprimer
  back: Revenir
  agreed_to: Ce que vous avez accepté
  withdrawn_title: Votre retrait est enregistré
  withdrawn: Vos appels et vos réponses ont été supprimés.
  unknown_title: Ce lien ne fonctionne pas
  unknown: Vérifiez que vous l'avez copié en entier. En cas de retrait, il a été supprimé avec vos appels.
  trouble_title: Un problème est survenu
  trouble: Réessayez dans un instant, ou prévenez la personne qui vous a envoyé le lien.
