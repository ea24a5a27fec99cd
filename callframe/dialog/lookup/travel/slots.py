"""The slots, and the kinds of their values, that a transit line's frames must use."""

ORIGIN, DESTINATION = "origin", "destination"
ROUTE, MODE, HEADING = "route", "mode", "heading"
DAY, LEAVE, ARRIVE, ORDER = "day", "leave", "arrive", "order"
SEVERAL, ARRIVAL = "several", "arrival"
STEP = "_step"  # the journey that "the one after that" counts from

STOP, CHOSEN = "stop_name", "chosen_stop"  # any other kind of a stop's value is its number
FIRST, LAST = "first", "last"
