# How `callframe new --like flights` reads a plain timetable. timetable.sql makes the views.

# Each column goes to the first of these whose pattern is among its header's words.
columns:
  departs: {header: 'depart(s|ure|ing)? time|dep( time)?$|^depart(s|ure|ing)?$|leaves?|std|départ', kind: time}
  arrives: {header: 'arriv(es?|al|ing) time|arr( time)?$|^arriv(es?|al|ing)$|lands?|sta|arrivée', kind: time}
  duration: {header: duration|flying time|elapsed|durée, kind: number, optional: true}
  origin: {header: 'from|origin|source|depart\w*|de', kind: place}
  destination: {header: 'to|dest\w*|arriv\w*|vers', kind: place}
  airline: {header: airlines?|carrier|operator|company|compagnie, kind: category, optional: true}
  days: {header: days?|weekdays?|frequency|operates|jours, kind: weekday, optional: true}
  fare: {header: fares?|price|cost|prix|tarif, kind: money, optional: true}
  seats: {header: seats|capacity|places, kind: number, optional: true}
  number: {header: number|flight|no|num|nr|vol, kind: code}

# Tables of the shipped data that hold no flights, under their names here. Any other that has no view is empty.
copied:
  airline: known_airline
  airport: known_airport
  airport_service: known_airport_service
  city: known_city
  class_of_service: class_of_service
  fare_basis: fare_basis
  state: state
  time_zone: time_zone
views: [aircraft, days, equipment_sequence, flight_leg, flight, fare, flight_fare]
