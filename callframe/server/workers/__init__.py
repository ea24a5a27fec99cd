"""Worker processes, and the supervisor that gives them connections."""
