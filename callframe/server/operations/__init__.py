"""Running a server: its ports, its workers, its log and metrics, and stopping."""
