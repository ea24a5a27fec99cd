# The feed's tables are in callframe/transit/schema.sql. Journeys are chosen in memory, so there are no look-ups.

names:
  stop: SELECT value, spoken FROM stop_name
  code: SELECT value, spoken FROM stop_code
  route: SELECT value, spoken FROM route_name
