-- The ATIS-3 schema. The rows beside this file are fictional; scripts/timetable generates them.
-- Times are local, as numbers such as 1730. Durations are in minutes, distances in miles, costs in dollars.

CREATE TABLE aircraft (
    aircraft_code TEXT COLLATE NOCASE,
    aircraft_description TEXT COLLATE NOCASE,
    manufacturer TEXT COLLATE NOCASE,
    basic_type TEXT COLLATE NOCASE,
    engines INTEGER,
    propulsion TEXT COLLATE NOCASE,
    wide_body TEXT COLLATE NOCASE,
    wing_span REAL,
    length REAL,
    weight INTEGER,
    capacity INTEGER,
    pay_load INTEGER,
    cruising_speed INTEGER,
    range_miles INTEGER,
    pressurized TEXT COLLATE NOCASE
);

CREATE TABLE airline (
    airline_code TEXT COLLATE NOCASE,
    airline_name TEXT COLLATE NOCASE,
    note TEXT COLLATE NOCASE
);

CREATE TABLE airport (
    airport_code TEXT COLLATE NOCASE,
    airport_name TEXT COLLATE NOCASE,
    airport_location TEXT COLLATE NOCASE,
    state_code TEXT COLLATE NOCASE,
    country_name TEXT COLLATE NOCASE,
    time_zone_code TEXT COLLATE NOCASE,
    minimum_connect_time INTEGER
);

CREATE TABLE airport_service (
    city_code TEXT COLLATE NOCASE,
    airport_code TEXT COLLATE NOCASE,
    miles_distant REAL,
    direction TEXT COLLATE NOCASE,
    minutes_distant INTEGER
);

CREATE TABLE city (
    city_code TEXT COLLATE NOCASE,
    city_name TEXT COLLATE NOCASE,
    state_code TEXT COLLATE NOCASE,
    country_name TEXT COLLATE NOCASE,
    time_zone_code TEXT COLLATE NOCASE
);

CREATE TABLE class_of_service (
    booking_class TEXT COLLATE NOCASE,
    rank INTEGER,
    class_description TEXT COLLATE NOCASE
);

CREATE TABLE code_description (
    code TEXT COLLATE NOCASE,
    description TEXT COLLATE NOCASE
);

CREATE TABLE compartment_class (
    compartment TEXT COLLATE NOCASE,
    class_type TEXT COLLATE NOCASE
);

CREATE TABLE date_day (
    month_number INTEGER,
    day_number INTEGER,
    year INTEGER,
    day_name TEXT COLLATE NOCASE
);

CREATE TABLE days (
    days_code TEXT COLLATE NOCASE,
    day_name TEXT COLLATE NOCASE
);

CREATE TABLE dual_carrier (
    main_airline TEXT COLLATE NOCASE,
    low_flight_number INTEGER,
    high_flight_number INTEGER,
    dual_airline TEXT COLLATE NOCASE,
    service_name TEXT COLLATE NOCASE
);

CREATE TABLE equipment_sequence (
    aircraft_code_sequence TEXT COLLATE NOCASE,
    aircraft_code TEXT COLLATE NOCASE
);

CREATE TABLE fare (
    fare_id INTEGER PRIMARY KEY,
    from_airport TEXT COLLATE NOCASE,
    to_airport TEXT COLLATE NOCASE,
    fare_basis_code TEXT COLLATE NOCASE,
    fare_airline TEXT COLLATE NOCASE,
    restriction_code TEXT COLLATE NOCASE,
    one_direction_cost REAL,
    round_trip_cost REAL,
    round_trip_required TEXT COLLATE NOCASE
);

CREATE TABLE fare_basis (
    fare_basis_code TEXT COLLATE NOCASE,
    booking_class TEXT COLLATE NOCASE,
    class_type TEXT COLLATE NOCASE,
    premium TEXT COLLATE NOCASE,
    economy TEXT COLLATE NOCASE,
    discounted TEXT COLLATE NOCASE,
    night TEXT COLLATE NOCASE,
    season TEXT COLLATE NOCASE,
    basis_days TEXT COLLATE NOCASE
);

CREATE TABLE flight (
    flight_id INTEGER PRIMARY KEY,
    flight_days TEXT COLLATE NOCASE,
    from_airport TEXT COLLATE NOCASE,
    to_airport TEXT COLLATE NOCASE,
    departure_time INTEGER,
    arrival_time INTEGER,
    airline_flight TEXT COLLATE NOCASE,
    airline_code TEXT COLLATE NOCASE,
    flight_number INTEGER,
    aircraft_code_sequence TEXT COLLATE NOCASE,
    meal_code TEXT COLLATE NOCASE,
    stops INTEGER,
    connections INTEGER,
    dual_carrier TEXT COLLATE NOCASE,
    time_elapsed INTEGER
);

CREATE TABLE flight_fare (
    flight_id INTEGER,
    fare_id INTEGER
);

CREATE TABLE flight_leg (
    flight_id INTEGER,
    leg_number INTEGER,
    leg_flight INTEGER
);

CREATE TABLE flight_stop (
    flight_id INTEGER,
    stop_number INTEGER,
    stop_days TEXT COLLATE NOCASE,
    stop_airport TEXT COLLATE NOCASE,
    arrival_time INTEGER,
    arrival_airline TEXT COLLATE NOCASE,
    arrival_flight_number INTEGER,
    departure_time INTEGER,
    departure_airline TEXT COLLATE NOCASE,
    departure_flight_number INTEGER,
    stop_time INTEGER
);

CREATE TABLE food_service (
    meal_code TEXT COLLATE NOCASE,
    meal_number INTEGER,
    compartment TEXT COLLATE NOCASE,
    meal_description TEXT COLLATE NOCASE
);

CREATE TABLE ground_service (
    city_code TEXT COLLATE NOCASE,
    airport_code TEXT COLLATE NOCASE,
    transport_type TEXT COLLATE NOCASE,
    ground_fare REAL
);

CREATE TABLE month (
    month_number INTEGER,
    month_name TEXT COLLATE NOCASE
);

CREATE TABLE restriction (
    restriction_code TEXT COLLATE NOCASE,
    advance_purchase INTEGER,
    stopovers TEXT COLLATE NOCASE,
    saturday_stay_required TEXT COLLATE NOCASE,
    minimum_stay INTEGER,
    maximum_stay INTEGER,
    application TEXT COLLATE NOCASE,
    no_discounts TEXT COLLATE NOCASE
);

CREATE TABLE state (
    state_code TEXT COLLATE NOCASE,
    state_name TEXT COLLATE NOCASE,
    country_name TEXT COLLATE NOCASE
);

CREATE TABLE time_interval (
    period TEXT COLLATE NOCASE,
    begin_time INTEGER,
    end_time INTEGER
);

CREATE TABLE time_zone (
    time_zone_code TEXT COLLATE NOCASE,
    time_zone_name TEXT COLLATE NOCASE,
    hours_from_gmt REAL
);

CREATE INDEX airport_service_by_city ON airport_service (city_code);
CREATE INDEX city_by_name ON city (city_name);
CREATE INDEX date_day_by_date ON date_day (year, month_number, day_number);
CREATE INDEX days_by_code ON days (days_code);
CREATE INDEX days_by_name ON days (day_name);
CREATE INDEX equipment_by_sequence ON equipment_sequence (aircraft_code_sequence);
CREATE INDEX fare_by_basis ON fare (fare_basis_code);
CREATE INDEX fare_by_route ON fare (from_airport, to_airport);
CREATE INDEX flight_by_destination ON flight (to_airport);
CREATE INDEX flight_by_number ON flight (airline_code, flight_number);
CREATE INDEX flight_by_route ON flight (from_airport, to_airport);
CREATE INDEX flight_fare_by_fare ON flight_fare (fare_id, flight_id);
CREATE INDEX flight_fare_by_flight ON flight_fare (flight_id, fare_id);
CREATE INDEX flight_leg_by_flight ON flight_leg (flight_id);
CREATE INDEX flight_stop_by_airport ON flight_stop (stop_airport);
CREATE INDEX flight_stop_by_flight ON flight_stop (flight_id);
CREATE INDEX food_service_by_meal ON food_service (meal_code);
