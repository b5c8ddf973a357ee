"""/docs: the OpenAPI description as a page. FastAPI's own would load scripts from other sites."""

from functools import cache
from pathlib import Path

import jinja2
from fastapi import APIRouter, Request
from fastapi.responses import FileResponse, HTMLResponse

router = APIRouter(include_in_schema=False)

_FOLDER = Path(__file__).parent


@router.get("/docs")
def reference_page(request: Request) -> HTMLResponse:
    return HTMLResponse(_template().render(api=request.app.openapi()))


@router.get("/docs/style.css")
def reference_style() -> FileResponse:
    return FileResponse(_FOLDER / "style.css")


@cache
def _template() -> jinja2.Template:
    loader = jinja2.FileSystemLoader(_FOLDER)
    return jinja2.Environment(loader=loader, autoescape=True).get_template("page.html")
