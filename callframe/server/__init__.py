"""Takes calls: the lines, the caller's page, admission, workers and metrics."""
