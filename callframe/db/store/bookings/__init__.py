"""Bookings in the store."""
