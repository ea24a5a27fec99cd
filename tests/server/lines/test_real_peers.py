"""One `callframe serve`, called by baresip and sipp, and registered with Kamailio. Speech is synthetic."""

import asyncio
import os
import signal
import subprocess
from contextlib import AsyncExitStack, ExitStack, closing
from pathlib import Path

import numpy as np
import pytest
from callers import Refused, dial, start_server
from callers.sip import Port
from callers.softphone import softphone

from callframe.audio import mulaw
from callframe.db.store.core import Store
from tests.operating import running
from tests.server.lines import sipp

USER, PASSWORD, TRUNK_PASSWORD = "a-name-that-nobody-guesses", "for; registering", "for-trunks"
PORT, PROXY_PORT, MAX_CALLS = 5070, 5060, 6
DIRECT, PROXY = f"sip:{USER}@127.0.0.1:{PORT}", f"sip:5550100@127.0.0.1:{PROXY_PORT}"
TRUNK, STRANGER = "127.0.0.2", "127.0.0.3"
KAMAILIO_CONFIG = Path(__file__).parents[3] / "deploy" / "kamailio.cfg"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("peers")


@pytest.fixture(scope="module")
def phone_server(namespace, folder, program, vosk_model):
    relay = [program("rtpengine", "rtpengine-daemon"), "--config-file=none", "--foreground", "--log-stderr"]
    relay += ["--table=-1", "--interface=public/127.0.0.4", "--interface=local/127.0.0.1"]
    relay += ["--listen-ng=127.0.0.1:2223", "--endpoint-learning=immediate", "--num-threads=1"]
    proxy = [program("kamailio", "kamailio"), "-f", KAMAILIO_CONFIG, "-DD", "-Y", folder]
    proxy += ["-l", f"udp:127.0.0.1:{PROXY_PORT}"]
    signing = [
        program("openssl", "openssl"),
        "req",
        "-x509",
        "-newkey",
        "rsa:2048",
        "-nodes",
        "-subj",
        "/CN=a",
    ]
    signing += ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", "-"]
    (folder / "tls.pem").write_bytes(subprocess.run(signing, capture_output=True, check=True).stdout)
    (folder / "password").write_text(PASSWORD)
    trunks = {"TRUNK_NETWORKS": f"198.51.100.0/24,{TRUNK}/32", "TRUNK_PASSWORD": TRUNK_PASSWORD}
    with ExitStack() as stack:
        stack.enter_context(running(relay, folder / "rtpengine.log"))
        stack.enter_context(
            running(proxy, folder / "kamailio.log", CALLFRAME_SIP_PASSWORD=PASSWORD, **trunks)
        )
        yield stack.enter_context(
            start_server(
                folder,
                f"--model={vosk_model}",
                "--today=2027-03-01",
                f"--max-calls={MAX_CALLS}",
                "--audiosocket=0",
                f"--sip={PORT}",
                "--sip-timeout=2",
                f"--sip-register=callframe@127.0.0.1:{PROXY_PORT}",
                f"--sip-certificate={folder / 'tls.pem'}",
                CALLFRAME_SIP_USER=USER,
                CALLFRAME_SIP_PASSWORD_FILE=str(folder / "password"),
            )
        )


@pytest.fixture
async def store(phone_server, until):
    """Once the server has registered, and earlier tests' calls are over."""
    with closing(Store(str(phone_server.store))) as store:
        await until(lambda: "SIP: registered as callframe@" in phone_server.log.read_text())
        await until(lambda: all(call.end_reason for call in store.calls(MAX_CALLS)))
        yield store


def turns(store):
    return [turn.record for call in store.calls(1) for turn in store.turns(call.id)]


def seconds_of_sound(samples, rate):
    packets = samples[: len(samples) // 160 * 160].reshape(-1, 160).astype(np.int32)
    return np.count_nonzero(np.abs(packets).max(axis=1, initial=0) > 500) * 160 / rate


def parent_of(process):
    try:
        return (process / "stat").read_text().rpartition(")")[2].split()[1]
    except OSError:
        return None


def usage_of(pid):
    """Megabytes, threads and open files, and child processes."""
    children = [process for process in Path("/proc").glob("[0-9]*") if parent_of(process) == str(pid)]
    family = [Path(f"/proc/{pid}"), *children]
    pages = sum(int((process / "statm").read_text().split()[1]) for process in family)
    handles = sum(len(list(process.glob(f"{part}/*"))) for process in family for part in ("fd", "task"))
    return pages * os.sysconf("SC_PAGESIZE") / 1e6, handles, children


async def test_a_softphone_asks_presses_a_key_and_interrupts(
    store, program, tmp_path, services, speech, until
):
    program("baresip", "baresip-core")
    question, change = (
        speech(text, 8000, before=0.1)
        for text in ("Show me flights from Boston to Denver tomorrow morning.", "Thank you, goodbye.")
    )

    async def hear(seconds, since):
        await until(lambda: seconds_of_sound(phone.recording()[since:], 8000) > seconds)

    async with softphone(tmp_path / "phone", "<sip:caller@127.0.0.1>;audio_codecs=PCMU") as phone:
        await phone.command("dial", DIRECT)
        await hear(0.3, 0)
        await phone.say(question)
        asked = len(phone.recording()) + 8000
        await until(lambda: len(turns(store)) == 2)
        await hear(2.5, asked)
        pressed = len(phone.recording())
        await phone.command("sndcode", "1")
        await hear(0.8, pressed)
        await phone.say(change)
        await until(lambda: len(turns(store)) == 4)
    _, answer, choice, goodbye = turns(store)
    assert answer["transcript"] == "show me flights from boston to denver tomorrow morning"
    assert (choice["transcript"], goodbye["transcript"]) == ("yes", "thank you goodbye")
    heard = services.recogniser.transcribe(phone.recording()[asked:pressed], 8000)[0].text
    assert "from boston to denver" in heard
    uninterrupted = services.voice.speak(choice["reply"])
    assert seconds_of_sound(phone.recording()[pressed:], 8000) < 0.8 * seconds_of_sound(*uninterrupted)


async def test_unhappy_paths_with_sipp(store, program, tmp_path):
    program("sipp", "sip-tester")
    made_up = sipp.send("BYE", to_tag=";tag=made-up") + sipp.expect(481)
    scenarios = {
        "an unknown name": (sipp.invite(404), "someone", PORT),
        "the registered account's plain name": (sipp.invite(486), "callframe", PORT),
        "no codec in common": (sipp.invite(488, sipp.OFFER.replace("AVP 0", "AVP 18")), USER, PORT),
        "an offer that is not SDP": (sipp.invite(500, "v=9\nm=\n"), USER, PORT),
        "the end of no call": (made_up, USER, PORT),
        "a caller who leaves at once": (sipp.invite(200) + sipp.HANG_UP, USER, PORT, "-t", "t1"),
        "a caller who sends no RTP": (sipp.invite(200) + sipp.BE_HUNG_UP_ON, USER, PORT),
        "a stranger at the proxy": (sipp.invite(407), "5550100", PROXY_PORT),
        "a made-up call at the proxy": (made_up, "5550100", PROXY_PORT),
        "a registration with no password": (
            sipp.send("REGISTER") + sipp.expect(401),
            "callframe",
            PROXY_PORT,
        ),
    }
    complaints = await asyncio.gather(
        *(
            sipp.run(
                tmp_path / str(number), *scenario, "-p", str(5100 + number), "-mp", str(7000 + 4 * number)
            )
            for number, scenario in enumerate(scenarios.values())
        )
    )
    assert {name: text for name, text in zip(scenarios, complaints, strict=True) if text} == {}


async def test_over_capacity_sipp_is_told_busy(store, program, tmp_path):
    program("sipp", "sip-tester")
    async with AsyncExitStack() as calls:
        for _ in range(MAX_CALLS):
            await calls.enter_async_context(dial("sip", DIRECT))
        assert await sipp.run(tmp_path / "busy", sipp.invite(486), USER, PORT, "-p", "5100") == ""


async def test_the_proxy_refuses_strangers_and_wrong_passwords(store, program, tmp_path):
    program("baresip", "baresip-core")
    with pytest.raises(Refused, match="407"):
        async with dial("sip", PROXY, source=STRANGER):
            pass
    async with softphone(tmp_path / "phone", "<sip:trunk@127.0.0.1>;auth_pass=wrong") as phone:
        await phone.command("dial", PROXY)
        assert (await phone.event("CALL_ESTABLISHED", "CALL_CLOSED"))["type"] == "CALL_CLOSED"


async def test_behind_nat_audio_goes_to_its_source_and_no_stranger_takes_it(store):
    overheard = []
    stranger = await Port.open(lambda packet, _: overheard.append(packet), STRANGER)
    async with dial("sip", PROXY, source=TRUNK, behind_nat=True) as caller:
        await caller.next_sound()
        assert caller.media[0] == "127.0.0.4"
        for number in range(25):
            header = bytes([0x80, 0, 0, number]) + (160 * number).to_bytes(4) + bytes(4)
            stranger.sendto(header + mulaw.encode(np.zeros(160, np.int16)), caller.media)
            await asyncio.sleep(0.02)
        count = len(caller.received)
        await caller.until(lambda: len(caller.received) > count + 10)
    stranger.close()
    assert not overheard


async def test_after_three_hundred_short_calls_memory_and_handles_have_levelled_off(
    phone_server, store, speech, until
):
    half_a_question = speech("Show me flights from Boston to Denver.", 8000, before=0)[:4000].tobytes()

    async def call(number):
        kind = "sip" if number % 3 == 0 else "audiosocket"
        async with dial(kind, DIRECT if kind == "sip" else phone_server.addresses[kind]) as caller:
            if number % 6 == 1:
                caller.write_frame(0x10, half_a_question)
            await caller.until(lambda: caller.sounds() if kind == "sip" else caller.received)

    async def usage_after(calls):
        for first in range(0, calls, MAX_CALLS // 2):
            expected = len(store.calls(1000)) + MAX_CALLS // 2
            await asyncio.gather(*map(call, range(first, first + MAX_CALLS // 2)))
            await until(lambda: sum(bool(call.end_reason) for call in store.calls(1000)) == expected)  # noqa: B023
        return usage_of(phone_server.process.pid)

    memory, handles, recognisers = await usage_after(120)
    later_memory, later_handles, later_recognisers = await usage_after(180)
    assert later_memory - memory < 20
    assert later_handles - handles < 20
    assert later_recognisers == recognisers
    assert len(recognisers) == 1


async def test_other_transports_carry_speech_and_then_a_signal_hangs_up_on_them(
    phone_server, store, program, folder, speech, until
):
    """It stops the server, so it comes last."""
    program("baresip", "baresip-core")
    question = {rate: speech("Show me flights to Denver.", rate, before=0.1) for rate in (8000, 16000)}

    async def call(name, account, address, rate=8000):
        async with softphone(folder / name, account, rate, [f"sip_certificate {folder}/tls.pem"]) as phone:
            await phone.command("dial", address)
            assert (await phone.event("CALL_ESTABLISHED", "CALL_CLOSED"))["type"] == "CALL_ESTABLISHED"
            await until(lambda: seconds_of_sound(phone.recording(), rate) > 0.2)
            await phone.say(question[rate])
            await phone.event("CALL_CLOSED")
        return (folder / name / "log").read_text()

    def transcripts():
        return [turn.record["transcript"] for call in store.calls(3) for turn in store.turns(call.id)]

    async def stop():
        await until(lambda: sum(text.endswith("flights to denver") for text in transcripts()) == 3)
        phone_server.process.send_signal(signal.SIGINT)

    plain, private, *_ = await asyncio.gather(
        call("tcp", "<sip:a@127.0.0.1;transport=tcp>;audio_codecs=PCMA", DIRECT),
        call(
            "tls",
            "<sip:a@127.0.0.1;transport=tls>;audio_codecs=G722/16000/1;mediaenc=srtp-mand",
            f"sip:{USER}@127.0.0.1:{PORT + 1}",
            16000,
        ),
        call("trunk", f"<sip:trunk@127.0.0.1>;audio_codecs=PCMU;auth_pass={TRUNK_PASSWORD}", PROXY),
        stop(),
    )
    assert "decoder: PCMA" in plain
    assert "decoder: G722" in private
    assert "SRTP is Enabled" in private
    assert phone_server.process.wait(30) == 0
    assert [call.end_reason for call in store.calls(3)] == ["shutdown"] * 3
    shown = phone_server.log.read_text() + str(phone_server.addresses)
    assert not any(text in shown for text in (USER, PASSWORD, "Traceback"))
