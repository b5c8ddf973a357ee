"""The HTTP API: what each route takes, by its description, and what it gives, by asking it.

Schemas are followed by their shape, so a model may be renamed or split.
"""

import io
import json
import re
import zipfile
from collections import defaultdict

import pytest
from support.visitors import Visitor, friends, play

from release.records import DATA, released, shape_changes
from release.server import analysed, serve, upload

MATADOR = "N1_matador_1N6A4o12_w1_name-matador_1_0-0-0_24aa"
LAST_ROLL = "2 / 6:4"
OPENING = {"position": "start", "dice": "3-1"}
RACE = {"position": "6 5 / 6 5"}
GAME = [{"type": "roll", "dice": [3, 1]}, {"type": "play", "text": "8/5 6/5"}]

LOWER_LIMITS = ("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties")
UPPER_LIMITS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties")


def operations(api):
    """By method and path. Clients never see the names in a path, so those are left out."""
    return {
        f"{method.upper()} {re.sub(r'{[^}]*}', '{}', path)}": operation
        for path, methods in api["paths"].items()
        for method, operation in methods.items()
    }


def alternatives(schema, api):
    if "$ref" in schema:
        return alternatives(api["components"]["schemas"][schema["$ref"].rpartition("/")[2]], api)
    parts = schema.get("anyOf") or schema.get("oneOf") or schema.get("allOf")
    return [each for part in parts for each in alternatives(part, api)] if parts else [schema]


def words_of(schema):
    return schema.get("enum", [schema["const"]] if "const" in schema else [])


def fields(schema, api, path, required):
    """Each field's facts by its path. Tagged objects read like `body.action(roll).dice`."""
    options = alternatives(schema, api)
    facts = {"types": sorted({option.get("type", "any") for option in options})}
    if required:
        facts["required"] = True
    if schema.get("default") is not None:
        facts["default"] = schema["default"]
    if words := [word for option in options for word in words_of(option)]:
        facts["words"] = words
    for limits, loosest in (LOWER_LIMITS, min), (UPPER_LIMITS, max):
        for limit in limits:
            if values := [option[limit] for option in options if limit in option]:
                facts[limit] = loosest(values)
    found = {path: facts}
    for option in options:
        properties = dict(option.get("properties", {}))
        tag = next((key for key in ("type", "do") if words_of(properties.get(key, {}))), None)
        places = [f"{path}({word})" for word in words_of(properties.pop(tag))] if tag else [path]
        for place in places:
            found.setdefault(place, {"types": ["object"]})
            for key, inner in properties.items():
                found |= fields(inner, api, f"{place}.{key}", key in option.get("required", ()))
        if isinstance(option.get("items"), dict):
            found |= fields(option["items"], api, f"{path}[]", False)
        for number, inner in enumerate(option.get("prefixItems", ())):
            found |= fields(inner, api, f"{path}[{number}]", False)
    return found


def inputs(operation, api):
    found = {}
    for each in operation.get("parameters", ()):
        if each["in"] != "path":
            found |= fields(each["schema"], api, f"{each['in']} {each['name']}", each["required"])
    body = operation.get("requestBody", {})
    for media_type, content in body.get("content", {}).items():
        name = "body" if media_type == "application/json" else media_type
        found |= fields(content["schema"], api, name, body.get("required"))
    return found


def field_changes(then, now):
    """Each way in which a value that the release took would be refused or mean another thing."""
    types = {*now["types"], *(["integer"] if "number" in now["types"] else [])}
    if "any" not in types and not set(then["types"]) <= types:
        yield f"took {then['types']}, and takes {now['types']}"
    if now.get("required") and not then.get("required"):
        yield "is newly required"
    if "default" in then and now.get("default") != then["default"]:
        yield f"had the default {then['default']!r}, and has {now.get('default')!r}"
    if "words" in now and (lost := [w for w in then.get("words", ()) if w not in now["words"]]):
        yield f"no longer takes {lost}"
    for limits, sign in (LOWER_LIMITS, 1), (UPPER_LIMITS, -1):
        for limit in limits:
            if limit in then and limit in now and sign * (now[limit] - then[limit]) > 0:
                yield f"had the {limit} {then[limit]}, and has {now[limit]}"


def request_changes(then, now):
    changes = [f"{path} is gone" for path in then if path not in now]
    for path, facts in now.items():
        parent = path.rpartition(".")[0]
        # An object that was described without fields may gain a model of those it always needed.
        was_described = parent in then and (parent.endswith(")") or has_fields(then, parent))
        if path in then:
            changes += [f"{path} {change}" for change in field_changes(then[path], facts)]
        elif facts.get("required") and (not parent or was_described):
            changes.append(f"{path} is new and required")
    return changes


def has_fields(paths, parent):
    return any(path.startswith(f"{parent}.") for path in paths)


def ask_in_general(anna):
    for path in ("/server", "/variants", "/catalogue?lang=ru"):
        anna.request("GET", path)
    anna.post("/rules", variant="long", options={"block_check": "step"})
    anna.post("/dice/test", throws=[1, 2, 3, 4, 5, 6] * 20)
    anna.post("/dice/test", text="face,count\n1,17\n2,17\n3,17\n4,17\n5,16\n6,16\n")
    anna.post("/dice/test", text="Anna: 6-5 3-1 4-4\nBoris: 2-1 5-2 6-3\n" * 20)


def ask_about_positions(anna):
    anna.post("/position", **OPENING, owner="mover", options={"jacoby": True})
    anna.post("/position", variant="gul-bara", position="6:9 / 6:9", dice="2-2")
    anna.post("/position", position=MATADOR)
    last_play = {"type": "play", "text": "2/off"}
    over = anna.post("/position/apply", position=LAST_ROLL, dice="6-5", action=last_play)
    anna.post("/position", position=over["moment"]["id"])
    anna.post("/position/apply", **OPENING, action=GAME[1])
    anna.post("/position/apply", **RACE, action={"type": "double"})
    anna.post("/position/apply", **RACE, action={"type": "roll", "dice": [2, 1]})
    anna.post("/position/apply", **RACE, action={"type": "forfeit", "player": 0})
    anna.post("/position/why", **OPENING, source=13, target=12)
    anna.post("/moves", **OPENING)
    anna.post("/hint", **OPENING, level="expert")
    anna.post("/hint", **OPENING, level="expert", action={"type": "play", "text": "24/23 6/3"})
    anna.post("/hint", **RACE, level="expert", options={"beavers": True})
    anna.post("/hint", **RACE, level="expert", action={"type": "roll"})
    anna.post("/hint", position=MATADOR, level="expert")
    anna.post("/hint", position=MATADOR, level="expert", action={"type": "name_double", "die": 1})
    anna.post("/rollout", **RACE, games=2, seed=1)
    anna.post("/rollout", **RACE, dice="2-1", games=2, seed=1)
    anna.post("/record", actions=GAME, at=1)
    anna.post("/record", actions=[*GAME, {"type": "take"}])
    anna.post("/record", actions=[*GAME, {"type": "resign", "player": 0}, {"type": "accept"}])


def ask_at_tables(anna, boris):
    match_point = anna.post("/position", position=LAST_ROLL, match_length=1)["id"]
    friends(anna, boris, position=match_point, clock={"seconds": 600, "delay": 10})
    anna.get("/tables")
    anna.post("/dice/verify", **play(anna, boris)["proof"])
    for visitor in (anna, boris):
        visitor.do("rematch")
    anna.look()
    anna.post(f"/tables/{anna.table_id}/review")
    anna.request("GET", f"/tables/{anna.table_id}/record")
    anna.open(opponent="engine", level="expert", dice="typed")
    anna.act("roll", dice=[3, 1])
    anna.look()
    anna.post(f"/tables/{anna.table_id}/hint", level="expert")
    anna.post(f"/tables/{anna.table_id}/hint", level="expert", action=GAME[1])


def ask_in_the_library(anna):
    match_id = upload(anna, (DATA / "match.nardi").read_text("utf-8"))["id"]
    path = f"/library/matches/{match_id}"
    for decision in analysed(anna, match_id)["analysis"]["decisions"]:
        anna.get(f"{path}/decisions/{decision['n']}")
    anna.request("PUT", "/library/aliases", json={"aliases": ["Anna"]})
    anna.get("/library")
    for card in anna.get("/library/practice", all=True)["cards"]:
        if card["moment"]["due"]["dice"] == [3, 1]:
            anna.post(f"/library/practice/{card['id']}", action=GAME[1])
    anna.get(f"{path}/record")
    anna.post(f"{path}/review", level="expert")
    for kind in ("nardi", "json", "mat", "txt", "sgf", "html"):
        anna.request("GET", f"{path}/file", params={"format": kind})
    anna.request("GET", "/library/export")
    anna.post("/library/matches", actions=GAME, level="expert")
    anna.request("DELETE", path)


def conversation(client):
    """Every route's real answers. A file is described by its media type and its extension."""
    routes = list(operations(client.get("/openapi.json").json()))
    answers = defaultdict(list)

    def note(response):
        response.read()
        asked = f"{response.request.method} {response.request.url.path}"
        route = next(r for r in routes if re.fullmatch(r.replace("{}", "[^/]+"), asked))
        assert response.status_code == 200, (asked, response.text)
        media_type = response.headers["content-type"].partition(";")[0]
        if media_type == "application/json":
            answers[route].append(response.json())
            return
        extension = response.headers["content-disposition"].rpartition(".")[2].strip('"')
        answers[route].append({f"{extension} as {media_type}": True})
        if media_type == "application/zip":
            index = zipfile.ZipFile(io.BytesIO(response.content)).read("library.json")
            answers[route].append({"library": json.loads(index)})

    client.event_hooks = {"response": [note]}
    try:
        ask_in_general(Visitor(client))
        ask_about_positions(Visitor(client))
        ask_in_the_library(Visitor(client))
        ask_at_tables(Visitor(client), Visitor(client))
    finally:
        client.event_hooks = {}
    return answers


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with serve(tmp_path_factory.mktemp("http") / "nardi.sqlite") as client:
        yield client


@pytest.fixture(scope="module")
def api(client):
    return client.get("/openapi.json").json()


@pytest.fixture(scope="module")
def answers(client):
    return conversation(client)


@pytest.mark.parametrize("route", released("http-requests"))
def test_a_route_takes_the_requests_that_it_took(route, api):
    assert route in operations(api)
    now = inputs(operations(api)[route], api)
    assert request_changes(released("http-requests")[route], now) == []


@pytest.mark.parametrize("route", released("http-responses"))
def test_a_route_answers_with_the_fields_and_types_that_it_had(route, answers):
    assert shape_changes(released("http-responses")[route], answers[route]) == []


@pytest.mark.parametrize("path", ["/", "/docs", "/openapi.json"])
def test_the_pages_outside_the_api_keep_their_addresses(path, client):
    assert client.get(path).status_code == 200


def test_refusals_keep_their_statuses_and_codes(client):
    anna = Visitor(client)
    table = anna.open(opponent="local", dice="typed")
    refused = [
        (anna.request("POST", "/moves", json={"position": "nonsense"}), 400, "invalid"),
        (anna.request("POST", "/moves", json={"misspelt": 1}), 400, "invalid"),
        (client.get("/api/library"), 401, "unauthorised"),
        (anna.request("GET", f"/tables/{table['id']}/record"), 403, "forbidden"),
        (anna.request("GET", "/library/matches/0"), 404, "not_found"),
        (anna.attempt("act", ply=9, action={"type": "roll"}), 409, "stale"),
    ]
    for response, status, code in refused:
        assert (response.status_code, response.json()["code"]) == (status, code)
        assert isinstance(response.json()["error"], str)
