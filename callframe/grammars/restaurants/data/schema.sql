-- The rows beside this file are fictional and model-written. The phone numbers are from a range kept for drama.

CREATE TABLE restaurant (
    name TEXT PRIMARY KEY,
    food TEXT,
    area TEXT,  -- centre, north, south, east or west
    pricerange TEXT,  -- cheap, moderate or expensive
    addr TEXT,
    postcode TEXT,
    phone TEXT
);

-- Kinds of food that callers may ask for, whether or not a restaurant serves them.
CREATE TABLE cuisine (
    food TEXT PRIMARY KEY
);
