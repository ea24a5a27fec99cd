# The cards of a study. Only these requests and slots make one.

goals:
  "*": ""
  request(flight): Vous avez un déplacement à faire. Trouvez le vol qui convient.
  request(fare): Vous préparez un budget. Trouvez le prix de ce voyage.
  request(airline): Trouvez avec qui vous pourriez voyager.
  request(ground_service): Vous atterrirez sans voiture. Trouvez comment rejoindre la ville.

labels:
  "*": ""
  origin: Départ
  destination: Arrivée
  via: Escale
  date: Jour
  depart_time: Décollage
  arrive_time: Atterrissage
  airline: Transporteur
  routing: Trajet
  cabin: Place
  trip: Billet
  price: Budget
  meal: À bord
  order: Préférence
  city: Ville
  airport: Aéroport

values:
  price: "{{ bounds(fills) }}"
  meal: "{{ 'un repas' if fills[0].value == 'some' else value_of(fills[0]) }}"
