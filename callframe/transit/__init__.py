"""A GTFS feed: read into a database once, and then held in memory to choose journeys from."""
