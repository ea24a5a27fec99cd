"""Spoken dates to days of the calendar."""

from callframe.slu.dates.resolution import resolve_dates

__all__ = ["resolve_dates"]
