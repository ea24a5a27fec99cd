"""Tells all who follow a call what happens in it: its screen, its wizard, its recording and its log."""

from collections.abc import Callable
from dataclasses import replace
from time import monotonic

from callframe.audio.samples import Samples
from callframe.call.line import Line
from callframe.call.log_writer import CallLogWriter
from callframe.call.recorder import LATE_SECONDS, Recorder, Timeline
from callframe.call.screen import ScreenEvent
from callframe.call.wizard.session import WizardSession
from callframe.turn import Turn

LEAD_IN_SECONDS = 0.4  # before speech is noticed


class CallObserver:
    """It stands between a call and its line for everything that goes out."""

    def __init__(
        self,
        line: Line,
        log_writer: CallLogWriter,
        wizard_session: WizardSession,
        notice: str,
        on_turn: Callable[[Turn], None],
    ) -> None:
        """With a `notice` to give the caller, the call is recorded."""
        self.rate, self.lead = line.rate, line.lead
        self.log_writer, self.wizard_session = log_writer, wizard_session
        self._line = line
        self._notice = notice
        self._on_turn = on_turn
        self._timeline = Timeline(monotonic())
        self._recorder = Recorder(line.rate, log_writer.add_audio) if notice else None
        self._times: dict[str, float] = {}  # of the turn that is not yet certain

    @property
    def notice_due(self) -> str:
        """It opens every reply until the caller has heard it out."""
        return self._notice if self._recorder and not self._recorder.told else ""

    def reply_was_heard(self, words: str) -> None:
        if self._recorder and words.startswith(self._notice):
            self._recorder.told = True

    def show(self, screen_event: ScreenEvent) -> None:
        self._line.show(screen_event)
        self.wizard_session.show(screen_event)

    def play(self, samples: Samples) -> None:
        self._line.play(samples)
        if self._recorder:
            self._recorder.played(samples, self._now())

    def stop_playing(self) -> None:
        self._line.stop_playing()
        if self._recorder:
            self._recorder.stopped_playing(self._now())

    def heard(self, samples: Samples, at: float, in_turn: bool) -> None:
        """Speech that is no longer `in_turn` came to nothing."""
        if not in_turn:
            self._times.pop("asked", None)
        start = self._timeline.place(len(samples) / self.rate, at)
        self.wizard_session.hear(samples)
        if self._recorder:
            self._recorder.heard(samples, start)
            self._keep(self._recorder)

    def speech_began(self, goes_on: bool, seconds_ago: float = 0) -> None:
        """It `goes_on` if it will be decoded together with what came before."""
        if not goes_on or "asked" not in self._times:
            self._times["asked"] = max(0, self._timeline.heard_until - LEAD_IN_SECONDS - seconds_ago)

    def speech_ended(self) -> None:
        self._times["asked_until"] = self._timeline.heard_until

    def reply_began(self, at: float) -> None:
        self._times["replied"] = self._timeline.at(at)

    def turn_certain(self, turn: Turn, spoken: bool) -> None:
        times = {name: round(time, 2) for name, time in self._times.items() if spoken or name == "replied"}
        self._times = {}
        self.log_writer.add(turn := replace(turn, times=times))
        if self._recorder:
            if turn.masked and "asked" in times:
                self._recorder.forget_caller(times["asked"])
            self._keep(self._recorder)
        self._on_turn(turn)

    def close(self) -> None:
        if self._recorder:
            self._recorder.keep_until(self._now(), last=True)

    def _keep(self, recorder: Recorder) -> None:
        """An open turn's audio waits, since it may prove to be a card number."""
        recorder.keep_until(self._times.get("asked", self._now() - 2 * (LATE_SECONDS + LEAD_IN_SECONDS)))

    def _now(self) -> float:
        return self._timeline.at(monotonic())
