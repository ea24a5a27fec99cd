"""The studio's wizard pages."""

from aiohttp import web

from callframe.server.studio.shell import render

routes = web.RouteTableDef()


@routes.get("/wizard")
async def console(request: web.Request) -> web.Response:
    return await render(request, "wizard.html")


def install(studio: web.Application) -> None:
    studio.add_routes(routes)
