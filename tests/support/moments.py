"""Short ways to set up a position, play on from it and look at the outcome."""

import random

from nardi import Decision, Game, Moment, Pass, Roll, load_rules


def at(variant, position, dice=None, **context):
    """A moment of a game; options such as `first_turn` may stand among the context."""
    known = load_rules().to_dict().keys() - {"cube", "crawford"}
    options = {key: context.pop(key) for key in list(context) if key in known}
    return Moment.from_position(load_rules(variant, **options), position, dice, **context)


def plays(moment):
    return {str(play) for play in moment.legal_plays}


def then(moment, *actions):
    """The moment after some actions: plays in notation, rolls as pairs, or anything else."""
    game = Game(moment)
    for action in actions:
        game.apply(Roll(action) if isinstance(action, tuple) else action)
    return game.moment


def due(moment):
    """Such as "1 play 66 handed_over": the player, the decision, its dice and their source."""
    now = moment.due
    words = [now.player, now.kind, "".join(map(str, now.dice)), now.why.replace("own_roll", "")]
    return " ".join(str(word) for word in words if word != "")


def random_game(variant, seed):
    """A whole game of random actions, in which doubles are rare and always taken."""
    game, chooser = Game(variant, seed), random.Random(seed)
    while not game.is_over:
        actions = [action for action in game.legal_actions if action != Pass()]
        wants_to_roll = game.due.kind is Decision.ROLL and chooser.random() < 0.95
        game.apply(Roll() if wants_to_roll else chooser.choice(actions))
    return game
