"""Answers from a transit feed. `grammars/tables/transit` has their frames, rules and wording."""
