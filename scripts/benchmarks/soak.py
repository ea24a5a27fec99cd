"""Whether memory, threads and open files level off over 2,000 real-time calls on the four kinds of line.

A third are cut off in mid-sentence, with no goodbye on the wire. A third ask a question in a synthetic voice
and a third press a key, and these hang up during the reply. The whole process tree is measured at rest.
`--test` takes another manifest of speech.
"""

import asyncio
import random
import re
import socket
import sys
import tempfile
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path
from time import monotonic

import psutil
from callers import KINDS, Refused, dial, private_network, start_server
from corpora import CORPORA, TEST_MODEL, read_lines

from callframe.audio.files import read_audio
from callframe.audio.samples import resample
from callframe.call.services import fill_caches
from callframe.db.store.core import Store
from callframe.settings import Settings

CALLS, ROUNDS, AT_ONCE, WORKERS = 2000, 10, 24, 2
HABITS = ("cut_off", "question", "key")
MAX_MEMORY_GROWTH = 0.05  # over the second half
MAX_MORE_HANDLES = 4  # for a worker, over the second half: a pool may still add a thread or a connection


def run(test: Path | None) -> dict:
    manifest = test or CORPORA / "speech" / "atis" / "manifest.jsonl"
    clips = [read_audio(manifest.parent / line["audio"]) for line in read_lines(manifest)]
    fill_caches(Settings(model=TEST_MODEL))  # while there is a network
    options = [f"--model={TEST_MODEL}", f"--workers={WORKERS}", f"--max-calls={8 * AT_ONCE}", "--record"]
    options += ["--sip=5070", "--sip-timeout=2", "--audiosocket=0", "--twilio=0"]
    with (
        tempfile.TemporaryDirectory() as folder,
        private_network(),
        start_server(Path(folder), *options) as server,
        closing(Store(str(server.store))) as store,
    ):
        began, family = monotonic(), _family(server)
        rounds, outcomes = asyncio.run(_soak(server, clips))
        endings = Counter(call.end_reason for call in store.calls(2 * CALLS))
        errors = server.log.read_text().count('"level": "error"')
        survived = all(process.is_running() for process in family)  # a restart would hide a leak
    half, last = rounds[ROUNDS // 2 - 1], rounds[-1]
    return {
        "calls": dict(outcomes),
        "endings": dict(endings),
        "errors_logged": errors,
        "minutes": round((monotonic() - began) / 60, 1),
        **{name: [usage[name] for usage in rounds] for name in last},
        "levels_off": survived
        and last["megabytes"] <= half["megabytes"] * (1 + MAX_MEMORY_GROWTH)
        and all(last[name] <= half[name] + MAX_MORE_HANDLES * WORKERS for name in ("threads", "files")),
    }


async def _soak(server, clips):
    chance, outcomes, rounds = random.Random(0), Counter(), []

    async def keep_calling(numbers):
        for number in numbers:
            kind, habit = list(KINDS)[number % len(KINDS)], HABITS[number % len(HABITS)]
            try:
                await _call(
                    kind, chance.choice(server.all_addresses[kind]), habit, chance.choice(clips), chance
                )
            except (Refused, TimeoutError) as error:
                habit = type(error).__name__
            outcomes[habit] += 1

    for first in range(0, CALLS, CALLS // ROUNDS):
        numbers = iter(range(first, first + CALLS // ROUNDS))
        await asyncio.gather(*(keep_calling(numbers) for _ in range(AT_ONCE)))
        await _rest(server)
        rounds.append(_usage(server))
        print(f"after {outcomes.total()} calls: {rounds[-1]}", file=sys.stderr)
    return rounds, outcomes


async def _call(kind, address, habit, clip, chance):
    async with dial(kind, address) as caller:
        await caller.next_sound()
        speech = resample(*clip, caller.rate)
        if habit == "key":
            await caller.press(chance.choice("123*"))
        else:
            caller.send(
                speech if habit == "question" else speech[: round(len(speech) * chance.uniform(0.3, 0.6))]
            )
            await caller.all_sent()
        if habit == "cut_off":
            _vanish(caller)
        else:
            await caller.next_sound(monotonic() + 0.1)


def _vanish(caller):
    caller.ended.set()  # so it sends no more, and on SIP no BYE
    if hasattr(caller, "socket") and (connection := caller.socket.get_extra_info("socket")):
        with suppress(OSError):
            connection.shutdown(socket.SHUT_RDWR)


async def _rest(server):
    """Until every call is over, and a little longer for its threads to end."""
    async with asyncio.timeout(120):
        while (log := server.log.read_text()).count('"call began"') > log.count('"call ended"'):  # noqa: ASYNC110
            await asyncio.sleep(0.2)
    await asyncio.sleep(1)


def _family(server):
    supervisor = psutil.Process(server.process.pid)
    return [supervisor, *supervisor.children(recursive=True)]


def _usage(server):
    """Memory is what no file backs, with a shared page counted once."""
    family = _family(server)
    summaries = (Path(f"/proc/{process.pid}/smaps_rollup").read_text() for process in family)
    return {
        "megabytes": round(
            sum(int(re.search(r"Pss_Anon: +(\d+)", text)[1]) for text in summaries) * 1024 / 1e6
        ),
        "threads": sum(process.num_threads() for process in family),
        "files": sum(process.num_fds() for process in family),
        "processes": len(family),
    }
