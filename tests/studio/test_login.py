"""The studio's login, and its defence against other sites' pages."""

import re
from functools import partial
from html import unescape

import aiohttp
import pytest
from aiohttp.test_utils import TestServer
from yarl import URL

from callframe.call.limits import Limits
from callframe.errors import StoreUnavailable
from callframe.server.app import make_app
from callframe.server.call_manager import CallManager
from callframe.server.network.access import AccessControl
from callframe.studio import login_cookies
from callframe.studio.app import add_studio
from tests.browsers import STUDIO, TOKEN, studio_client


@pytest.fixture
async def site(services):
    async with TestServer(make_app(CallManager(services, Limits()), AccessControl(), [], STUDIO)) as server:
        yield server


def studio_routes(site):
    """Every one but the login's own, with something in place of each variable."""
    (studio,) = (
        resource.get_info()["app"]
        for resource in site.app.router.resources()
        if "app" in resource.get_info() and resource.canonical == "/studio"
    )
    found = {
        (route.method, route.resource.canonical.replace("{", "").replace("}", ""))
        for route in studio.router.routes()
    }
    return sorted(route for route in found if not route[1].startswith(("/studio/login", "/studio/static")))


async def test_on_loopback_too_every_page_and_action_needs_a_login(site):
    routes = studio_routes(site)
    assert len(routes) > 30
    async with aiohttp.ClientSession(site.make_url("")) as client:
        for method, path in routes:
            async with client.request(method, path, allow_redirects=False) as response:
                assert response.status == 403 or URL(response.headers["Location"]).path == "/studio/login", (
                    path
                )


async def test_every_action_needs_the_logins_own_token_and_origin(site):
    async with (
        studio_client(site.make_url("")) as client,
        studio_client(site.make_url(""), "second") as other,
    ):
        own = client.headers.pop("X-CSRF-Token")
        forgeries = [
            {},
            {"X-CSRF-Token": other.headers["X-CSRF-Token"]},
            {"X-CSRF-Token": own, "Origin": "http://other.example"},
        ]
        for path in (path for method, path in studio_routes(site) if method == "POST"):
            for headers in forgeries:
                assert (await client.post(path, headers=headers)).status == 403, path
        assert (await client.post("/studio/logout", data={"csrf": own})).url.path == "/studio/login"
        assert (await client.get("/studio/calls")).url.path == "/studio/login"


@pytest.mark.parametrize(
    ("form", "message"),
    [
        ({"name": "first", "token": TOKEN[:-1]}, "not this server&#39;s token"),
        ({"name": " ", "token": TOKEN}, "Give a name"),
        ({"name": "x" * 61, "token": TOKEN}, "Give a name"),
    ],
)
async def test_a_bad_login_says_why(site, form, message):
    async with aiohttp.ClientSession() as client:
        response = await client.post(site.make_url("/studio/login"), data=form)
        assert (response.status, response.cookies) == (403, {})
        assert message in await response.text()


async def test_a_login_is_good_only_where_the_token_is_the_same(site, services):
    async with (
        TestServer(make_app(CallManager(services, Limits()), AccessControl(), [], STUDIO)) as twin,
        TestServer(
            make_app(
                CallManager(services, Limits()), AccessControl(), [], [partial(add_studio, token=TOKEN + "2")]
            )
        ) as other,
        studio_client(site.make_url("")) as client,
    ):
        assert (await client.get(twin.make_url("/studio/wizard"))).url.path == "/studio/wizard"
        assert (await client.get(other.make_url("/studio/wizard"))).url.path == "/studio/login"


@pytest.fixture
async def twin(services):
    async with TestServer(make_app(CallManager(services, Limits()), AccessControl(), [], STUDIO)) as server:
        yield server


def cookie_of(client):
    return {"Cookie": "; ".join(f"{one.key}={one.value}" for one in client.cookie_jar)}


async def test_logging_out_ends_that_cookie_on_every_server_and_no_other_login(site, twin):
    async with (
        studio_client(site.make_url("")) as client,
        studio_client(site.make_url("")) as elsewhere,
        aiohttp.ClientSession(headers=cookie_of(client) | dict(client.headers)) as copy,
    ):
        assert (await copy.get(twin.make_url("/studio/calls"))).url.path == "/studio/calls"
        await client.post("/studio/logout")
        for server in (site, twin):
            assert (await copy.get(server.make_url("/studio/calls"))).url.path == "/studio/login"
            assert (await copy.post(server.make_url("/studio/label/next"), json={})).status == 403
        assert (await elsewhere.get("/studio/calls")).url.path == "/studio/calls"


async def test_while_the_store_is_away_only_a_login_known_to_be_good_works(site, twin, monkeypatch):
    def away(*_):
        raise StoreUnavailable("cannot read the store")

    async with studio_client(site.make_url("")) as client:
        monkeypatch.setattr(login_cookies, "has_ended", away)
        monkeypatch.setattr(login_cookies, "end_login", away)
        assert (await client.get("/studio/wizard/calls")).status == 200
        assert (await client.get(twin.make_url("/studio/wizard/calls"))).status == 503
        assert "You are still logged in" in await (await client.post("/studio/logout")).text()


def hidden_fields(html):
    found = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', html.partition("<main>")[2])
    return [(name, unescape(value)) for name, value in found]


async def test_a_login_goes_on_to_the_page_that_was_asked_for(site):
    asked = site.make_url("/studio/calls").with_query(words="a&b é..")
    async with aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True)) as client:
        response = await client.get(asked)
        for token in ("wrong", TOKEN):
            form = [*hidden_fields(await response.text()), ("name", "first"), ("token", token)]
            response = await client.post(site.make_url("/studio/login"), data=form)
        assert response.url == asked


@pytest.mark.parametrize(
    "address",
    [
        "//other.example",
        "https://other.example/studio/",
        "/studio/%2e%2e//a",
        "/studio/\\a",
        "/studio/\r\nA: b",
    ],
)
async def test_a_login_goes_on_to_no_address_outside_the_studio(site, address):
    async with aiohttp.ClientSession() as client:
        form = {"name": "first", "token": TOKEN, "next": address}
        response = await client.post(site.make_url("/studio/login"), data=form, allow_redirects=False)
    assert response.headers["Location"] == "/studio/"


@pytest.mark.parametrize("logged_in_since", [False, True])
async def test_a_form_of_an_earlier_login_is_kept_and_offered_again(site, logged_in_since):
    entered = [("title", 'Say "<b>" & é\r\nagain'), ("name", "one"), ("name", "")]
    async with studio_client(site.make_url("")) as client:
        secret = client.headers.pop("X-CSRF-Token")
        if not logged_in_since:
            client.cookie_jar.clear()
        response = await client.post("/studio/studies/new?a=1", data=[("csrf", "earlier"), *entered])
        assert response.status == 403
        if not logged_in_since:
            form = [*hidden_fields(await response.text()), ("name", "first"), ("token", TOKEN)]
            response = await client.post("/studio/login", data=form)
            secret = (await (await client.get("/studio/me")).json())["csrf"]
        html = await response.text()
    assert hidden_fields(html) == [("csrf", secret), *entered]
    assert 'action="/studio/studies/new?a=1"' in html
