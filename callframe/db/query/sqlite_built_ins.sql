-- What the SQL of a domain made from a table needs of SQLite, written for PostgreSQL.

CREATE EXTENSION IF NOT EXISTS citext;

-- As SQLite's lower() does, this one leaves all but ASCII alone.
CREATE COLLATION IF NOT EXISTS nocase FROM "C";

CREATE OR REPLACE FUNCTION instr(whole text, part text) RETURNS integer
LANGUAGE sql IMMUTABLE RETURN strpos(whole, part);

CREATE OR REPLACE FUNCTION julianday(day text) RETURNS double precision
LANGUAGE sql STABLE
RETURN CASE WHEN day ~ '^\d{4}-\d\d-\d\d' THEN extract(julian FROM day::timestamp) - 0.5 END;

-- The pattern is rewritten as a regular expression: a set stays as it is, and other signs are escaped.
CREATE OR REPLACE FUNCTION glob_expression(pattern text) RETURNS text
LANGUAGE sql IMMUTABLE
RETURN (
    SELECT '^' || string_agg(CASE
        WHEN part[1] = '*' THEN '.*'
        WHEN part[1] = '?' THEN '.'
        WHEN length(part[1]) > 1 THEN replace(part[1], '\', '\\')
        ELSE regexp_replace(part[1], '[!-/:-@[-`{-~]', '\\\&')
    END, '' ORDER BY place) || '$'
    FROM regexp_matches(pattern, '\[\^?\]?[^]]*\]|.', 'g') WITH ORDINALITY AS parts (part, place)
);

CREATE OR REPLACE FUNCTION glob(pattern text, whole text) RETURNS boolean
LANGUAGE sql IMMUTABLE RETURN whole ~ glob_expression(pattern);
