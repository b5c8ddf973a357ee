"""Hosts, origins, sizes and rates."""

import pytest
from starlette.websockets import WebSocketDisconnect
from support.visitors import Visitor, ok, refusal

from nardi.errors import NardiError
from nardi.web.config import BODY_BYTES, UPLOAD_BYTES, Config

CLUB = "https://club.example"


@pytest.mark.parametrize(
    "host", ["other.example", "127.0.0.1.example", "a@localhost", "localhost/x", "localhost:x", ""]
)
def test_a_foreign_host_gets_400(client, host):
    assert "--public-url" in refusal(client.get("/", headers={"Host": host}), 400)


@pytest.mark.parametrize("host", ["localhost:8000", "127.0.0.1", "[::1]:9", "LOCALHOST"])
def test_this_machines_own_names_are_served(client, host):
    assert ok(client.get("/api/server", headers={"Host": host}))["local_only"]


@pytest.mark.parametrize("origin", ["http://other.example", "http://127.0.0.1:81", "null"])
def test_another_sites_page_can_use_neither_http_nor_a_socket(client, anna, origin):
    assert anna.request("POST", "/tables", json={}, headers={"Origin": origin}).status_code == 403
    address = f"ws://127.0.0.1/api/tables/{anna.open()['id']}/socket"
    with (
        pytest.raises(WebSocketDisconnect),
        client.websocket_connect(address, headers={"Origin": origin}),
    ):
        pass


def test_the_public_url_sets_the_host_the_origin_and_the_invitation(serve, tmp_path):
    with serve(tmp_path / "db", public_url="HTTPS://Club.Example:443/") as client:

        def open_table(origin):
            headers = {"Host": "club.example", "Origin": origin}
            body = {"opponent": "friend"}
            return Visitor(client).request("POST", "/tables", json=body, headers=headers)

        table = ok(open_table(CLUB))
        assert table["invite"].startswith(f"{CLUB}/#/table/") and not table["local_only"]
        assert open_table("http://club.example").status_code == 403
        assert client.get("/", headers={"Host": "other.example"}).status_code == 400


def test_a_server_open_to_the_network_answers_to_addresses_but_not_to_strange_names():
    config = Config(host="0.0.0.0")
    assert config.accepts_host("192.0.2.7:8000") and not config.accepts_host("other.example")
    assert config.site("http", "192.0.2.7:8000") == ("http://192.0.2.7:8000", False)
    assert not Config().accepts_host("192.0.2.7:8000")


@pytest.mark.parametrize("url", ["club.example", "ftp://club.example", f"{CLUB}/nardi", "https://"])
def test_a_public_url_that_cannot_work_is_refused(url):
    with pytest.raises(NardiError, match="--public-url"):
        Config(public_url=url)


def test_pages_may_run_only_their_own_scripts(client):
    assert "default-src 'self'" in client.get("/").headers["Content-Security-Policy"]


def test_a_body_past_the_limit_is_refused_however_it_is_sent(anna):
    in_pieces = (b" " * 1000 for _ in range(BODY_BYTES // 1000 + 1))
    assert "1 MB" in refusal(anna.request("POST", "/moves", content=in_pieces), 413)
    upload = anna.request("POST", "/library/upload", content=b" " * (UPLOAD_BYTES + 1))
    assert "5 MB" in refusal(upload, 413)


def test_too_many_requests_are_refused_but_pages_still_load(serve, tmp_path):
    with serve(tmp_path / "db", requests_per_second=0.3) as client:
        answers = [client.get("/api/server") for _ in range(30)]
        assert answers[0].status_code == 200
        assert next(a for a in answers if a.status_code == 429).headers["Retry-After"]
        assert client.get("/").status_code == 200


@pytest.mark.parametrize(
    "body",
    [
        b"", b"{", b"[]", b"\xff", b"[" * 100_000, b'{"position": 5}', b'{"position": "\\ud800"}',
        b'{"positon": "start"}', b'{"score": [NaN, 0]}', b'{"score": [1e308, 0]}', b'{"cube": 0}',
        b'{"variant": "\\u0000"}', b'{"dice": "77"}', b'{"dice": [1]}', b'{"\\ud800": 1}',
        b'{"options": {"\\ud800": 1}}', b'{"options": {"name": "\\ud800"}}',
        b'{"cube": ' + b"9" * 5000 + b"}",
    ],
    ids=lambda body: repr(body[:30]),
)  # fmt: skip
def test_a_malformed_request_gets_one_line(client, body):
    answer = client.post(
        "/api/position", content=body, headers={"Content-Type": "application/json"}
    )
    assert "\n" not in refusal(answer, 400)


@pytest.mark.parametrize("token", [None, "short", "!" * 40])
def test_a_missing_or_weak_token_is_refused(client, token):
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    assert "token" in refusal(client.get("/api/tables", headers=headers), 401)


@pytest.mark.parametrize("path", ["/tables/{}", "/library/matches/{}", "/library/matches/{}/file"])
@pytest.mark.parametrize("name", ["0123456789abcdef", "%00", "'%20OR%201=1"])
def test_what_does_not_exist_gets_404(anna, path, name):
    assert "no such" in refusal(anna.request("GET", path.format(name)), 404)
