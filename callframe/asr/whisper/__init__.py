"""OpenAI's Whisper, on CTranslate2. It needs no grammar, so it can hear any word."""
