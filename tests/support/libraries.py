"""Matches for a library, and what a page does with them."""

import random
from dataclasses import replace

from nardi.formats.matches import write_match
from nardi.game.match import Match
from nardi.game.state.actions import Double, Pass, Roll
from nardi.library import matches, reviews
from nardi.library.fingerprint import distinct_fingerprint
from nardi.library.matches import PreparedMatch
from nardi.storage.tokens import hash_token

from .visitors import ok, wait_for


def short_match():
    """Анна blunders with an opening 3-1."""
    match = Match("backgammon", 3, ("Анна", "Boris"), metadata={"date": "2024-05-06"})
    for action in (Roll((3, 1)), "6/2", Roll((4, 2)), "8/4 6/4", Roll((6, 5)), "24/13"):
        match.apply(action)
    match.apply(Double())
    match.apply(Pass())
    return match


def random_match(seed, games=1, turns=None):
    """A money session of random plays, cut short after so many games or turns."""
    match, chooser = Match("backgammon", 0, ("Anna", "Boris"), seed=seed), random.Random(seed)
    while turns != 0 and not (len(match.games) == games and match.game.is_over):
        if match.due.kind == "play":
            match.apply(chooser.choice(match.legal_actions))
            turns = turns and turns - 1
        else:
            match.apply(Roll())
    return match


def send_file(visitor, content, name, **params):
    params = {"name": name, "level": "expert", **params}
    return visitor.request("POST", "/library/upload", content=content, params=params)


def upload(visitor, match, extension=".mat", encoding="utf-8", level="expert"):
    content = write_match(match, extension).encode(encoding)
    return ok(send_file(visitor, content, f"evening{extension}", level=level))


def analysed(visitor, match_id):
    def finished():
        match = visitor.get(f"/library/matches/{match_id}")
        return match["review"]["status"] in ("done", "failed") and match

    match = wait_for(finished)
    assert match["review"]["error"] is None
    return match


def name(visitor, *aliases):
    return ok(visitor.request("PUT", "/library/aliases", json={"aliases": aliases}))


def stock(database, visitor, match, analysis, **summary):
    """Put a match and an analysis of it straight into a library. Returns its id.

    `summary` replaces parts of what the list shows, and makes it a match of its own.
    """
    prepared = PreparedMatch.of(match, "upload")
    key = distinct_fingerprint(prepared.fingerprint, repr(summary))
    prepared = replace(prepared, fingerprint=key, summary=prepared.summary | summary)
    match_id, _ = database.write_now(matches.add, hash_token(visitor.token), prepared)
    database.write_now(reviews.store, match_id, analysis)
    return match_id
