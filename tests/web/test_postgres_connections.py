"""Connecting to PostgreSQL with whatever a URL may hold, without ever showing the password."""

import asyncio
import contextlib
import queue
import socket

import pytest
import sqlalchemy as sa
from support.serving import postgres_database

from nardi.errors import NardiError
from nardi.storage.database import Database
from nardi.storage.relay import Relay


@pytest.mark.needs("postgres")
@pytest.mark.parametrize(
    "query", [{"password": "two words"}, {"options": "-c statement_timeout=60000"}, {}]
)
def test_the_listener_connects_wherever_the_pool_can(query):
    with postgres_database() as plain:
        url = sa.make_url(plain)
        if url.password:
            query.pop("password", None)
        url = url.set(password=url.password or "two words").update_query_dict(query)
        with contextlib.closing(Database(url.render_as_string(False))) as database:
            heard, listener = queue.Queue(), Relay(database)
            listener.listen(heard.put)
            with contextlib.closing(listener):
                assert heard.get(timeout=30) is None
                asyncio.run(Relay(database).send({"table": "one"}))
                assert heard.get(timeout=30)["table"] == "one"


@pytest.mark.parametrize(
    "location",
    [
        "postgresql://anna:top secret@127.0.0.1/nardi?{here}",
        "postgresql://anna:top@secret@127.0.0.1/nardi?{here}",
        "postgresql://anna:top@x/secret@127.0.0.1/nardi?{here}",
        "postgresql://anna:secret/nardi?{here}",
        "host=127.0.0.1 password=secret",
    ],
)
def test_no_error_shows_the_password(location, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with socket.socket() as closed:
        # However the URL is read, the only address that is tried is this port, which refuses.
        closed.bind(("127.0.0.1", 0))
        here = f"hostaddr=127.0.0.1&port={closed.getsockname()[1]}"
        with pytest.raises(NardiError) as refused:
            Database(location.format(here=here))
    assert "secret" not in str(refused.value)
