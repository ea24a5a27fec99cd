# Entities that can correct each other, as in "à New York, je veux dire La Guardia".
same_kind:
  - [city, airport, airport_code, airport_place]
  - [airline, airline_code]
  - [time, period]
  - [aircraft, aircraft_code]
