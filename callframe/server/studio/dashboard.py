"""The studio's dashboard pages."""

from aiohttp import web

from callframe.server.studio.shell import render

routes = web.RouteTableDef()


@routes.get("/")
async def dashboard(request: web.Request) -> web.Response:
    return await render(request, "base.html")


def install(studio: web.Application) -> None:
    studio.add_routes(routes)
