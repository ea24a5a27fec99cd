# How frames become SQL, for any database in the ATIS-3 schema. docs/domains.md describes this file.

# Each query gives a value and then its spellings. Grammars refer to them as <db.city> and so on.
names:
  city: >
    SELECT city_name, city_name AS plain, city_name || ' ' || state_name AS with_state
    FROM city LEFT JOIN state ON state.state_code = city.state_code
  airport: SELECT airport_code, airport_name FROM airport
  airport_city: >
    SELECT airport_service.airport_code, city_name
    FROM airport_service JOIN city ON city.city_code = airport_service.city_code ORDER BY miles_distant
  state: SELECT state_code, state_name FROM state
  country: SELECT DISTINCT country_name FROM city
  airline: SELECT airline_code, airline_name FROM airline
  aircraft: SELECT DISTINCT basic_type FROM aircraft
  manufacturer: SELECT DISTINCT manufacturer FROM aircraft
  aircraft_model: SELECT aircraft_code, aircraft_description FROM aircraft
  transport: SELECT DISTINCT transport_type FROM ground_service
  airline_code: SELECT airline_code FROM airline
  airport_code: SELECT airport_code FROM airport
  aircraft_code: SELECT aircraft_code FROM aircraft
  fare_code: SELECT fare_basis_code FROM fare_basis UNION SELECT booking_class FROM class_of_service
  restriction_code: SELECT restriction_code FROM restriction
  meal_code: SELECT DISTINCT meal_code FROM food_service
  day_code: SELECT DISTINCT days_code FROM days WHERE length(days_code) = 2
  other_code: SELECT code FROM code_description
