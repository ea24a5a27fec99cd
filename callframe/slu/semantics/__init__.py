"""The types that understanding works in: slots, slot values, frames and patterns."""
