"""Times every page of the studio through a real server, with a small store and a large one.

Pages are found from the studio's routes and by following links. A time is from the request to the page's last
byte, and the first view after the server starts counts like any other. Downloads and sockets are left out.
One turn in twenty is labelled, and there is a study, but no trained version.
"""

import asyncio
import secrets
import sys
import tempfile
from collections import defaultdict
from contextlib import AbstractAsyncContextManager, closing
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any

import aiohttp
from aiohttp import web
from bs4 import BeautifulSoup, SoupStrainer
from callers import start_server
from corpora import TEST_MODEL
from yarl import URL

from benchmarks._full_store import fill
from benchmarks._studio_work import add_study, label_calls
from benchmarks._trips import TODAY
from callframe.agent import Agent
from callframe.db.store.core import Store
from callframe.db.store.labels.queues import QueueName
from callframe.errors import CallframeError
from callframe.settings import Settings
from callframe.studio.app import add_studio
from callframe.studio.shell import ROOT

SIZES = (1_000, 100_000)
TURNS_FOR_A_LABEL, TURNS_FOR_A_PARTICIPANT = 20, 500
VIEWS = 3
LINKS_OF_A_KIND = 6
BUDGET_MS = 200
SEARCHES = (
    "words=to",
    "words=nothing+like+this",
    "words=boston&act=confirm&reliability=2&line=sip&ending=hung_up&since=2020-01-01",
    "caller=(212) 555-0142",
    "condition=brief",
    "mode=any",
    "mode=none",
    "wizard=first",
    "page=150",
)

Routes = list[web.AbstractResource]


def run(test: Path | None) -> dict[str, Any]:
    if test:
        raise CallframeError("pages takes no test file")
    figures: dict[str, Any] = {}
    for size in SIZES:
        with tempfile.TemporaryDirectory() as scratch:
            with closing(Store(f"{scratch}/calls.sqlite")) as store, closing(Agent(Settings())) as agent:
                fill(store, size)
                label_calls(store, size // TURNS_FOR_A_LABEL)
                add_study(store, agent, size // TURNS_FOR_A_PARTICIPANT)
            token, options = secrets.token_urlsafe(), (f"--model={TEST_MODEL}", f"--today={TODAY}")
            with start_server(Path(scratch), *options, CALLFRAME_STUDIO_TOKEN=token) as server:
                times = asyncio.run(time_pages(server.url, token))
        print(f"{size:,} turns: milliseconds of the first view, the median and the worst", file=sys.stderr)
        for kind, own in sorted(times.items()):
            print(f"{own[0]:7.0f} {median(own):7.0f} {max(own):7.0f}  {kind}", file=sys.stderr)
        slowest = max(times, key=lambda kind: max(times[kind]))
        figures[str(size)] = {
            "pages": len(times),
            "median_ms": round(median(median(own) for own in times.values()), 1),
            "slowest_median_ms": round(max(median(own) for own in times.values()), 1),
            "worst_ms": round(max(times[slowest]), 1),
            "worst_page": slowest,
            "over_budget": sum(max(own) >= BUDGET_MS for own in times.values()),
        }
    return figures


async def time_pages(server: str, token: str) -> dict[str, list[float]]:
    """Milliseconds, by kind of page."""
    routes, times = _routes(), defaultdict[str, list[float]](list)
    waiting = [URL(route.canonical) for route in routes if "{" not in route.canonical]
    waiting += [URL(f"/studio/calls?{query}") for query in SEARCHES]
    followed = defaultdict[str, set[URL]](set)
    async with aiohttp.ClientSession(server, cookie_jar=aiohttp.CookieJar(unsafe=True)) as client:
        await client.post("/studio/login", data={"name": "first", "token": token}, allow_redirects=False)
        for address in waiting:
            kind = _kind(address, routes)
            if not kind or address in followed[kind] or len(followed[kind]) >= LINKS_OF_A_KIND:
                continue
            followed[kind].add(address)
            if not (first := await _view(client.get(address))):
                print(f"not a page: {address}", file=sys.stderr)
            else:
                views = [first, *[await _view(client.get(address)) for _ in range(VIEWS - 1)]]
                times[kind] += [milliseconds for milliseconds, _ in views]
                page = BeautifulSoup(views[0][1], "html.parser", parse_only=SoupStrainer("a"))
                links = page.select("a[href]:not([download])")
                waiting += [address.join(URL(str(link["href"]))).with_fragment(None) for link in links]
        page = BeautifulSoup(await (await client.get("/studio/wizard")).text(), "html.parser")
        client.headers["X-CSRF-Token"] = page.select_one("meta[name=csrf]")["content"]
        for queue in [*QueueName] * VIEWS:  # the labelling page asks for its turn once it has loaded
            milliseconds, _ = await _view(client.post("/studio/label/next", json={"queue": queue}))
            times[f"/studio/label/next {queue}"].append(milliseconds)
    return times


async def _view(request: AbstractAsyncContextManager[aiohttp.ClientResponse]) -> tuple[float, str] | None:
    started = perf_counter()
    async with request as response:
        if response.status in (400, 404) and not response.url.query:
            return None  # a route that needs a query
        if response.status >= 500 or (response.content_type == "text/html" and not response.ok):
            raise CallframeError(f"{response.url.path_qs} answered {response.status}")
        if response.content_type not in ("text/html", "application/json") or response.content_disposition:
            return None
        text = await response.text()
    return 1000 * (perf_counter() - started), text


def _routes() -> Routes:
    """Those that answer GET."""
    add_studio(site := web.Application(), None, "")
    [studio] = (
        info["app"] for part in site.router.resources() if (info := part.get_info()).get("prefix") == ROOT
    )
    return [
        resource
        for resource in studio.router.resources()
        if not isinstance(resource, web.StaticResource) and any(route.method == "GET" for route in resource)
    ]


def _kind(address: URL, routes: Routes) -> str | None:
    """Its route, and the names in its query. None if it is outside the studio."""
    for route in routes if not address.absolute else ():
        info = route.get_info()
        if info["pattern"].fullmatch(address.path) if "pattern" in info else info["path"] == address.path:
            return route.canonical + "".join(f" {name}" for name in sorted({*address.query} - {"page"}))
    return None
