"""`callframe serve`."""

from typing import Annotated

from callframe.cli.options import DOMAIN, HEARING, STORE, option, with_settings
from callframe.server.limits import Limits
from callframe.settings import Settings


@with_settings(*DOMAIN, *HEARING, *STORE)
def serve(
    settings: Settings,
    host: Annotated[str, option("host", "The address to listen on.", metavar="ADDRESS")] = "127.0.0.1",
    port: Annotated[
        int, option("port", "The port; 0 picks a free one.", metavar="PORT", min=0, max=65535)
    ] = 8080,
    allow_host: Annotated[
        list[str] | None,
        option(
            "allow-host", "A name that browsers use, such as a proxy's. Repeatable.", metavar="NAME[:PORT]"
        ),
    ] = None,
    max_calls: Annotated[
        int, option("max-calls", "Calls at once; the rest are told it is busy.", metavar="N", min=1)
    ] = Limits.max_calls,
    max_call_seconds: Annotated[
        float, option("max-call-seconds", "The longest call.", metavar="SECONDS", min=1)
    ] = Limits.max_call_seconds,
    max_turn_seconds: Annotated[
        float, option("max-turn-seconds", "The longest spoken turn.", metavar="SECONDS", min=1, max=300)
    ] = Limits.max_turn_seconds,
) -> None:
    """Take calls from a web page."""
    from callframe.server.listening import listen

    with listen(host, port) as listener:
        import asyncio

        from callframe.server import browser, serving
        from callframe.server.services import open_services
        from callframe.server.switchboard import Switchboard

        limits = Limits(max_calls, max_call_seconds, max_turn_seconds)
        names = list(allow_host or ())
        if ":" not in host:  # an IPv6 address needs no naming
            names.append(f"{host}:{listener.getsockname()[1]}")
        with open_services(settings, browser.RATE) as services:
            asyncio.run(serving.serve(Switchboard(services, limits), listener, names))
