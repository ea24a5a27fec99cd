-- A feed as the line keeps it. `number` is a row's place, by which other tables point to it.
CREATE TABLE feed (timezone TEXT, first_day TEXT, last_day TEXT);
CREATE TABLE agency (number INTEGER PRIMARY KEY, id TEXT, name TEXT, phone TEXT);
CREATE TABLE route (number INTEGER PRIMARY KEY, id TEXT, agency INTEGER, short_name TEXT, long_name TEXT, type INTEGER, mode TEXT, label TEXT, said TEXT);
CREATE TABLE stop (
  number INTEGER PRIMARY KEY, id TEXT, code TEXT, name TEXT, zone TEXT, parent TEXT, latitude REAL, longitude REAL,
  said TEXT, place INTEGER, place_name TEXT, heading TEXT, description TEXT
);
CREATE TABLE service (number INTEGER PRIMARY KEY, weekdays INTEGER, first_day TEXT, last_day TEXT);  -- Monday is the lowest bit
CREATE TABLE service_day (service INTEGER, day TEXT, runs INTEGER);
CREATE TABLE trip (number INTEGER PRIMARY KEY, id TEXT, service INTEGER, block TEXT);
-- Each blob is 32-bit little-endian integers: one for each call, for each run, or for each call of each run.
CREATE TABLE pattern (
  number INTEGER PRIMARY KEY, route INTEGER, direction TEXT, heading TEXT, headsigns TEXT,
  stops BLOB, sequences BLOB, rules BLOB, trips BLOB, arrives BLOB, departs BLOB
);
CREATE TABLE walk (start INTEGER, finish INTEGER, seconds INTEGER);  -- between stops that are near each other
CREATE TABLE transfer (
  start INTEGER, finish INTEGER, from_route INTEGER, to_route INTEGER, seconds INTEGER  -- or NULL, where there is no changing
);
CREATE TABLE fare (number INTEGER PRIMARY KEY, agency INTEGER, price REAL, currency TEXT, transfers INTEGER, seconds INTEGER);
CREATE TABLE fare_rule (fare INTEGER, route INTEGER, origin TEXT, destination TEXT, passes TEXT);
CREATE TABLE leg_fare (network TEXT, origin TEXT, destination TEXT, priority INTEGER, price REAL, currency TEXT);
CREATE TABLE route_network (route INTEGER, network TEXT);
CREATE TABLE stop_area (stop INTEGER, area TEXT);
-- The ways to say each value, and as JSON the stops or routes that it means.
CREATE TABLE stop_name (value TEXT, spoken TEXT);
CREATE TABLE stop_code (value TEXT, spoken TEXT);
CREATE TABLE stop_value (value TEXT PRIMARY KEY, best TEXT, every TEXT);
CREATE TABLE route_name (value TEXT, spoken TEXT);
CREATE TABLE route_value (value TEXT PRIMARY KEY, routes TEXT);
