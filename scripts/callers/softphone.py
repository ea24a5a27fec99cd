"""Drives a real softphone, Debian's baresip, through its control port."""

import asyncio
import json
import socket
import subprocess
from contextlib import asynccontextmanager, suppress

import numpy as np
import soundfile

from callers.caller import PATIENCE

_MODULES = ("g711", "g722", "srtp", "aufile", "aubridge", "sndfile")
_APPLICATIONS = ("account", "menu", "ctrl_tcp")
_WAV_HEADER_BYTES = 44


class Softphone:
    def __init__(self, folder, rate):
        self.rate = rate
        self.events = []
        self._folder = folder

    async def command(self, name, argument=""):
        body = json.dumps({"command": name, "params": argument}).encode()
        self._writer.write(b"%d:%s," % (len(body), body))

    async def event(self, *kinds):
        async with asyncio.timeout(PATIENCE):
            while not (found := [event for event in self.events if event.get("type") in kinds]):  # noqa: ASYNC110
                await asyncio.sleep(0.02)
        return found[0]

    async def say(self, samples):
        await self.command("ausrc", f"aufile,{self.write(samples)}")

    def write(self, samples):
        """With silence after it, since baresip hangs up when its file ends."""
        name = f"said-{len(list(self._folder.glob('said-*')))}.wav"
        padded = np.concatenate([samples, np.zeros(2 * PATIENCE * self.rate, np.int16)])
        soundfile.write(self._folder / name, padded, self.rate, "PCM_16")
        return name

    def recording(self):
        """What it has heard so far."""
        data = b"".join(
            path.read_bytes()[_WAV_HEADER_BYTES:] for path in sorted(self._folder.glob("*-dec.wav"))
        )
        return np.frombuffer(data, "<i2", len(data) // 2)

    async def connect(self, port):
        async with asyncio.timeout(PATIENCE):
            while True:
                with suppress(ConnectionError):
                    reader, self._writer = await asyncio.open_connection("127.0.0.1", port)
                    return asyncio.create_task(self._listen(reader))
                await asyncio.sleep(0.05)

    async def _listen(self, reader):
        try:
            while True:
                length = int((await reader.readuntil(b":"))[:-1])
                self.events.append(json.loads((await reader.readexactly(length + 1))[:-1]))
        finally:
            self._writer.close()


@asynccontextmanager
async def softphone(folder, account, rate=8000, settings=()):
    """`account` is a line of baresip's accounts file, and `rate` is its codec's."""
    folder.mkdir()
    phone = Softphone(folder, rate)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    config = [
        "sip_listen 127.0.0.1:0",
        "net_interface 127.0.0.1",
        f"ctrl_tcp_listen 127.0.0.1:{port}",
        f"audio_source aufile,{phone.write(np.zeros(0, np.int16))}",
        "audio_player aubridge,sink",
        "snd_path .",
        "module_path /usr/lib/baresip/modules",
        *(f"module {name}.so" for name in _MODULES),
        *(f"module_app {name}.so" for name in _APPLICATIONS),
        *settings,
    ]
    (folder / "config").write_text("\n".join(config) + "\n")
    (folder / "accounts").write_text(f"{account};regint=0\n")
    with (folder / "log").open("w") as log:
        process = await asyncio.create_subprocess_exec(
            "baresip", "-4", "-f", ".", cwd=folder, stdin=subprocess.DEVNULL, stdout=log, stderr=log
        )
    try:
        listening = await phone.connect(port)
        try:
            yield phone
        finally:
            listening.cancel()
    finally:
        process.terminate()
        await process.wait()
