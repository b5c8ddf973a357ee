"""The ladder of each game, and the page of each player."""

from collections import Counter
from typing import Literal

import sqlalchemy as sa

from nardi.club import players, results
from nardi.club.players import Player
from nardi.club.results import RatingsCache
from nardi.game.rules.files import built_in
from nardi.tournaments.ratings import Rating
from nardi.web.club.words import shown_name
from nardi.web.schemas.club import (
    LadderView,
    Named,
    OpponentView,
    PlayerPageView,
    RatedMatchView,
    RatingView,
)
from nardi.web.schemas.moments import game_name

_RUNGS = 1000
_HISTORY = 500


def ladder_view(
    connection: sa.Connection,
    cache: RatingsCache,
    variant: str | None,
    owner: str | None,
    language: str,
) -> LadderView:
    """Without a `variant`, that of the most played game."""
    games = results.rated_games(connection)
    variant = built_in(variant or next(iter(games), "backgammon")).id
    ratings = cache.get(connection, variant).players
    best = sorted(ratings, key=lambda each: (-ratings[each].value, each))[:_RUNGS]
    found = players.by_id(connection, best)
    shown = [(found[each], name) for each in best if (name := found[each].name)]
    me = players.of_owner(connection, owner) if owner else None
    return {
        "variant": variant,
        "games": [named_game(each, language) for each in dict.fromkeys([*games, variant])],
        "players": [
            {
                "place": place,
                "player": player.id,
                "name": name,
                "guest": not player.owner,
                **_rating_view(ratings[player.id]),
            }
            for place, (player, name) in enumerate(shown, 1)
        ],
        "me": me.id if me else None,
    }


def player_view(
    connection: sa.Connection, cache: RatingsCache, player_id: str, owner: str | None, language: str
) -> PlayerPageView:
    player = players.find(connection, player_id)
    rows = results.history(connection, player_id)
    ratings = {each: cache.get(connection, each) for each in dict.fromkeys(r.variant for r in rows)}
    others = players.by_id(connection, {each for row in rows for each in (row.first, row.second)})
    history: list[RatedMatchView] = []
    scores: dict[str, Counter[str]] = {}
    for row in reversed(rows):
        if (row.id, player_id) not in ratings[row.variant].changes:
            continue  # corrected between the two readings
        side = int(row.second == player_id)
        opponent, result = others[(row.second, row.first)[side]], _result(row.winner, side)
        rating, change = ratings[row.variant].changes[row.id, player_id]
        scores.setdefault(opponent.id, Counter())[result] += 1
        tournament: Named = {"id": row.tournament_id, "name": row.tournament}
        history.append(
            {
                "at": row.at,
                "game": named_game(row.variant, language),
                "length": row.length,
                "opponent": _opponent(opponent, language),
                "result": result,
                "rating": round(rating, 2),
                "change": round(change, 2),
                "tournament": tournament if row.tournament_id else None,
                "table": row.table_id,
            }
        )
    return {
        "id": player.id,
        "name": shown_name(player, language),
        "guest": not player.owner,
        "me": owner is not None and player.owner == owner,
        "ratings": [
            {"game": named_game(variant, language), **_rating_view(each.players[player_id])}
            for variant, each in ratings.items()
            if player_id in each.players
        ],
        "head_to_head": [
            {
                **_opponent(others[opponent], language),
                "wins": score["won"],
                "draws": score["drawn"],
                "losses": score["lost"],
            }
            for opponent, score in sorted(scores.items(), key=lambda each: -each[1].total())
        ],
        "history": history[:_HISTORY],
    }


def named_game(variant: str, language: str) -> Named:
    return {"id": variant, "name": game_name(built_in(variant).name, language)}


def _result(winner: int | None, side: int) -> Literal["won", "drawn", "lost"]:
    return "drawn" if winner is None else "won" if winner == side else "lost"


def _opponent(player: Player, language: str) -> OpponentView:
    return {"player": player.id if player.name else None, "name": shown_name(player, language)}


def _rating_view(rating: Rating) -> RatingView:
    return {
        "rating": round(rating.value, 2),
        "experience": rating.experience,
        "wins": rating.wins,
        "draws": rating.draws,
        "losses": rating.losses,
    }
