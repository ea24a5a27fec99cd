"""The database that answers come from, and the SQL that is built from frames."""
