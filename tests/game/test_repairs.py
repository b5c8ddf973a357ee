import random

import pytest

from nardi.errors import RulesError
from nardi.game.rules.files import built_in, variant_ids
from nardi.game.rules.options import CHOICES, conflicts
from nardi.game.rules.repairs import playable_part, repair


def test_a_repair_follows_a_chain_of_requirements_and_spares_other_choices():
    changes = {"jacoby": True, "direction": "same"}
    fix = repair(built_in("backgammon"), changes, keep="direction")
    assert fix == {"hitting": False, "scoring": "classic"}


def test_a_change_that_needs_a_later_one_is_kept_and_of_two_rivals_the_earlier():
    changes = {"giveaway": True, "handover": "all", "last_roll": True, "scoring": "flat"}
    kept = playable_part(built_in("long").replace(last_roll=False), changes)
    assert kept == {"giveaway": True, "handover": "all", "scoring": "flat"}


@pytest.mark.parametrize("variant", variant_ids())
def test_any_changes_conflict_just_when_the_rules_refuse_them_and_can_be_repaired(variant):
    base, chance = built_in(variant), random.Random(variant)
    for _ in range(30):
        keys = chance.sample(list(CHOICES), chance.randint(1, len(CHOICES)))
        changes = {key: chance.choice(CHOICES[key]) for key in keys}
        base.replace(**playable_part(base, changes))
        if not (found := conflicts(base, changes)):
            base.replace(**changes)
            continue
        with pytest.raises(RulesError):
            base.replace(**changes)
        fixes = {key: fix for key in found[0] if (fix := repair(base, changes, keep=key))}
        assert fixes
        for key, fix in fixes.items():
            assert key not in fix
            base.replace(**changes | fix)
