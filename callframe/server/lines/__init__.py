"""The kinds of line. Each holds its wire format and nothing else.

To add one, follow `audiosocket.py`, which is simple:

1. Write a `Line` (`call/line.py`), and an `open_...` function that gives each call to `CallManager.answer`.
2. Give `Listeners`, in `server/listeners.py`, a method that takes the port and names that function.
3. Call that method for a new option in `cli/serve.py`.
"""
