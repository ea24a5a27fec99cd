"""How much one caller, and all of them, may ask of the server."""

from dataclasses import dataclass, replace

CALLS_A_WORKER = 20
SURE_CALLS = 10


@dataclass(frozen=True)
class Limits:
    max_calls: int = CALLS_A_WORKER
    max_call_seconds: float = 1800
    max_turn_seconds: float = 30
    drain_seconds: float = 300  # for calls to finish, once the server is told to stop
    sheds: bool = False  # past SURE_CALLS, a worker that is falling behind takes no more

    def share(self, worker: int, workers: int) -> "Limits":
        """The calls are split between the workers as evenly as they go."""
        return replace(self, max_calls=len(range(worker, self.max_calls, workers)))


class TokenBucket:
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
