-- A plain timetable, shown through views in the ATIS-3 schema that the flights line reads.
-- The known_ tables tell which city an airport's code stands for, and which airline a code is.

CREATE TABLE timetable (
[% for definition in definitions %]
    ${ definition }${ '' if loop.last else ',' }
[% endfor %]
);

[% for table, columns in copied.items() %]
CREATE TABLE ${ table } ([% for column in columns %]${ column.name } ${ column.type } COLLATE NOCASE${ '' if loop.last else ', ' }[% endfor %]);
[% endfor %]

-- Every flight is nonstop, and has one economy fare.
CREATE VIEW leg AS SELECT
    rowid AS id,
    ${ origin } AS origin,
    ${ destination } AS destination,
    CAST(replace(${ departs }, ':', '') AS INTEGER) AS departs,
    CAST(replace(${ arrives }, ':', '') AS INTEGER) AS arrives,
    ${ airline or "rtrim(%s, '0123456789 -')" % number } COLLATE NOCASE AS carrier,
    CAST(substr(${ number }, length(rtrim(${ number }, '0123456789')) + 1) AS INTEGER) AS number,
    CASE WHEN coalesce(length(${ days or 'NULL' }), 99) > 60 THEN 'DAILY' ELSE trim(
[% for day in weekdays %]
        iif(instr(${ days or 'NULL' }, '${ day }'), '${ day[:2] | upper } ', '')${ ') END AS days,' if loop.last else ' ||' }
[% endfor %]
    ${ fare or 'CAST(NULL AS REAL)' } AS fare,
    CAST(round(${ duration or 'NULL' } * ${ minutes }) AS INTEGER) AS duration,
    ${ seats or 'CAST(NULL AS INTEGER)' } AS seats
FROM timetable WHERE ${ origin } NOT NULL AND ${ destination } NOT NULL AND ${ departs } NOT NULL AND ${ arrives } NOT NULL;

-- A place is an airport's code, as in BOS or Boston (BOS), or else any name, which then serves as its own code.
CREATE VIEW place AS SELECT
    written,
    coalesce(a.airport_code, written) AS code,
    a.airport_name AS name,
    coalesce(a.state_code, c.state_code, '') AS state_code,
    coalesce(a.country_name, c.country_name) AS country_name,
    coalesce(a.time_zone_code, c.time_zone_code) AS time_zone_code,
    a.airport_code IS NOT NULL AS is_known,
    coalesce(c.city_code, written) AS city_code
FROM (SELECT origin AS written FROM leg UNION SELECT destination FROM leg)
LEFT JOIN known_airport a ON written IN (a.airport_code, a.airport_name) OR written LIKE '%(' || a.airport_code || ')'
LEFT JOIN known_city c ON c.city_name = written;

CREATE VIEW carrier AS SELECT carrier AS written, coalesce(min(airline_code), carrier) AS code, coalesce(min(airline_name), carrier) AS name
FROM (SELECT DISTINCT carrier FROM leg)
LEFT JOIN known_airline ON carrier IN (airline_code, airline_name) OR airline_name LIKE carrier || ' AIR%'
GROUP BY carrier;

CREATE VIEW airline AS SELECT DISTINCT code AS airline_code, name AS airline_name, '' AS note FROM carrier;

CREATE VIEW airport AS SELECT DISTINCT code AS airport_code, name AS airport_name, coalesce(name, code) AS airport_location,
    state_code, coalesce(country_name, '') AS country_name, time_zone_code, NULL AS minimum_connect_time FROM place;

CREATE VIEW airport_service AS
SELECT * FROM known_airport_service WHERE airport_code IN (SELECT code FROM place)
UNION SELECT city_code, code, NULL, NULL, NULL FROM place WHERE NOT is_known;

CREATE VIEW city AS
SELECT * FROM known_city WHERE city_code IN (SELECT city_code FROM airport_service)
UNION SELECT city_code, written, NULL, NULL, NULL FROM place WHERE NOT is_known AND city_code = written;

CREATE VIEW days AS SELECT days_code, day_name
FROM (SELECT days AS days_code FROM leg UNION SELECT 'DAILY')
JOIN (SELECT column1 AS day_name FROM (VALUES ('${ weekdays | join("'), ('") | upper }')))
ON days_code = 'DAILY' OR instr(days_code, substr(day_name, 1, 2));

-- Times are local. Where a place's time zone is not known, only the table can tell how long a flight takes.
CREATE VIEW flight AS SELECT
    id AS flight_id, days AS flight_days, a.code AS from_airport, b.code AS to_airport,
    departs AS departure_time, arrives AS arrival_time, carrier.code || number AS airline_flight,
    carrier.code AS airline_code, number AS flight_number, 'S' || seats AS aircraft_code_sequence, NULL AS meal_code,
    0 AS stops, 0 AS connections, 'NO' AS dual_carrier,
    coalesce(duration, CAST(2880 + (arrives / 100 - departs / 100 + here.hours_from_gmt - there.hours_from_gmt) * 60
        + arrives % 100 - departs % 100 AS INTEGER) % 1440) AS time_elapsed
FROM leg JOIN place a ON a.written = origin JOIN place b ON b.written = destination JOIN carrier ON carrier.written = leg.carrier
LEFT JOIN time_zone here ON here.time_zone_code = a.time_zone_code
LEFT JOIN time_zone there ON there.time_zone_code = b.time_zone_code;

CREATE VIEW fare AS SELECT
    id AS fare_id, a.code AS from_airport, b.code AS to_airport, 'Y' AS fare_basis_code, carrier.code AS fare_airline,
    NULL AS restriction_code, fare AS one_direction_cost, CAST(2 * fare AS REAL) AS round_trip_cost, 'NO' AS round_trip_required
FROM leg JOIN place a ON a.written = origin JOIN place b ON b.written = destination JOIN carrier ON carrier.written = leg.carrier
WHERE fare IS NOT NULL;

CREATE VIEW flight_fare AS SELECT id AS flight_id, id AS fare_id FROM leg WHERE fare IS NOT NULL;

-- Bookings need to know how many seats a flight has.
CREATE VIEW flight_leg AS SELECT id AS flight_id, 1 AS leg_number, id AS leg_flight FROM leg;
CREATE VIEW equipment_sequence AS SELECT DISTINCT 'S' || seats AS aircraft_code_sequence, 'S' || seats AS aircraft_code FROM leg WHERE seats > 0;
CREATE VIEW aircraft AS SELECT DISTINCT 'S' || seats AS aircraft_code, seats || ' seat aircraft' AS aircraft_description, seats AS capacity,
    NULL AS manufacturer, NULL AS basic_type, NULL AS engines, NULL AS propulsion, NULL AS wide_body FROM leg WHERE seats > 0;

-- What a timetable does not tell.
[% for table, columns in empty.items() %]
CREATE VIEW ${ table } (${ columns | map(attribute='name') | join(', ') }) AS SELECT [% for column in columns %]CAST(NULL AS ${ column.type })${ '' if loop.last else ', ' }[% endfor %] WHERE 0;
[% endfor %]
