# A first guess at the intent, which the classifier starts from. docs/reference/grammars.md explains the patterns.
# They are in normalised words: no accents, and "de" for "d'".

aliases:
  flight: request(flight)
  airfare: request(fare)
  airline: request(airline)
  aircraft: request(aircraft)
  capacity: request(capacity)
  airport: request(airport)
  city: request(city)
  flight_time: request(flight_time)
  flight_no: request(flight_number)
  day_name: request(days)
  meal: request(meal)
  restriction: request(restriction)
  ground_service: request(ground_service)
  ground_fare: request(ground_fare)
  distance: request(distance)
  quantity: request(quantity)
  abbreviation: explain(code)

lists:
  flight: [vol, vols, avion, avions, liaison, liaisons, trajet]
  fare: [tarif, tarifs]
  price: [prix, cout, couts, coute, coutent, couterait]
  airline: [compagnie, compagnies, transporteur, transporteurs]
  plane: [appareil, appareils, (type | types | modele) de (avion | avions), comme avion, (gros | petit) avion]
  a_plane: [$aircraft, $aircraft_code, $manufacturer]
  people: [personnes, passagers, places, sieges]
  meal: [repas, a manger, mange]
  dish: [dejeuner, diner, souper, collation]
  stop: [escale, escales, arret, arrets]
  place: [$city, $airport, $airport_code, $airport_place, $state]
  code: [$airline_code, $airport_code, $fare_code, $restriction_code]
  ground:
    - transport | transports | navette | metro | taxi | taxis | limousine | limousines | voiture | voitures
  what_is: [quel est, que est ce que, que est ce que ce est, que est ce que ce est que, expliquez moi]
  go: [aller, rendre, rejoindre]
  elsewhere:
    - bagage | bagages | valise | valises | enregistrement | embarquement | terminal | retard | annule | rate | garer | parking
    - remboursement | facture | reclamation | assurance | telephone | mes (miles | points) | hublot | couloir | fauteuil
    - wifi | film | chien | chat | hotel | restaurant | chambre | croisiere | meteo | quel temps | passeport | visa
    - quelle heure est il | (bus | bateau) de

rules:
  - fragment:
      - <start> (ne importe quelle | peu importe la | peu importe le) (compagnie | classe | heure | prix) <end>
  - request(ground_fare):
      - (<price> | <fare> | ce est combien) ... <ground>
      - <ground> ... (<price> | <fare>)
  - request(capacity):
      - combien de <people> ... (<plane> | <a_plane> | avion)
  - request(distance):
      - combien de temps ... (centre | <ground>)
  - request(ground_service):
      - comment ... <go> ... (centre | en ville)
  - other:
      - <elsewhere>
  - request(airline):
      - quelle compagnie ... <code> <end>
  - explain(code):
      - signifie | veut dire | veulent dire | a quoi correspond | signification | difference entre
      - <what_is> [le | la] (<code> | $aircraft_code) <end>
      - <code> quel est <end>
      - <what_is> la restriction $restriction_code
  - request(stops):
      - a quel endroit ... (escale | arrete)

topics:
  request(flight):
    - <flight> | billet | billets | departs | arrivees | aller (simple | retour)
  request(fare):
    - <fare> | <price> | (ce est | fait | a) combien | combien (ca | faut)
  request(airline):
    - <airline> | qui (vole | assure)
  request(aircraft):
    - <plane> | quel avion
  request(capacity):
    - capacite | capacites | (combien | nombre) de <people>
  request(airport):
    - aeroports | quel aeroport | (quel est | appelle) le aeroport
  request(city):
    - villes | quelle ville | fuseau
  request(flight_time):
    - horaire | horaires | quelle heure | quand | (heure | heures) de (depart | arrivee)
  request(flight_number):
    - (numero | numeros) (de | du | des) (vol | vols)
  request(duration):
    - combien de temps | duree
  request(days):
    - quel jour | quels jours
  request(meal):
    - <meal> | (sert | sert on | y a | t il) le [petit] <dish> sur
  request(stops):
    - (combien de | nombre de | quelles) <stop>
  request(class):
    - quelle classe | classes | tarif codes
  request(restriction):
    - restriction | restrictions | conditions
  request(ground_service):
    - <ground>
  request(distance):
    - distance | loin | combien de kilometres
  request(quantity):
    - combien de | combien y a t il de | nombre de
  explain(code):
    - code | tarif code | abreviation | expliquez

joiners:
  - (et | et aussi | ainsi que) [le | la | les | leur | leurs]

fallbacks:
  - request(flight):
      - <place> [a | et | vers | pour] <place>
      - (aller | partir | pars | voyager | rendre | arriver | dessert | vole) ... <place>
  - request(airport):
      - (parlez moi de | sur | se trouve) [le] ($airport | $airport_place | aeroport de $city)
  - request(aircraft):
      - <a_plane>
  - request(ground_service):
      - centre ville
