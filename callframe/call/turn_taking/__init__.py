"""The turn-taking state machine. It has no I/O, no threads and no clock. Start reading at `table.py`."""
