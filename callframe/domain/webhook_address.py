"""The address of the owner's webhook."""

from ipaddress import ip_address

from yarl import URL

from callframe.errors import CallframeError

MAX_CHARACTERS = 2000


def web_address(text: str) -> URL | None:
    try:
        url = URL(text)
        host = url.host if url.port and text.isprintable() and " " not in text else None
    except ValueError:
        return None
    return url if host and url.scheme in ("http", "https") and len(text) <= MAX_CHARACTERS else None


def address_problem(text: str) -> str | None:
    """The answer does not quote it, since its path may be a secret."""
    if (url := web_address(text)) is None:
        return "give a URL such as https://example.org/hook"
    if url.raw_user is not None or url.raw_password is not None:
        return "take the user and password out of the URL: each request is signed instead"
    if url.scheme == "http" and not _is_local(str(url.host)):
        return "callers' names would cross the internet in the clear: use https"
    return None


def _is_local(host: str) -> bool:
    try:
        return not ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith((".localhost", ".local", ".internal"))


def checked_address(text: str | None) -> str | None:
    if text and (problem := address_problem(text)):
        raise CallframeError(f"--notify: {problem}")
    return text
