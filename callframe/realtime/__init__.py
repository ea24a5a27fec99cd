"""GTFS Realtime: `polling` has `fetching` get messages, and `snapshot` reads them."""
