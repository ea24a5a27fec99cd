"""Bookings, as far as the dialog knows them."""
