"""`callframe talk`."""

import gc
from contextlib import closing
from typing import TYPE_CHECKING, Annotated

from callframe.call.turn_taking.timers import END_SILENCE_SECONDS
from callframe.cli.options import CALLS, DOMAIN, SPEECH, EndSilence, option, with_settings
from callframe.settings import Settings

if TYPE_CHECKING:
    from callframe.audio.devices import AudioDevices


@with_settings(*DOMAIN, *SPEECH, *CALLS)
def talk(
    settings: Settings,
    input_device: Annotated[str | None, option("input", "The microphone.", metavar="NUMBER|NAME")] = None,
    output_device: Annotated[str | None, option("output", "The speaker.", metavar="NUMBER|NAME")] = None,
    headphones: Annotated[bool, option("headphones", "Do not cancel echo, as there is none.")] = False,
    end_silence: EndSilence = END_SILENCE_SECONDS,
    list_devices: Annotated[bool, option("list-devices", "List microphones and speakers.")] = False,
) -> None:
    """Call with this computer's microphone and speaker."""
    from callframe.audio.devices import AudioDevices

    with closing(AudioDevices()) as sound:
        if list_devices:
            _print_devices(sound)
            return
        devices = sound.find("input", input_device), sound.find("output", output_device)

        import asyncio

        from callframe.call.services import load_services
        from callframe.server.lines import terminal
        from callframe.server.lines.microphone import RATE
        from callframe.util.progress import note

        microphone, speaker = (sound.open(device, RATE) for device in devices)
        with load_services(settings) as services:
            services.recogniser.load()
            gc.freeze()  # so that no collection pauses the call to search what is loaded
            services.backlog.adopt(services.store)
            note(f"{services.agent.about.title}. {services.agent.about.notice}".strip())
            note(f"Listening on {devices[0].name}. Ctrl-C hangs up.")
            asyncio.run(
                terminal.talk(services, microphone, speaker, headphones=headphones, end_silence=end_silence)
            )


def _print_devices(sound: "AudioDevices") -> None:
    for heading, devices in (
        ("Microphones (--input)", sound.devices("input")),
        ("Speakers (--output)", sound.devices("output")),
    ):
        print(f"{heading}:" if devices else f"{heading}: none")
        for device in devices:
            print(f"{device.number:4}  {device.name}{'  (default)' if device.is_default else ''}")
