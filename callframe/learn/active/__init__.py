"""Active learning, and the other aids to labelling."""
