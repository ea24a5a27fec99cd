"""Tells all who follow a call what happens in it: its screen, its wizard, its recording and its log."""

from collections.abc import Callable
from dataclasses import replace
from time import monotonic

from callframe.audio.samples import Samples
from callframe.call.line import Line
from callframe.call.log_writer import CallLogWriter
from callframe.call.recorder import LATE_SECONDS, Recorder, Timeline
from callframe.call.screen import PartialResult
from callframe.call.turn_taking.actions import (
    Mark,
    MarkReplyStart,
    MarkSpeechStart,
    RecordAudio,
    Report,
    ReturnCommand,
    StoreTurn,
)
from callframe.call.wizard.session import WizardSession, WizardView
from callframe.turn import Turn

LEAD_IN_SECONDS = 0.4  # before speech is noticed


class CallObserver:
    """It stands between a call and its line for everything that goes out."""

    def __init__(
        self,
        line: Line,
        log_writer: CallLogWriter,
        wizard_session: WizardSession,
        records: bool,
        on_turn: Callable[[Turn], None],
    ) -> None:
        self.rate, self.lead = line.rate, line.lead
        self._line, self._log_writer, self._wizard_session = line, log_writer, wizard_session
        self._on_turn = on_turn
        self._timeline = Timeline(monotonic())
        self._recorder = Recorder(line.rate, log_writer.add_audio) if records else None
        self._times: dict[str, float] = {}  # of the turn that is not yet committed

    def report(self, report: Report) -> None:
        match report:
            case RecordAudio():
                self._record(report.samples, report.at, report.in_turn)
            case MarkSpeechStart(goes_on, seconds_ago):
                if not goes_on or "asked" not in self._times:
                    self._times["asked"] = max(0, self._timeline.heard_until - LEAD_IN_SECONDS - seconds_ago)
            case Mark.SPEECH_ENDED:
                self._times["asked_until"] = self._timeline.heard_until
            case MarkReplyStart(at):
                self._times["replied"] = self._timeline.at(at)
            case Mark.NOTICE_HEARD:
                assert self._recorder
                self._recorder.note_told()
            case StoreTurn(turn):
                self._store(turn)
            case WizardView():
                self._wizard_session.show(report)
            case ReturnCommand(command, why, reply):
                self._wizard_session.send(
                    {"type": "returned", "why": why, "text": command.text, "reply": reply}
                )
            case PartialResult(_, text):
                self._line.show(report)
                self._wizard_session.send({"type": "partial", "text": text})
            case _:
                self._line.show(report)

    def play(self, samples: Samples) -> None:
        self._line.play(samples)
        if self._recorder:
            self._recorder.played(samples, self._now())

    def stop_playing(self) -> None:
        self._line.stop_playing()
        if self._recorder:
            self._recorder.stopped_playing(self._now())

    def close(self) -> None:
        if self._recorder:
            self._recorder.keep_until(self._now(), last=True)

    def _record(self, samples: Samples, at: float, in_turn: bool) -> None:
        if not in_turn:
            self._times.pop("asked", None)
        start = self._timeline.place(len(samples) / self.rate, at)
        self._wizard_session.hear(samples)
        if self._recorder:
            self._recorder.heard(samples, start)
            self._keep(self._recorder)

    def _store(self, turn: Turn) -> None:
        spoken = "asr" in turn.timings
        times = {name: round(time, 2) for name, time in self._times.items() if spoken or name == "replied"}
        self._times = {}
        self._log_writer.add(turn := replace(turn, times=times))
        if self._recorder:
            if turn.masked and "asked" in times:
                self._recorder.erase_caller(times["asked"])
            self._keep(self._recorder)
        self._on_turn(turn)

    def _keep(self, recorder: Recorder) -> None:
        """An open turn's audio waits, since it may prove to be a card number."""
        recorder.keep_until(self._times.get("asked", self._now() - 2 * (LATE_SECONDS + LEAD_IN_SECONDS)))

    def _now(self) -> float:
        return self._timeline.at(monotonic())
