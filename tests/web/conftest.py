import contextlib

import pytest
from starlette.testclient import TestClient
from support.serving import postgres_database
from support.visitors import Visitor

from nardi.storage import schema
from nardi.web.app import create_app
from nardi.web.config import Config


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.needs("postgres"))])
def database(request, tmp_path):
    """An empty database of each kind."""
    if request.param == "sqlite":
        yield str(tmp_path / "nardi.sqlite")
    else:
        with postgres_database() as url:
            yield url


@contextlib.contextmanager
def _serve(database, **settings):
    config = Config(database=str(database), **{"requests_per_second": 10_000, **settings})
    with TestClient(create_app(config), base_url="http://127.0.0.1") as client:
        yield client


@pytest.fixture(scope="session")
def serve():
    """`with serve(database) as client` runs the application inside this process."""
    return _serve


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with _serve(tmp_path_factory.mktemp("server") / "nardi.sqlite") as client:
        yield client


@pytest.fixture
def anna(client):
    return Visitor(client)


@pytest.fixture
def boris(client):
    return Visitor(client)


@pytest.fixture
def wall(monkeypatch):
    """A wall clock that the test moves by hand."""

    class Wall:
        now = 1_800_000_000_000

        def run(self, client, seconds):
            """Let time pass with the server up."""
            for _ in range(seconds):
                self.now += 1000
                client.portal.call(client.app.state.services.hub.uptime.beat)

    wall = Wall()
    monkeypatch.setattr(schema, "wall_time", lambda: wall.now)
    return wall
