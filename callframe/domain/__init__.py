"""A domain's folder: finding it, reading it and reporting its mistakes."""
