"""A bad network, for packets on loopback."""

import asyncio
import random
from dataclasses import dataclass


@dataclass(frozen=True)
class Faults:
    loss: float = 0.0  # this and the next two are shares of the packets
    repeat: float = 0.0
    corrupt: float = 0.0  # a damaged copy is sent in place of the packet
    jitter: float = 0.0  # each is delayed by up to so many seconds, evenly, so some overtake others
    seed: int = 0


class Relay:
    def __init__(self, faults, deliver):
        self._faults = faults
        self._deliver = deliver
        self._random = random.Random(faults.seed)

    def carry(self, packet):
        faults, chance = self._faults, self._random.random
        if chance() < faults.loss:
            return
        if chance() < faults.corrupt:
            packet = self._damaged(packet)
        for _ in range(1 + (chance() < faults.repeat)):
            if faults.jitter:
                asyncio.get_running_loop().call_later(faults.jitter * chance(), self._deliver, packet)
            else:
                self._deliver(packet)

    def _damaged(self, packet):
        """Cut short, or with a byte of its header changed, or all noise."""
        place, noise = self._random.randrange(12), self._random.randbytes(len(packet))
        changed = packet[:place] + noise[:1] + packet[place + 1 :]
        return self._random.choice([packet[: self._random.randrange(1, len(packet))], changed, noise])
