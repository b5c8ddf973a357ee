from nardi.game.rules.options import CHOICES


def check(client, variant, language="en", **options):
    request = {"variant": variant, "options": options}
    return client.post(f"/api/rules/check?lang={language}", json=request)


def test_every_option_is_named_with_all_its_values(client):
    options = client.get("/api/rules/options").json()["options"]
    named = {option["key"]: tuple(each["value"] for each in option["values"]) for option in options}
    assert named == CHOICES


def test_a_conflict_is_told_in_words_and_the_first_fix_keeps_the_latest_choice(client):
    reply = check(client, "long", beavers=True, block_check="step").json()
    assert reply["playable"] == {"block_check": "step"}
    assert reply["conflict"]["text"] == "“Beavers: Yes” cannot be combined with “Cube: No cube”."
    assert reply["conflict"]["fixes"] == [
        {"label": "Change to “Cube: 2, 4, 8”", "changes": {"cube": "geometric"}},
        {"label": "Change to “Beavers: No”", "changes": {"beavers": False}},
    ]


def test_a_conflict_is_told_with_the_translated_names_of_the_dialog(client):
    options = client.get("/api/rules/options?lang=ru").json()["options"]
    name = next(option["name"] for option in options if option["key"] == "jacoby")
    assert not name.isascii()
    assert name in check(client, "long", "ru", jacoby=True).json()["conflict"]["text"]


def test_a_starting_position_can_conflict_with_the_direction(client):
    options = {"start": "24:10 1:5", "name": "Ours"}
    assert check(client, "long", **options).json() == {"conflict": None, "playable": options}
    conflict = check(client, "long", **options, direction="opposite").json()["conflict"]
    assert conflict["text"].endswith("with “Starting position”.")
    assert [fix["changes"] for fix in conflict["fixes"]] == [{"direction": "same"}]


def test_an_unknown_option_or_value_is_refused(client):
    assert check(client, "long", cubes="none").status_code == 400
    assert check(client, "long", cube="round").status_code == 400
