"""The ASGI application: its endpoints, its pages, and how it answers errors."""

import mimetypes
from importlib.metadata import version
from pathlib import Path

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from sqlalchemy.exc import OperationalError
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware

from nardi.errors import NardiError
from nardi.web import reference
from nardi.web.config import Config
from nardi.web.http.errors import ErrorView, database_failed, malformed
from nardi.web.http.guard import Guard, error_response
from nardi.web.routes import (
    club,
    general,
    house_rules,
    library,
    match_downloads,
    pasted,
    positions,
    practice,
    problems,
    profile,
    rollouts,
    socket,
    study,
    tables,
    tournaments,
)
from nardi.web.services import Services

STATIC = Path(__file__).parent / "static"

# Windows takes these from its registry, where a wrong entry stops browsers loading any script.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")


def api_router() -> APIRouter:
    """Every route under /api."""
    refused = {"model": ErrorView, "description": "Refused, with the cause."}
    router = APIRouter(prefix="/api", responses={"4XX": refused})
    for module in (
        general,
        house_rules,
        positions,
        study,
        rollouts,
        match_downloads,
        pasted,
        tables,
        profile,
        tournaments,
        club,
        socket,
        library,
        practice,
        problems,
    ):
        router.include_router(module.router)
    return router


def create_app(config: Config) -> FastAPI:
    """Build the application. The database is opened now, so that a bad one is reported early."""
    services = Services(config)
    app = FastAPI(
        title="Nardi",
        summary="Legal plays, hints, analysis and live tables for backgammon and long nardi.",
        version=version("nardi"),
        lifespan=services.running,
        docs_url=None,
        redoc_url=None,
    )
    app.state.services = services
    app.include_router(api_router())
    app.include_router(reference.router)
    app.add_api_route("/", _front_page, methods=["GET", "HEAD"], include_in_schema=False)
    app.mount("/static", StaticFiles(directory=STATIC))
    for kind in (NardiError, RequestValidationError, HTTPException, OperationalError):
        app.add_exception_handler(kind, _refuse)
    app.add_middleware(GZipMiddleware, minimum_size=2000, compresslevel=1)
    app.add_middleware(Guard, config=config)
    return app


async def _front_page() -> FileResponse:
    return FileResponse(STATIC / "index.html")


async def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        code = "not_found" if error.status_code == 404 else "invalid"
        return JSONResponse({"error": error.detail, "code": code}, error.status_code, error.headers)
    if isinstance(error, RequestValidationError):
        return error_response(malformed(error), request)
    return error_response(
        error if isinstance(error, NardiError) else database_failed(error), request
    )
