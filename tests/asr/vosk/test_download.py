import hashlib
import io
import json
import socket
import ssl
import threading
import time
import zipfile
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from callframe.asr.recogniser import Recogniser
from callframe.asr.vosk import download
from callframe.asr.vosk.download import official_model
from callframe.asr.vosk.model import find_model
from callframe.errors import CallframeError
from callframe.settings import Settings
from tests.operating import make_certificate

NAME = "small-model"
LEAST_MODEL = {f"{NAME}/{place}": b"x" for place in ("am/final.mdl", "conf/model.conf", "graph/HCLG.fst")}


def zipped(files, compression=zipfile.ZIP_STORED):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", compression) as content:
        for name, data in files.items():
            content.writestr(name, data)
    return archive.getvalue()


class Site(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/models"
        self.files, self.asked, self.delay = {}, [], 0

    def publish(self, archive):
        catalogue = [{"name": "other", "md5": "0"}, {"name": NAME, "md5": hashlib.md5(archive).hexdigest()}]
        self.files = {"model-list.json": json.dumps(catalogue).encode(), f"{NAME}.zip": archive}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        time.sleep(self.server.delay)
        content = self.server.files.get(self.path.removeprefix("/models/"))
        self.send_response(404 if content is None else 200)
        self.end_headers()
        self.wfile.write(content or b"")

    def log_message(self, *_):
        pass


@pytest.fixture
def site(empty_cache, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with Site() as site:
        threading.Thread(target=site.serve_forever, args=(0.01,)).start()
        yield site
        site.shutdown()


def test_the_default_start_downloads_once(vosk_model, ferries, say, site):
    files = find_model(vosk_model).files
    site.publish(zipped({f"{NAME}/{place}": path.read_bytes() for place, path in files.items()}))
    for _ in range(2):
        with closing(Recogniser(Settings(models_url=site.url + "/"), ferries, say)) as recogniser:
            assert recogniser.engine == "vosk"
            assert recogniser.transcribe(*say("show me the last boat"))[0].text == "show me the last boat"
        assert site.asked == ["/models/model-list.json", f"/models/{NAME}.zip"]


@pytest.mark.parametrize(
    ("archive", "changes", "cause"),
    [
        (zipped(LEAST_MODEL), {f"{NAME}.zip": zipped(LEAST_MODEL)[:100]}, "checksum"),
        (zipped(LEAST_MODEL), {f"{NAME}.zip": None}, "Not Found"),
        (zipped(LEAST_MODEL), {"model-list.json": b"<html>Sign in</html>"}, "not a catalogue"),
        (zipped(LEAST_MODEL), {"model-list.json": b'{"name": 1}'}, "not a catalogue"),
        (zipped(LEAST_MODEL), {"model-list.json": b"[]"}, "does not list"),
        (b"no archive", {}, "cannot unpack"),
        (zipped({"readme": b""}), {}, "holds no Vosk model"),
        (zipped(LEAST_MODEL | {"zeros": bytes(2_000_000)}, zipfile.ZIP_DEFLATED), {}, "over the limit"),
        (zipped({str(number): b"" for number in range(download.MAX_FILES + 1)}), {}, "over the limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_failed_download_leaves_nothing_and_is_tried_again(site, empty_cache, archive, changes, cause):
    site.publish(archive)
    site.files |= changes
    with pytest.raises(CallframeError, match=cause):
        official_model(site.url, NAME)
    assert {path.suffix for path in (empty_cache / "vosk-models").iterdir()} <= {".lock"}
    site.publish(zipped(LEAST_MODEL))
    assert (official_model(site.url, NAME) / "am/final.mdl").read_bytes() == b"x"


def test_a_download_is_cut_off_at_the_limit(site, monkeypatch):
    monkeypatch.setattr(download, "MAX_ZIP_BYTES", 100_000)
    site.publish(zipped(LEAST_MODEL | {"more": bytes(100_000)}))
    with pytest.raises(CallframeError, match=f"^{NAME}.zip is over the limit of 100,000 bytes$"):
        official_model(site.url, NAME)


def test_a_download_that_stalls_is_one_short_line(site, monkeypatch):
    monkeypatch.setattr(download, "_listed_checksum", lambda *_: "0")
    monkeypatch.setattr(download, "STALL_SECONDS", 0.05)
    with socket.create_server(("127.0.0.1", 0)) as mute, pytest.raises(CallframeError) as caught:
        official_model(url := f"http://127.0.0.1:{mute.getsockname()[1]}", NAME)
    assert str(caught.value) == f"cannot fetch {url}/{NAME}.zip: timed out"


def test_a_mirror_may_be_a_folder(site, tmp_path, notes):
    site.publish(zipped(LEAST_MODEL))
    for name, content in site.files.items():
        (tmp_path / name).write_bytes(content)
    assert (official_model(tmp_path.as_uri(), NAME) / "am/final.mdl").read_bytes() == b"x"
    assert notes() == [f"Downloading {tmp_path.as_uri()}/{NAME}.zip"]


def test_a_mirror_s_certificate_is_checked_against_the_system_s(site, tmp_path, monkeypatch):
    certificate, key = make_certificate(tmp_path, "127.0.0.1")
    (tls := ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)).load_cert_chain(certificate, key)
    site.socket = tls.wrap_socket(site.socket, server_side=True)
    site.publish(zipped(LEAST_MODEL))
    url = site.url.replace("http:", "https:")
    with pytest.raises(CallframeError, match="certificate verify failed"):
        official_model(url, NAME)
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    monkeypatch.setattr("urllib.request._opener", None)  # which may have read the certificates already
    assert official_model(url, NAME).is_dir()


def test_names_cannot_leave_the_models_folder(site, tmp_path):
    site.publish(zipped(LEAST_MODEL | {"../../../stray": b"", f"{tmp_path}/stray": b""}))
    folder = official_model(site.url, NAME).parent
    assert all(path.is_relative_to(folder) for path in tmp_path.rglob("stray"))
    with pytest.raises(CallframeError, match="not the name"):
        official_model(site.url, "../voices")


def test_a_site_that_never_answered_is_not_waited_for_again(empty_cache, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with socket.create_server(("127.0.0.1", 0)) as mute:
        for timeout in (0.05, 3600):
            monkeypatch.setattr(download, "CATALOGUE_SECONDS", timeout)
            with pytest.raises(CallframeError, match="no answer"):
                official_model(f"http://127.0.0.1:{mute.getsockname()[1]}", NAME)


@pytest.mark.parametrize("failure", ["an error", "silence long ago", "silence, with no other engine"])
def test_a_slow_site_that_once_failed_still_gives_the_model(site, monkeypatch, failure):
    monkeypatch.setattr(download, "RETRY_SECONDS", 0)
    with monkeypatch.context() as first:
        if "silence" in failure:
            site.delay = 0.3
            first.setattr(download, "CATALOGUE_SECONDS", 0)
        with pytest.raises(CallframeError, match="no answer" if site.delay else "Not Found"):
            official_model(site.url, NAME)
    if "long ago" in failure:
        monkeypatch.setattr(download, "SILENCE_KEPT_SECONDS", 0)
    site.publish(zipped(LEAST_MODEL))
    site.delay = 0.05
    assert official_model(site.url, NAME, has_fallback="no other" not in failure).is_dir()
