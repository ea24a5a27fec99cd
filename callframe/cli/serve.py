"""`callframe serve`."""

import gc
from pathlib import Path
from typing import Annotated, Any

import typer

from callframe.call.limits import CALLS_A_WORKER, Limits
from callframe.call.turn_taking.timers import END_SILENCE_SECONDS
from callframe.cli.options import CALLS, DOMAIN, SPEECH, STUDIO, EndSilence, option, with_settings
from callframe.errors import CallframeError
from callframe.server.monitoring.logs import LogFormat
from callframe.settings import Settings
from callframe.util.threads import usable_cores

_SERVING_GC_THRESHOLD = 700  # Python's own, at which no collection is long enough to hold up audio


def _port(name: str, help_text: str) -> Any:
    return option(name, help_text, metavar="PORT", min=0, max=65535)


def _configure(context: typer.Context, path: Path | None) -> Path | None:
    if path:
        from callframe.cli.config import read_config

        context.default_map = read_config(path, serve)
    return path


@with_settings(*DOMAIN, *SPEECH, *CALLS, *STUDIO)
def serve(
    settings: Settings,
    context: typer.Context,
    config: Annotated[
        Path | None,
        option("config", "A TOML file of these options.", metavar="FILE", is_eager=True, callback=_configure),
    ] = None,
    host: Annotated[str, option("host", "The address to listen on.", metavar="ADDRESS")] = "127.0.0.1",
    port: Annotated[int, _port("port", "The page's port; 0 picks a free one.")] = 8080,
    allow_host: Annotated[
        list[str] | None,
        option(
            "allow-host", "A name that browsers use, such as a proxy's. Repeatable.", metavar="NAME[:PORT]"
        ),
    ] = None,
    allow_peer: Annotated[
        list[str] | None,
        option("allow-peer", "An address or network that may call. Repeatable.", metavar="ADDRESS[/BITS]"),
    ] = None,
    tls_certificate: Annotated[
        Path | None, option("tls-certificate", "For the page and the WebSocket lines.", metavar="PEM")
    ] = None,
    tls_key: Annotated[
        Path | None, option("tls-key", "Its key, if that is in another file.", metavar="PEM")
    ] = None,
    sip: Annotated[int | None, _port("sip", "Take SIP calls on this port.")] = None,
    sip_register: Annotated[
        str | None, option("sip-register", "Register with a PBX or trunk.", metavar="USER@HOST")
    ] = None,
    sip_login: Annotated[
        str | None, option("sip-login", "The name to authenticate with, if it is not USER.", metavar="NAME")
    ] = None,
    sip_certificate: Annotated[
        Path | None,
        option("sip-certificate", "A certificate and key, for TLS on the next port.", metavar="PEM"),
    ] = None,
    sip_ca: Annotated[
        Path | None, option("sip-ca", "Whom to trust for the registrar's certificate.", metavar="PEM")
    ] = None,
    sip_timeout: Annotated[
        int, option("sip-timeout", "End a SIP call after this long with no RTP.", metavar="SECONDS", min=1)
    ] = 30,
    audiosocket: Annotated[int | None, _port("audiosocket", "Take Asterisk's calls on this port.")] = None,
    twilio: Annotated[int | None, _port("twilio", "Take Twilio's calls on this port.")] = None,
    twilio_url: Annotated[
        str | None, option("twilio-url", "The public address of that port.", metavar="URL")
    ] = None,
    vosk_server: Annotated[
        int | None, _port("vosk-server", "Serve vosk-server's clients on this port.")
    ] = None,
    peer_address: Annotated[
        str | None, option("peer-address", "Where other servers reach this one.", metavar="HOST[:PORT]")
    ] = None,
    workers: Annotated[
        int,
        option("workers", "Processes that take calls; 0 is one for each core.", metavar="N", min=0, max=256),
    ] = 1,
    max_calls: Annotated[
        int | None,
        option(
            "max-calls", f"Calls at once, in all. [default: {CALLS_A_WORKER} a worker]", metavar="N", min=1
        ),
    ] = None,
    drain_seconds: Annotated[
        float, option("drain-seconds", "How long calls may go on after SIGTERM.", metavar="SECONDS", min=0)
    ] = Limits.drain_seconds,
    max_call_seconds: Annotated[
        float, option("max-call-seconds", "The longest call.", metavar="SECONDS", min=1)
    ] = Limits.max_call_seconds,
    max_turn_seconds: Annotated[
        float, option("max-turn-seconds", "The longest spoken turn.", metavar="SECONDS", min=1, max=300)
    ] = Limits.max_turn_seconds,
    end_silence: EndSilence = END_SILENCE_SECONDS,
    log_format: Annotated[
        LogFormat | None, option("log-format", "[default: text on a terminal, and otherwise json]")
    ] = None,
    reload: Annotated[
        bool, option("reload", "Apply edits to the domain, and changes to --db's file.")
    ] = False,
) -> None:
    """Take calls from a web page, and from telephones.

    Secrets are never options. Set CALLFRAME_SECRET (the page and --vosk-server), CALLFRAME_SIP_USER,
    CALLFRAME_SIP_PASSWORD, CALLFRAME_TWILIO_TOKEN, CALLFRAME_STUDIO_TOKEN, CALLFRAME_METRICS_TOKEN or
    CALLFRAME_WEBHOOK_SECRET, or add _FILE to the name and give a file.
    """
    from callframe.server.listeners import Listeners

    if sip is None and (sip_register or sip_login or sip_certificate or sip_ca):
        raise CallframeError("the other --sip options need --sip PORT")
    if twilio is None and twilio_url:
        raise CallframeError("--twilio-url needs --twilio PORT")
    workers = workers or usable_cores()
    if max_calls and max_calls < workers:
        raise CallframeError(f"--max-calls counts the calls of all workers: give at least {workers}")
    limits = Limits(
        max_calls or CALLS_A_WORKER * workers,
        max_call_seconds,
        max_turn_seconds,
        drain_seconds,
        sheds=not max_calls,
    )
    with Listeners(host, allow_host or [], allow_peer or [], workers, tls_certificate, tls_key) as lines:
        lines.page(port)
        if sip is not None:
            lines.sip(
                sip,
                register=sip_register,
                login=sip_login,
                certificate=sip_certificate,
                authorities=sip_ca,
                dead_seconds=sip_timeout,
                transfer_to=settings.transfer_to,
            )
        if audiosocket is not None:
            lines.audiosocket(audiosocket)
        if twilio is not None:
            lines.twilio(twilio, twilio_url)
        if vosk_server is not None:
            lines.vosk_server(vosk_server)

        from callframe.server.run import run_server
        from callframe.studio.app import mount_studio
        from callframe.studio.line.choosing import choose_line

        source = context.get_parameter_source("domain")
        settings, line = choose_line(settings, is_named=not source or source.name != "DEFAULT")
        mount_studio(lines, peer_address, line)
        run_server(
            settings,
            lines,
            limits,
            end_silence=end_silence,
            reload=reload,
            successor=line.root if line and line.settings != settings else None,
            log_format=log_format,
            loaded=lambda: gc.set_threshold(_SERVING_GC_THRESHOLD),
        )
