"""The studio's login, and its defence against other sites' pages."""

import aiohttp
import pytest
from aiohttp.test_utils import TestServer

from callframe.server.access import Gate
from callframe.server.app import make_app
from callframe.server.limits import Limits
from callframe.server.switchboard import Switchboard
from tests.server.browsers import TOKEN, studio_client


@pytest.fixture
async def site(services):
    async with TestServer(make_app(Switchboard(services, Limits()), Gate(), [], TOKEN)) as server:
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
                assert response.status == 403 or response.headers["Location"] == "/studio/login", path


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
        TestServer(make_app(Switchboard(services, Limits()), Gate(), [], TOKEN)) as twin,
        TestServer(make_app(Switchboard(services, Limits()), Gate(), [], TOKEN + "2")) as other,
        studio_client(site.make_url("")) as client,
    ):
        assert (await client.get(twin.make_url("/studio/wizard"))).url.path == "/studio/wizard"
        assert (await client.get(other.make_url("/studio/wizard"))).url.path == "/studio/login"
