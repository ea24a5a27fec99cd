import numpy as np

from callframe.call.inbox import Inbox
from callframe.call.line import AudioInput, DtmfInput


async def test_waiting_packets_are_joined_up_to_a_limit_and_a_key_keeps_its_place():
    inbox, packets = Inbox(8000), [AudioInput(np.full(160, value, np.int16)) for value in range(15)]
    for event in (*packets[:12], DtmfInput("1"), *packets[12:]):
        await inbox.add(event)
    first, second, key, last = [(await inbox.next(None))[0] for _ in range(4)]
    assert [list(audio.samples[::160]) for audio in (first, second, last)] == [
        list(range(10)),
        [10, 11],
        [12, 13, 14],
    ]
    assert key == DtmfInput("1") and inbox.empty()
