# For training the slot tagger: kinds of tag, and the entity whose names each one covers. A labelled file names
# only a few cities and airlines, so training also sees its sentences with other names from the database.
# Kinds on one line may take each other's place.

names:
  - {city_name: city, airport_name: airport, airport_code: airport_code, state_name: state}
  - {airline_name: airline, airline_code: airline_code}
  - {aircraft_code: aircraft_code}
  - {fare_basis_code: fare_code}
  - {restriction_code: restriction_code}
