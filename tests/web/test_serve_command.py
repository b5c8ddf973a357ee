"""What `nardi serve` says when it cannot start."""

import socket

import pytest

from nardi.cli.main import run


def failure(capsys, *options):
    assert run(["serve", *map(str, options)]) == 2
    printed = capsys.readouterr()
    assert printed.out == "" and printed.err.count("\n") == 1
    return printed.err


def test_a_port_that_is_taken_is_named(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port}" in failure(capsys, "--port", port)


def test_a_file_that_is_no_database_is_left_as_it_was(tmp_path, capsys):
    notes = tmp_path / "notes.txt"
    notes.write_text("not a database\n" * 100)
    assert "notes.txt" in failure(capsys, "--port", 0, "--database", notes)
    assert notes.read_text() == "not a database\n" * 100


@pytest.mark.parametrize("url", ["mysql://127.0.0.1/x", "sqlite://", "://"])
def test_a_database_of_another_kind_is_refused(capsys, url):
    assert "--database takes" in failure(capsys, "--port", 0, "--database", url)


@pytest.mark.needs("psycopg")
def test_a_database_that_is_away_is_reported_without_its_password(capsys):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        url = f"postgresql://club:sesame@127.0.0.1:{not_listening.getsockname()[1]}/nardi"
        said = failure(capsys, "--port", 0, "--database", url)
    assert "cannot open" in said and "sesame" not in said
