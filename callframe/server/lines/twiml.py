"""The verbs that tell Twilio what to do with a call."""

import re
from collections.abc import Mapping
from xml.etree.ElementTree import Element, tostring

from aiohttp import web

from callframe.server.lines.caller_id import caller_id

_E164 = re.compile(r"\+[1-9][0-9]{6,14}")


def verb(tag: str, text: str = "", /, *nouns: Element, **attributes: str) -> Element:
    element = Element(tag, attributes)
    element.text = text
    element.extend(nouns)
    return element


def connect_verb(url: str, **parameters: str | None) -> Element:
    given = [verb("Parameter", name=name, value=value) for name, value in parameters.items() if value]
    return verb("Connect", "", verb("Stream", "", *given, url=url))


def dial_verb(target: str, call: Mapping[str, str], action: str) -> Element:
    """Twilio dials only from a real number (its error 13214): the caller's, or else the one they called."""
    is_sip = target.startswith(("sip:", "sips:"))
    noun = verb("Sip", target) if is_sip else verb("Number", target.removeprefix("tel:"))
    dial = verb("Dial", "", noun, action=action)
    # Of the caller's, only a number that Twilio itself gave may be shown. A SIP caller can claim any.
    numbers = [caller_id(call.get("From")) if _E164.fullmatch(call.get("From", "")) else None]
    numbers += [caller_id(call.get("To"))]
    if shown := next((number for number in numbers if number and _E164.fullmatch(number)), None):
        dial.set("callerId", shown)
    return dial


def response(*verbs: Element) -> web.Response:
    return web.Response(text=tostring(verb("Response", "", *verbs), "unicode"), content_type="text/xml")
