"""The luck that analysis gives the rolls of 1,000 games, which should be zero on average."""

from benchmarks.common import Estimate, parser, table
from nardi.analysis.review.reviewer import Reviewer
from nardi.engine.engine import Engine
from nardi.game.game import Game
from nardi.game.state.actions import Roll


def main():
    games = 20 if parser(__doc__).parse_args().quick else 1000
    rows = []
    for variant in ("backgammon", "long"):
        engine = Engine(variant, "expert")
        reviewer = Reviewer(engine.rules, "expert", None, recheck=False)
        played = [play(engine, reviewer, seed) for seed in range(games)]
        figures = (f"{Estimate.of(column):+.3f}" for column in zip(*played, strict=True))
        rows.append((variant, games, *figures))
    print(table(("game", "games", "luck a game", "result", "result without luck"), rows))


def play(engine, reviewer, seed):
    """All the normalised luck, and player 0's points with and without luck."""
    game = Game(engine.rules, seed)
    while not game.is_over:
        game.apply(engine.choose(game))
    rolls = (reviewer.luck(*step) for step in game.history() if isinstance(step[1], Roll))
    total, luck = 0.0, [0.0, 0.0]
    for roll in filter(None, rolls):
        luck[roll.player] += roll.worth
        total += roll.equity
    return total, game.result.net(0), game.result.net(0) - luck[0] + luck[1]


if __name__ == "__main__":
    main()
