"""Studies, their participants and how they fared."""
