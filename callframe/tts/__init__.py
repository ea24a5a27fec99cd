"""Text to speech. The rest of callframe uses `Voice`, in `voice.py`.

To add an engine, write a `VoiceEngine` as `protocol.py` has it, following `piper/engine.py`, and choose it in
`Voice`. One that reuses nothing has `splice` call `say`, and does nothing to rehearse or restore.
"""
