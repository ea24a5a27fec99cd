"""What an operator sees of a running server, and the programs beside it."""

import asyncio
import json
import os
import subprocess
from contextlib import contextmanager

import aiohttp
import psutil
from prometheus_client.parser import text_string_to_metric_families


@contextmanager
def running(command, log, **environment):
    with (
        log.open("w") as output,
        subprocess.Popen(command, stdout=output, stderr=output, env=os.environ | environment) as process,
    ):
        try:
            yield process
        finally:
            process.terminate()


def make_certificate(folder, address):
    """Signed by itself, as certificate.pem and key.pem."""
    command = ["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes"]
    command += ["-subj", "/CN=test", "-addext", f"subjectAltName=IP:{address}"]
    command += ["-keyout", "key.pem", "-out", "certificate.pem"]
    subprocess.run(command, cwd=folder, capture_output=True, check=True)
    return folder / "certificate.pem", folder / "key.pem"


class Scrape:
    def __init__(self, text):
        self._samples = [sample for kind in text_string_to_metric_families(text) for sample in kind.samples]

    def each(self, name, **labels):
        found = [sample for sample in self._samples if sample.name == f"callframe_{name}"]
        return [sample.value for sample in found if labels.items() <= sample.labels.items()]

    def __call__(self, name, **labels):
        return sum(self.each(name, **labels))


def events(server, message):
    lines = [json.loads(line) for line in server.log.read_text().splitlines(True) if line.endswith("}\n")]
    return [line for line in lines if line["message"].startswith(message)]


def workers_of(server):
    """In the order in which they were started."""
    parent = psutil.Process(server.process.pid)
    workers = [child for child in parent.children() if child.cmdline() == parent.cmdline()]
    return sorted(workers, key=lambda worker: (worker.create_time(), worker.pid))


def are_gone(processes):
    try:
        return all(not process.is_running() or process.status() == "zombie" for process in processes)
    except psutil.NoSuchProcess:
        return False  # just now, so the others are still to be seen


async def eventually(condition):
    """For a condition that has to be awaited."""
    async with asyncio.timeout(60):
        while not (found := await condition()):  # noqa: ASYNC110
            await asyncio.sleep(0.05)
    return found


async def receive(socket, kind, **fields):
    async with asyncio.timeout(60):
        async for message in socket:
            body = message.json() if message.type is aiohttp.WSMsgType.TEXT else {}
            if body.get("type") == kind and fields.items() <= body.items():
                return body
    return None


async def typed_call(client, url):
    socket = await client.ws_connect(f"{url}/call")
    assert await receive(socket, "turn", number=0)
    return socket


async def reply_to(socket, text):
    """None if the call is over."""
    await socket.send_json({"type": "text", "text": text})
    message = await receive(socket, "turn")
    return message and message["turn"]
