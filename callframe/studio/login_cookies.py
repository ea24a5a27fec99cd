"""Logins to the studio. Each is a signed cookie, which every server with the same token accepts."""

import asyncio
import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from time import monotonic

from itsdangerous import BadData, URLSafeTimedSerializer

from callframe.db.store.core import Store
from callframe.db.store.ended_logins import end_login, has_ended
from callframe.errors import StoreError
from callframe.server.network.access import same_secret

LOGIN_SECONDS = 12 * 3600
STORE_SECONDS = 2  # for a login that was good when last asked about


@dataclass(frozen=True)
class Login:
    name: str
    secret: str  # only its own pages hold it, and each action needs it


class Logins:
    """While the store is away, a login is good only here where it was last found good."""

    def __init__(self, token: str, store: Callable[[], Store]) -> None:
        self._token, self._store = token, store
        self._signer = URLSafeTimedSerializer(token.encode(errors="surrogatepass"), salt="studio")
        self._good: dict[Login, float] = {}  # and since when this process has known it

    def is_token(self, offered: str) -> bool:
        return same_secret(offered, self._token)

    def begin(self, name: str) -> tuple[Login, str]:
        """Gives its cookie too."""
        self._remember(login := Login(name, secrets.token_urlsafe()))
        return login, self._signer.dumps([login.name, login.secret])

    async def find(self, cookie: str) -> Login | None:
        try:
            login = Login(*self._signer.loads(cookie, max_age=LOGIN_SECONDS))
        except (BadData, UnicodeError):
            return None
        if await self._has_ended(login):
            self._good.pop(login, None)
            return None
        return login

    async def end(self, login: Login) -> None:
        await asyncio.to_thread(end_login, self._store(), login.secret)
        self._good.pop(login, None)

    async def _has_ended(self, login: Login) -> bool:
        asking = asyncio.to_thread(has_ended, self._store(), login.secret)
        if login not in self._good:
            if not (ended := await asking):
                self._remember(login)
            return ended
        with suppress(StoreError, TimeoutError):
            return await asyncio.wait_for(asking, STORE_SECONDS)
        return login not in self._good

    def _remember(self, login: Login) -> None:
        now = monotonic()
        self._good = {one: since for one, since in self._good.items() if now - since < LOGIN_SECONDS}
        self._good[login] = now
