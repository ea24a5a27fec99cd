"""Spoken language understanding: hypotheses to readings, which are case frames with a confidence.

`parser` reads one word string, `understanding` an n-best list, and `slot_types` lists the kinds of value.
"""
