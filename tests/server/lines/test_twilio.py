import json
from dataclasses import replace
from xml.etree import ElementTree

import aiohttp
import pytest
from callers import Refused, dial
from callers.streams import TWILIO_URL, twilio_headers
from hypothesis import given
from hypothesis import strategies as st

from callframe.agent import Agent
from callframe.call.limits import Limits
from callframe.call.line import EndReason
from callframe.server.call_manager import CallManager
from callframe.server.lines.twilio import TwilioMessage, read_message
from callframe.server.lines.twilio_webhook import TwilioAccount, signature
from callframe.server.lines.twiml import dial_verb

NAMES = st.sampled_from(
    ["media", "payload", "chunk", "track", "dtmf", "digit", "start", "streamSid", "callSid"]
)
VALUES = st.recursive(
    st.none() | st.floats() | st.integers() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(NAMES, inner, max_size=3),
)


def test_signatures_match_known_values():
    fields = [("From", "+15550100"), ("CallSid", "CA1")]
    assert signature("secret", "https://example.com/voice", fields) == "u3k02illBMWCVPiNrqPgokglStw="
    assert signature("secret", "wss://example.com/twilio") == "JZePAQ26sR+hiLE5NhDruHGNmvU="


@pytest.mark.parametrize(
    ("url", "accepted"),
    [
        ("https://line.example:8443/bot/voice", True),
        ("https://line.example/bot/voice", True),
        ("https://line.example/voice", False),
        ("https://other.example/bot/voice", False),
    ],
)
def test_the_public_address_is_signed_with_its_port_or_without(url, accepted):
    account = TwilioAccount("line.example:8443", "/bot", "hush")
    assert account.signed(signature("hush", url), ["https"], ["/voice"]) is accepted
    assert "hush" not in repr(account)


@given(st.sampled_from(["media", "dtmf", "start", "mark"]), st.dictionaries(NAMES, VALUES), st.text())
def test_any_message_is_read_or_passed_over(event, fields, text):
    assert isinstance(read_message(json.dumps({"event": event} | fields)), TwilioMessage | None)
    assert read_message(text) is None


async def test_requests_without_the_right_signature_are_refused(open_line, tap):
    url, fields = await open_line("twilio", tap), {"CallSid": "CA1", "From": "+15550100"}
    async with aiohttp.ClientSession() as client:
        for path in ("/voice", "/after", "/dialled"):
            good = twilio_headers(TWILIO_URL + path, fields)
            assert (await client.post(url + path, data=fields, headers=good)).content_type == "text/xml"
            for data, headers in [
                (fields, {}),
                (fields, twilio_headers(TWILIO_URL + path, fields, "another token")),
                (fields | {"From": "+15550101"}, good),
                (b"\xff=%ff&&=", {"X-Twilio-Signature": "é"}),
            ]:
                assert (await client.post(url + path, data=data, headers=headers)).status == 403
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await client.ws_connect(f"{url}/stream", headers=twilio_headers(f"{TWILIO_URL}/voice"))
        assert (await client.get(f"{url}/call")).status == 404  # a tunnel to this port opens no page


async def test_malformed_and_repeated_messages_are_passed_over(open_line, tap):
    press = {"event": "dtmf", "sequenceNumber": "5000", "dtmf": {"digit": "4"}}
    async with dial("twilio", await open_line("twilio", tap)) as caller:
        await caller.until(lambda: tap.line and len(tap.audio) > 320)
        await caller.socket.send_bytes(b"\xff")
        for text in ["{", "[" * 5000, '{"event": "media"}', '{"event": "media", "media": {"payload": "A"}}']:
            await caller.socket.send_str(text)
        late = {"event": "media", "media": {"chunk": "1", "payload": "AAAA"}}
        for message in (late, press, press):
            await caller.socket.send_json(message)
        await caller.press("5")
        await caller.until(lambda: "5" in tap.keys)
        assert (tap.keys, tap.audio.any(), tap.line.can_transfer) == ("45", False, False)
        await caller.socket.send_json({"event": "stop"})
        await caller.until(caller.ended.is_set)
    assert (tap.ending, caller.afterwards[0].tag) == (EndReason.HUNG_UP, "Hangup")


async def test_over_capacity_the_webhook_rejects_as_busy(open_line, services):
    url = await open_line("twilio", CallManager(services, Limits(max_calls=1)))
    async with dial("twilio", url) as caller:
        await caller.next_sound()
        with pytest.raises(Refused, match="busy"):
            async with dial("twilio", url):
                pass


async def test_zero_puts_the_caller_through_to_the_operator_s_number(open_line, services):
    agent = Agent(replace(services.agent.settings, transfer_to="tel:+15550123"))
    call_manager = CallManager(replace(services, agent=agent), Limits())
    async with dial("twilio", await open_line("twilio", call_manager)) as caller:
        await caller.next_sound()
        await caller.press("0")
        await caller.until(caller.ended.is_set)
    await call_manager.close()
    agent.close()
    assert caller.afterwards.find("Dial/Number").text == "+15550123"
    assert services.store.calls(1)[0].end_reason == "transferred"


def test_a_target_stays_text_in_twiml():
    written = ElementTree.tostring(dial_verb("sip:a@b?x=1&y=<2>", {}, "/next"))
    assert ElementTree.fromstring(written).find("Sip").text == "sip:a@b?x=1&y=<2>"


@pytest.mark.parametrize(
    ("caller", "called", "shown"),
    [
        ("+14125550100", "+14125550199", "+14125550100"),
        ("anonymous", "+14125550199", "+14125550199"),
        ("+266696687", "+14125550199", "+14125550199"),
        ("client:ann", "+14125550199", "+14125550199"),
        ("sip:+14125550100@pbx.example", "sip:+14125550199@line.example", "+14125550199"),
        ("client:ann", "", None),
    ],
)
def test_a_transfer_is_dialled_from_a_number_that_twilio_takes(caller, called, shown):
    assert dial_verb("tel:+15550123", {"From": caller, "To": called}, "/next").get("callerId") == shown


async def twiml(url, path, **fields):
    headers = twilio_headers(TWILIO_URL + path, fields)
    async with (
        aiohttp.ClientSession() as client,
        client.post(url + path, data=fields, headers=headers) as reply,
    ):
        return ElementTree.fromstring(await reply.text())


def parameters(response):
    return {one.get("name"): one.get("value") for one in response.iter("Parameter")}


async def test_the_stream_is_told_a_clean_caller_or_none(open_line, tap):
    url = await open_line("twilio", tap)
    for sent, caller in [
        ("+1555\x000100\x1b", "+15550100"),
        ('client:a"<\x0b\ufffe&', 'client:a"<&'),
        ("Anonymous", None),
    ]:
        assert parameters(await twiml(url, "/voice", From=sent)).get("caller") == caller


async def test_a_caller_whom_nobody_answers_is_told_so_and_can_go_on(open_line, services, until):
    agent = Agent(replace(services.agent.settings, transfer_to="tel:+15550123"))
    call_manager = CallManager(replace(services, agent=agent), Limits(max_calls=1))
    url = await open_line("twilio", call_manager)
    assert [one.tag for one in await twiml(url, "/dialled", DialCallStatus="completed")] == ["Hangup"]
    back = await twiml(url, "/dialled", From="+15550177", DialCallStatus="no-answer")
    start = {"streamSid": "MZ1", "callSid": "CA1", "customParameters": parameters(back)}
    headers = twilio_headers(back.find("Connect/Stream").get("url"))
    async with (
        aiohttp.ClientSession() as client,
        client.ws_connect(f"{url}/stream", headers=headers) as stream,
    ):
        await stream.send_json({"event": "start", "start": start})
        assert (await stream.receive_json())["event"] == "media"
        (call,) = call_manager.calls
        no_room = await twiml(url, "/dialled", DialCallStatus="busy")
        await stream.send_json({"event": "dtmf", "dtmf": {"digit": "0"}})
        while (await stream.receive_json())["event"] != "clear":
            pass
    await until(lambda: not call_manager.calls)
    await call_manager.close()
    agent.close()
    apology, refusal = await until(lambda: len(turns := services.store.turns(call.id)) == 2 and turns)
    assert apology.record["reply"].startswith("Sorry, I couldn't put you through.")
    assert refusal.record["act"] == "reject"
    assert no_room.find("Say").text == "Sorry, I couldn't put you through."
