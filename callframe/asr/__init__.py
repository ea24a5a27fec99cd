"""Speech to scored hypotheses. The rest of callframe uses `Recogniser`, in `recogniser.py`.

To add an engine, follow `sphinx/`, which is the smaller:

1. In its `worker.py`, which runs as a process of its own, write a `Decoder`. Call `worker_server.serve`
   with a function that loads the model and returns a maker of decoders.
2. In its `engine.py`, write a function that starts that process and returns an `AsrEngine`.
3. Choose it in `_start_engine`, in `recogniser.py`. For users to choose it, add a field to `Settings` and an
   option to `cli/options.py`.
"""
