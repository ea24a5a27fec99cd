"""The case grammar: chooses a clause's frame and fills its slots."""
