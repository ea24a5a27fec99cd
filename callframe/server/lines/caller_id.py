"""Who is calling, from what a telephone network says. Callers who withhold their number are nobody."""

import re
from urllib.parse import unquote

MAX_CHARACTERS = 200

# What networks send in place of a number: RFC 3323's name and host, and carriers' and switches' own.
_WITHHELD_HOST = "anonymous.invalid"
_WITHHELD = re.compile(
    r"anonym\w*|restricted|blocked|unknown|unavailable|private|withheld|hidden|asterisk"
    r"|no(callerid|number|body)|outofarea|0*"
    # The first five on a keypad, as Twilio sends them.
    r"|1?(266696687|7378742833|2562533|8656696|86282452253)"
)
_NUMBER = re.compile(r"\+?[\d\s().-]+")


def caller_id(address: str | None) -> str | None:
    """Of a number, a SIP or tel URI, or a Twilio client. A number is the same whichever trunk it came by."""
    text = "".join(filter(str.isprintable, unquote(address or ""))).strip()
    scheme, _, rest = text.partition(":") if re.match(r"[A-Za-z]+:", text) else ("", "", text)
    user, _, host = rest.partition("@")
    user, host = user.partition(";")[0], re.sub(r"(:\d+)?([;?].*)?$", "", host).lower()
    if host == _WITHHELD_HOST or _WITHHELD.fullmatch(re.sub(r"[\W_]", "", user.lower())):
        return None
    if not host and scheme.lower() in ("sip", "sips"):
        return None  # it names a machine, which any number of people call through
    if _NUMBER.fullmatch(user):
        return re.sub(r"[^+\d]", "", user)[:MAX_CHARACTERS]
    if host:
        return f"{user}@{host}"[:MAX_CHARACTERS]
    return text[:MAX_CHARACTERS] if scheme.lower() == "client" else None
