from click.testing import CliRunner
from support.needs import lacking

from tools import browser_types


def untyped(schema, place):
    """The places in a JSON schema where an object may hold anything."""
    if isinstance(schema, list):
        schema = dict(enumerate(schema))
    if not isinstance(schema, dict):
        return
    if schema.get("additionalProperties") is True and "properties" not in schema:
        yield place
    for key, part in schema.items():
        yield from untyped(part, f"{place} {key}")


def test_every_request_response_and_socket_message_has_a_model():
    # A proof to verify may be malformed in any way: saying how is that route's job.
    proof = " paths /dice/verify post requestBody content application/json schema"
    assert list(untyped(browser_types.api_description(), "")) == [proof]


def test_the_check_fails_until_the_types_are_generated_again(tmp_path, monkeypatch):
    if not browser_types.NODE_PROGRAMS.exists():
        lacking("openapi-typescript (npm ci)")
    output = tmp_path / "schema.d.ts"
    output.write_text("export {};\n")
    monkeypatch.setattr(browser_types, "OUTPUT", output)

    def run(*flags):
        return CliRunner().invoke(browser_types.main, flags)

    assert (run("--check").exit_code, output.read_text()) == (1, "export {};\n")
    assert (run().exit_code, run("--check").exit_code) == (0, 0)
    assert "export type ServerMessage" in output.read_text(encoding="utf-8")
