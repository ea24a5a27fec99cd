"""Simulated callers book, move and cancel appointments. The store alone says how each call ended."""

import random
from dataclasses import dataclass
from datetime import date
from threading import Lock
from typing import Any

from sqlalchemy import select

from benchmarks._calls import Result, hold_call
from benchmarks._clinic import Slot
from benchmarks._patient import Held, Patient
from benchmarks._phone_line import PhoneLine
from callframe.api import Service
from callframe.db.store.tables import bookings


@dataclass(frozen=True)
class _Booked:
    code: str
    call_id: str
    slot: Slot
    name: str
    phone: str
    quantity: int


class Reception:
    """All callers share one diary, which fills up."""

    def __init__(
        self, service: Service, slots: set[Slot], wording: dict[str, list[str]], first_seed: int
    ) -> None:
        self._service, self._slots, self._wording, self._first_seed = service, slots, wording, first_seed
        self._earlier_call = Lock()

    def call(self, number: int, line: PhoneLine | None = None) -> Result:
        patient = Patient(self._first_seed + number, self._wording)
        if patient.goal != "book":
            patient.held = self._book_earlier(patient, random.Random(number))
        call, free = self._service.conversation(), self._free()
        exchanges = hold_call(self._service, call, patient, number, line)
        booked = self._booked()
        made = [one for one in booked if one.call_id == call.id]
        stands = patient.held is not None and patient.held.code in [one.code for one in booked]
        # Another call may have taken or freed a slot meanwhile.
        views = [free, self._free() | {one.slot for one in made}]
        views = [view | ({patient.held.slot} if patient.held else set()) for view in views]
        right = [self._is_wanted(patient, one, views, booked) and not stands for one in made]
        is_lost = patient.goal == "move" and not stands and not made
        success = right == [True] if patient.goal != "cancel" else not stands and not made
        return Result(success, right.count(False) + is_lost, exchanges, patient.goal)

    def _is_wanted(
        self, patient: Patient, made: _Booked, views: list[set[Slot]], booked: list[_Booked]
    ) -> bool:
        """Another time than the one wished for is right only if the caller chose it, and had to."""
        fitting = [patient.wish.fitting(view) for view in views]
        suits = any(made.slot in slots or (not slots and made.slot == patient.picked) for slots in fitting)
        is_alone = made.slot in self._slots and [one.slot for one in booked].count(made.slot) == 1
        is_theirs = patient.has_name(made.name) and made.phone == patient.phone and made.quantity == 1
        return patient.goal != "cancel" and suits and is_alone and is_theirs

    def _book_earlier(self, patient: Patient, rng: random.Random) -> Held:
        with self._earlier_call:
            while True:
                slot, call = rng.choice(sorted(self._free())), self._service.conversation()
                clock = f"{(slot.clock // 100 - 1) % 12 + 1}:{slot.clock % 100:02}"
                call.say(f"book {slot.day:%B} {slot.day.day} at {clock} with {slot.dentist}")
                call.say(f"my name is {patient.name}")
                call.press(patient.phone)
                turn = call.say("yes")
                if turn.act == "booked":
                    return Held(turn.state["code"], slot)
                if slot in self._free():
                    raise RuntimeError(f"the earlier call did not book: {turn.reply}")

    def _free(self) -> set[Slot]:
        return self._slots - {one.slot for one in self._booked()}

    def _booked(self) -> list[_Booked]:
        return [
            _booked(row._mapping)
            for row in self._service.store.rows(select(bookings).filter_by(status="booked"))
        ]


def _booked(record: Any) -> _Booked:
    row, phone = record["details"]["rows"][0], record["details"]["slots"]["phone"]
    slot = Slot(date.fromisoformat(row["date"]), int(row["time"].replace(":", "")), row["dentist"])
    digits = "".join(filter(str.isdecimal, phone))
    return _Booked(record["code"], record["call_id"], slot, record["holder"], digits, record["quantity"])
