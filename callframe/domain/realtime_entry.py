"""`realtime` in `line.yaml`: where an agency publishes its delays, cancellations and alerts."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field, field_validator, model_validator

from callframe.domain.files import Spec
from callframe.domain.webhook_address import web_address

KEY = "CALLFRAME_REALTIME_KEY"
_NAME = r"^[A-Za-z][\w-]*$"


class RealtimeEntry(Spec):
    addresses: Annotated[list[str], BeforeValidator(lambda one: [one] if isinstance(one, str) else one)] = (
        Field(alias="from", min_length=1, max_length=12)
    )
    every: float = Field(default=20, ge=1, le=600)  # seconds between requests
    stale_after: float = Field(default=180, ge=2, le=3600)  # seconds, by the feed's own clock
    key_header: str | None = Field(default=None, pattern=_NAME)
    key_parameter: str | None = Field(default=None, pattern=_NAME)

    @model_validator(mode="before")
    @classmethod
    def _from_addresses(cls, given: Any) -> Any:
        return {"from": given} if isinstance(given, str | list) else given

    @field_validator("addresses")
    @classmethod
    def _are_addresses(cls, addresses: list[str]) -> list[str]:
        for url in map(web_address, addresses):
            if url is None:
                raise ValueError("give a URL such as https://example.org/trip-updates.pb")
            if url.raw_user is not None or url.raw_password is not None:
                raise ValueError(f"take the user and password out of the URL: a key goes in {KEY}")
        return addresses

    @model_validator(mode="after")
    def _can_be_fresh(self) -> "RealtimeEntry":
        if self.stale_after <= self.every:
            raise ValueError("`stale_after` must be longer than `every`")
        return self
