"""How much one caller, and all of them, may ask of the server."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    max_calls: int = 20
    max_call_seconds: float = 1800
    max_turn_seconds: float = 30


class Allowance:
    """A token bucket: so much a second, of which `burst` may be saved up."""

    def __init__(self, per_second: float, burst: float, now: float) -> None:
        self._per_second = per_second
        self._burst = self._left = burst
        self._then = now

    def spend(self, amount: float, now: float) -> bool:
        """Whether there was enough."""
        self._left = min(self._burst, self._left + (now - self._then) * self._per_second) - amount
        self._then = now
        return self._left >= 0

    @property
    def seconds_overdrawn(self) -> float:
        return max(0.0, -self._left / self._per_second)
