"""Text to speech."""

import os

# onnxruntime reports its use to its maker unless this is set before it starts.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
