"""One process, with a certificate or without, until SIGTERM."""

import ssl

import aiohttp
import callers
import pytest

from tests.operating import make_certificate, receive, reply_to, typed_call


async def test_every_web_line_speaks_tls_and_a_call_ends_at_the_limit_after_sigterm(tmp_path, vosk_model):
    certificate, key = make_certificate(tmp_path, "127.0.0.1")
    options = [f"--tls-certificate={certificate}", f"--tls-key={key}", f"--model={vosk_model}"]
    options += ["--twilio=0", "--vosk-server=0", "--drain-seconds=0.5", "--log-format=text"]
    trusting = aiohttp.TCPConnector(ssl=ssl.create_default_context(cafile=certificate))
    with callers.start_server(tmp_path, *options) as server:
        async with aiohttp.ClientSession(connector=trusting) as client:
            assert [url.partition(":")[0] for url in server.addresses.values()] == ["https", "https", "wss"]
            with pytest.raises(aiohttp.ClientError):
                await client.get(server.url.replace("https", "http"))
            assert (await client.post(f"{server.addresses['twilio']}/voice")).status == 403
            async with client.ws_connect(server.addresses["vosk-server"]) as recognition:
                await recognition.send_json({"eof": 1})
                assert (await recognition.receive_json())["text"] == ""
            call = await typed_call(client, server.url)
            assert (await reply_to(call, "flights from dallas to atlanta"))["row_count"] > 0
            server.process.terminate()
            assert (await receive(call, "ended"))["reason"] == "shutdown"
            await call.close()
        assert server.process.wait(60) == 0
    log = server.log.read_text()
    assert "info stopping within 0.5 s" in log
    assert f"info call ended call={server.last_call()[0].id} worker=0 line=browser ending=shutdown" in log


async def test_twilio_learns_what_follows_the_last_call_of_a_stopping_server(tmp_path, vosk_model):
    options = [f"--model={vosk_model}", "--twilio=0", "--transfer-to=tel:+1555"]
    with callers.start_server(tmp_path, *options) as server:
        async with callers.dial("twilio", server.addresses["twilio"]) as caller:
            await caller.next_sound()
            server.process.terminate()
            await caller.press("0")
            await caller.until(caller.ended.is_set)
        assert caller.afterwards.findtext("Dial/Number") == "+1555"
        assert server.process.wait(60) == 0
