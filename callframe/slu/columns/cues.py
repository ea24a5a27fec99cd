"""The cues that columns read by name: from the common cues.jsgf, and then from a table's own."""

OF, WITH, BETWEEN, IN, WHICH, HOW_MANY = "of", "with", "between", "in", "which", "how_many"
ONE, THAT_ONE, POSITION, MORE = "one", "that_one", "position", "more"
NOUN, EVERY, OPENER, DEGREE, LITTLE = "noun", "every", "opener", "degree", "little"
HOW, WHETHER, LACKING, FREE_OF, UP_TO = "how", "whether", "lacking", "free_of", "up_to"
CALLED, FILLER, WISH, PARTY = "called", "filler", "wish", "party_of"
SLOWER, THOSE = "slower", "those"
