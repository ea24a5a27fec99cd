"""The certificate of the page and the WebSocket lines."""

import ssl
from pathlib import Path

from callframe.errors import CallframeError


def read_tls(certificate: Path | None, key: Path | None) -> ssl.SSLContext | None:
    if certificate is None:
        if key:
            raise CallframeError("--tls-key needs --tls-certificate")
        return None
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)  # 1.2 or later
    files = f"{certificate} and {key}" if key else certificate
    try:
        context.load_cert_chain(certificate, key, password="")
    except ssl.SSLError as error:
        raise CallframeError(
            f"found no PEM certificate with its own unencrypted key in {files}"
            + ("" if key else ": is --tls-key missing?")
        ) from error
    except OSError as error:
        raise CallframeError(f"cannot read {files}: {error.strerror}") from error
    return context
