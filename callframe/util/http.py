"""Why a request failed, in words that hold nothing of its address or of the answer's body."""

from http import HTTPStatus

import aiohttp


def request_problem(error: TimeoutError | aiohttp.ClientError, seconds: float) -> str:
    if isinstance(error, TimeoutError):
        return f"no answer within {seconds:g} s"
    if isinstance(error, aiohttp.ClientSSLError):
        return "TLS failed: check its certificate"
    if isinstance(error, aiohttp.ClientConnectorDNSError):
        return "its host name was not found"
    if isinstance(error, aiohttp.ClientConnectorError):
        return "no connection could be made"
    return "the connection broke, or the answer was not HTTP"


def status_problem(status: int) -> str | None:
    if HTTPStatus.OK <= status < HTTPStatus.MULTIPLE_CHOICES:
        return None
    is_redirect = HTTPStatus.MULTIPLE_CHOICES <= status < HTTPStatus.BAD_REQUEST
    return f"it answered {status}{', and redirects are not followed' if is_redirect else ''}"
