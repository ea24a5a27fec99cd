"""Derives the part of a line that books: `roles` sorts a sheet's columns, `slots` reads it, `part` writes."""
