"""From a caller's speech to the turn: the first recogniser's answer, and a second opinion where it doubts."""
