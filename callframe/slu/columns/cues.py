"""The cues that columns read by name: from the common cues.jsgf, and then from a table's own."""

OF, WITH, BETWEEN, IN, WHICH, HOW_MANY = "of", "with", "between", "in", "which", "how_many"
WHEN, WHERE, HOW_MUCH = "when", "where", "how_much"
ONE, THAT_ONE, POSITION, MORE = "one", "that_one", "position", "more"
NOUN, EVERY, OPENER, DEGREE, LITTLE = "noun", "every", "opener", "degree", "little"
HOW, WHETHER, LACKING, FREE_OF, UP_TO = "how", "whether", "lacking", "free_of", "up_to"
CALLED, FILLER, WISH, PARTY = "called", "filler", "wish", "party_of"
TOTAL, APIECE, SEVERAL = "total", "apiece", "several"
ON, STREET, THAN, AUXILIARY = "on", "street", "than", "auxiliary"
HE_OR_SHE, INDIFFERENT, LETTER = "he_or_she", "indifferent", "letter"
THEY = "they"  # a value of THOSE
SLOWER, THOSE, SHUT, RATHER = "slower", "those", "shut", "rather"
PERIOD = "calendar_period"  # "which month" wants dates grouped so
