"""callframe puts a database on the phone."""
