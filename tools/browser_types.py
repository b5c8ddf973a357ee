"""Generate the pages' types from the server's models: `python -m tools.browser_types`."""

import json
import shutil
import subprocess
from pathlib import Path
from typing import Any

import click
from fastapi import FastAPI
from pydantic import TypeAdapter

from nardi.web.app import STATIC, api_router
from nardi.web.schemas.tables import ServerMessage
from nardi.web.tables.commands import ClientMessage

OUTPUT = STATIC / "app" / "schema.d.ts"

NODE_PROGRAMS = Path(__file__).parents[1] / "node_modules" / ".bin"
_SOCKET: dict[str, Any] = {"ServerMessage": ServerMessage, "ClientMessage": ClientMessage}
_FLAGS = ["--root-types", "--root-types-no-schema-prefix", "--default-non-nullable=false"]


def api_description() -> dict[str, Any]:
    """The OpenAPI description with paths relative to /api, and with the socket's messages."""
    app = FastAPI()
    app.include_router(api_router())
    description = app.openapi()
    paths = description["paths"].items()
    description["paths"] = {path.removeprefix("/api"): methods for path, methods in paths}
    schemas = description["components"]["schemas"]
    for name, union in _SOCKET.items():
        schema = TypeAdapter(union).json_schema(ref_template="#/components/schemas/{model}")
        schemas = schema.pop("$defs") | schemas | {name: schema}
    description["components"]["schemas"] = dict(sorted(schemas.items()))
    return description


def typescript() -> str:
    program = shutil.which("openapi-typescript", path=NODE_PROGRAMS)
    if program is None:
        raise click.ClickException("openapi-typescript is missing: run `npm ci`")
    description = json.dumps(api_description())
    return subprocess.check_output([program, *_FLAGS], input=description, encoding="utf-8")


@click.command()
@click.option("--check", is_flag=True, help="Write nothing, and fail if the types are stale.")
def main(check: bool) -> None:
    """Write the types of every request, response and socket message for the pages."""
    fresh = typescript()
    if not check:
        OUTPUT.write_text(fresh, encoding="utf-8", newline="\n")
    elif fresh != OUTPUT.read_text(encoding="utf-8"):
        raise click.ClickException(f"{OUTPUT.name} is stale: run `make types`")


if __name__ == "__main__":
    main()
