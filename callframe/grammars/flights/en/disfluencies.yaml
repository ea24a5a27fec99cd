# Entities that can correct each other, as in "to new york i mean la guardia".
same_kind:
  - [city, airport, airport_code]
  - [airline, airline_code]
  - [time, period]
  - [aircraft, aircraft_code]
