"""The web application inside this process, and requests that several pins make."""

import contextlib

from starlette.testclient import TestClient
from support.visitors import ok, wait_for

from nardi.web.app import create_app
from nardi.web.config import Config


@contextlib.contextmanager
def serve(database, **settings):
    config = Config(database=database and str(database), requests_per_second=10_000, **settings)
    with TestClient(create_app(config), base_url="http://127.0.0.1") as client:
        yield client


def upload(visitor, record):
    params = {"name": "match.nardi", "level": "expert"}
    return ok(visitor.request("POST", "/library/upload", params=params, content=record.encode()))


def analysed(visitor, match_id):
    """The match, once its analysis is done."""

    def look():
        match = visitor.get(f"/library/matches/{match_id}")
        assert match["review"]["status"] != "failed", match["review"]
        return match["review"]["status"] == "done" and match

    return wait_for(look)
