"""GTFS Realtime: `polling` has `fetching` get messages, and `predictions` and `alerts` read them."""
