"""From what a file says to a match: filling in what it leaves out, and noting what is odd."""

import math
from collections import defaultdict
from dataclasses import replace

from nardi.errors import FileError, IllegalPlayError, quoted
from nardi.formats.matches.free_moves import (
    board_after_play,
    is_part_of_a_play,
    on_roll,
    position_after,
)
from nardi.formats.matches.transcript import (
    NOTES,
    Board,
    BoardText,
    Comment,
    Edit,
    Entry,
    Move,
    Transcript,
    UnknownPlay,
    Wins,
    WrittenGame,
    at_line,
    errors_at,
)
from nardi.game.dice import Throw
from nardi.game.match import Match
from nardi.game.moves.notation import parse_hops
from nardi.game.moves.play import Play
from nardi.game.position import Position
from nardi.game.scoring.scores import Score, crawford_follows
from nardi.game.state.actions import (
    Accept,
    Beaver,
    Double,
    Forfeit,
    IllegalPlay,
    NameDouble,
    Resign,
    Roll,
)
from nardi.game.state.moment import Action, Moment, SetUp
from nardi.game.turn.due import Decision
from nardi.i18n import Message

MATCH_GIVEN_UP = 1000
"""Backgammon Studio writes points in the thousands as a code for resigning the match."""


class _RulesDiffer(Exception):  # noqa: N818
    """The play shows that an option was not as the file implied."""

    def __init__(self, option: str, value: object, evidence: str) -> None:
        self.change, self.evidence = {option: value}, evidence


def replay(transcript: Transcript) -> Match:
    """The match that a transcript describes. An error names its place in the file."""
    notes = [transcript.metadata[NOTES]] if transcript.metadata.get(NOTES) else []
    while True:
        try:
            return _Replay(transcript, list(notes)).run()
        except _RulesDiffer as other:
            transcript = replace(transcript, rules=transcript.rules.replace(**other.change))
            notes.append(other.evidence)


class _Replay:
    def __init__(self, transcript: Transcript, notes: list[str]) -> None:
        self.transcript, self.notes = transcript, notes
        self.match = Match(
            transcript.rules, transcript.length, transcript.players, metadata=transcript.metadata
        )
        self.place = at_line(1)
        self.has_begun = False
        """Whether the game being read has an action yet. Until then `match.game` is older."""
        self.board_is_lost = False
        """Whether a play of this game is unknown, so that only its result can still be read."""
        self.comments: list[tuple[int, int, str]] = []
        """Each with the index of its game, and the number of actions before it."""

    @property
    def moment(self) -> Moment:
        return self.match.game.moment if self.has_begun else self.match.moment

    def run(self) -> Match:
        games = _games_with_play(self.transcript.games)
        for game, following in zip(games, [*games[1:], None], strict=False):
            self._read_game(game, following)
        self._attach_comments()
        if self.notes:
            self.match.metadata[NOTES] = "\n".join(self.notes)
        return self.match

    def _read_game(self, game: WrittenGame, following: WrittenGame | None) -> None:
        with errors_at(game.place):
            self._begin(game)
        next_score = following.score if following else None
        moves = [entry for entry in game.entries if isinstance(entry.event, Move | UnknownPlay)]
        has_result = bool(following) or any(isinstance(e.event, Wins) for e in game.entries)
        for entry in game.entries:
            self.place = entry.place
            is_last = bool(moves) and entry is moves[-1]
            with errors_at(entry.place):
                self._read(entry, next_score, is_last, has_result)
        if following and not self.moment.is_over:
            with errors_at(following.place):
                self._finish_by_score(next_score)

    def _begin(self, game: WrittenGame) -> None:
        self.has_begun = self.board_is_lost = False
        if self.match.is_over:
            raise FileError(Message("another game begins, but the match is already over"))
        start, score = _start_of(game.name, self.moment), game.score or self.moment.score
        crawford = game.crawford
        if crawford is None and score != start.score:
            before = self.match.game.moment.score
            is_cubeless = not any(isinstance(entry.event, Double) for entry in game.entries)
            crawford = is_cubeless and crawford_follows(
                start.rules, start.match_length, before, score
            )
        if score != start.score and self.match.game.actions:
            written, played = ("{:g}-{:g}".format(*pair) for pair in (score, start.score))
            self.notes.append(f"{game.place}: the score is {written}, but the games make {played}.")
        crawford = start.crawford if crawford is None else crawford
        self._set_up(start.replace(score=score, crawford=crawford))

    def _read(
        self, entry: Entry, next_score: Score | None, is_last_move: bool, has_result: bool
    ) -> None:
        match entry.event:
            case Comment(text):
                self._comment(text)
            case Wins(points):
                self._finish(entry.player, points, next_score)
            case _ if self.board_is_lost:
                pass
            case Edit(change):
                self._set_up(change(self.moment))
            case UnknownPlay(dice):
                self._move(entry.player, Move(dice, None), is_last_move, has_result)
                if not is_last_move and self.moment.legal_plays:
                    self.board_is_lost = True
                    self._note("the play is not given, so the rest of this game is left out.")
            case Move() as move:
                self._move(entry.player, move, is_last_move, has_result)
            case Resign() | Forfeit() | Roll() as action:
                self._apply(action)
            case action:
                self._decide(entry.player, action)

    def _note(self, text: str) -> None:
        self.notes.append(f"{self.place}: {text}")

    def _comment(self, text: str) -> None:
        last = len(self.match.games) - 1
        if self.has_begun:
            self.comments.append((last, len(self.match.game.actions), text))
        else:
            self.comments.append((last + self.match.game.is_over, 0, text))

    def _attach_comments(self) -> None:
        """Done last, since a set-up may take the place of the action before it."""
        texts: defaultdict[tuple[int, int], list[str]] = defaultdict(list)
        counts = [len(game.actions) for game in self.match.games]
        for index, count, text in self.comments:
            is_played = index < len(counts)
            place = (index, min(count, counts[index])) if is_played else (index - 1, counts[-1])
            texts[place].append(text)
        for (index, count), lines in texts.items():
            if text := "\n".join(lines).strip():
                self.match.games[index].comments[count] = text

    def _apply(self, action: Action) -> None:
        if self.moment.is_over:
            raise FileError(Message("the game is already over"))
        self.match.apply(action)
        self.has_begun = True

    def _set_up(self, moment: Moment) -> None:
        """Several changes in a row make one action, or none if they cancel out."""
        if moment != self.moment and self._was_just_set_up() and not self.moment.is_over:
            self.match.pop()
            self.has_begun = bool(self.match.game.actions) and not self.match.game.is_over
        if moment != self.moment:
            self._apply(SetUp(moment))

    def _was_just_set_up(self) -> bool:
        return self.has_begun and isinstance(self.match.game.actions[-1], SetUp)

    def _decide(self, player: int | None, action: Action) -> None:
        moment = self.moment
        if isinstance(action, Double):
            self._skip_unplayable(player, None)
            if moment.rules.cube == "none" and self.transcript.rules.hitting:
                self._try_rules("cube", "geometric", "Read with a cube, as played.")
            if moment.crawford:
                self._try_rules("crawford", False, "Read without the Crawford rule, as played.")
        if isinstance(action, Beaver) and not moment.rules.beavers and not moment.match_length:
            self._try_rules("beavers", True, "Read with beavers, as played.")
        self._expect(player)
        self._apply(action)

    def _try_rules(self, option: str, value: object, evidence: str) -> None:
        rules = self.transcript.rules
        if not self.transcript.rules_are_complete and getattr(rules, option) != value:
            raise _RulesDiffer(option, value, evidence)

    def _expect(self, player: int | None) -> None:
        due = self.moment.due
        if player is None or player == due.player or self.moment.is_over:
            return
        if due.kind is Decision.ROLL and self._was_just_set_up():
            self._set_up(on_roll(self.moment, player))
        else:
            name = self.match.players[due.player] or f"player {due.player + 1}"
            raise FileError(
                Message("it is the turn of {name}. {due}", name=quoted(name), due=due.message)
            )

    def _move(self, player: int | None, move: Move, is_last: bool, has_result: bool) -> None:
        if self.moment.opening and move.dice:
            self._open(player or 0, move.dice)
        else:
            self._skip_unplayable(player, move)
            self._expect(player)
            self._throw(move.dice)
        # Sites write a roll with nothing after it when a player resigns instead of moving.
        # In our own record, an unchanged board is an illegal play that stood.
        is_unchanged = move.play == self.moment.position and not self.transcript.rules_are_complete
        is_blank = is_last and self.moment.legal_plays and (move.play == "" or is_unchanged)
        if move.play is None or is_blank:
            return
        play, why = self._play(move.play)
        if isinstance(play, IllegalPlay):
            # They also write the steps made so far, when a player resigns in the middle.
            may_be_cut = is_last and has_result and not self.transcript.rules_are_complete
            if may_be_cut and is_part_of_a_play(self.moment, play.after):
                return
            if why:
                self._note(f"the illegal play {move.play!r} stood. {why}")
        self._apply(play)

    def _open(self, player: int, dice: Throw) -> None:
        if self.moment.rules.opening_roll == "keep" and dice[0] != dice[1]:
            high, low = max(dice), min(dice)
            self._apply(Roll((low, high) if player else (high, low)))
        else:
            self._set_up(on_roll(self.moment, player))
            self._apply(Roll(dice))

    def _throw(self, dice: Throw | None) -> None:
        if dice and self.moment.due.kind is Decision.NAME_DOUBLE and dice[0] == dice[1]:
            self._apply(NameDouble(dice[0]))
        elif dice and not self._are_due(dice):
            self._apply(Roll(dice))

    def _are_due(self, dice: Throw | None) -> bool:
        due = self.moment.due
        return due.kind is Decision.PLAY and (dice is None or set(due.dice) == set(dice))

    def _skip_unplayable(self, player: int | None, move: Move | None) -> None:
        """A scoresheet leaves out handed-over dice and rungs that could not be played."""
        while self.moment.due.kind is Decision.PLAY and not self.moment.legal_plays:
            is_theirs = move and player in (None, self.moment.player) and self._are_due(move.dice)
            if move and is_theirs and not (isinstance(move.play, str) and parse_hops(move.play)):
                return
            self._apply(Play((), self.moment.position))

    def _play(
        self, written: str | Position | Board | BoardText
    ) -> tuple[Play | IllegalPlay, Message | None]:
        """The play, and why it is illegal if it was written as steps."""
        moment, numbering = self.moment, self.transcript.numbering
        if isinstance(written, Board):
            written = board_after_play(moment, written.counts)
        if isinstance(written, BoardText):
            written = Position.parse(written.text, moment.rules)
        if isinstance(written, Position):
            return self._play_to(written), None
        try:
            return moment.parse_play(written, numbering), None
        except IllegalPlayError as error:
            after = position_after(moment, parse_hops(written, moment.renumber(numbering)))
            if after is None:
                cause = Message(
                    "{play} cannot be played. {why}", play=quoted(written), why=error.message
                )
                raise FileError(cause) from None
            return self._play_to(after), error.message

    def _play_to(self, after: Position) -> Play | IllegalPlay:
        """A play is judged by where it leaves the checkers, however its steps were written."""
        legal = (play for play in self.moment.legal_actions if isinstance(play, Play))
        return next((play for play in legal if play.after == after), IllegalPlay(after))

    def _finish_by_score(self, next_score: Score | None) -> None:
        gains = _points_gained(self.moment, next_score)
        if min(gains) != 0 or max(gains) < 1:
            raise FileError(Message("a game begins, but the one before it has no result"))
        self._finish(None, int(max(gains)), next_score)

    def _finish(self, winner: int | None, points: int, next_score: Score | None) -> None:
        if self.moment.is_over:
            self._compare_result(winner, points)
            return
        gains = _points_gained(self.moment, next_score)
        if winner is None and min(gains) == 0 < max(gains):
            winner = gains.index(max(gains))
        if winner is None:
            raise FileError(Message("cannot tell who wins: the line is in neither player's column"))
        most = self.moment.rules.max_points * self.moment.cube.value
        if points >= MATCH_GIVEN_UP and points > most and not self.transcript.rules_are_complete:
            self._note(f"{points} points means that the match was given up, and counts as {most}.")
            points = most
        for action in _resignation_or_forfeit(self.moment, 1 - winner, points):
            self._apply(action)

    def _compare_result(self, winner: int | None, points: int) -> None:
        moment, result = self.moment, self.moment.result
        assert result
        if result.winner is None or winner not in (None, result.winner):
            self._note("the winner is not the one that the play gives.")
        elif points != result.points and not _ends_match(
            moment, result.winner, min(points, result.points)
        ):
            is_unturned = moment.rules.cube != "none" and moment.cube.owner is None
            if not moment.match_length and is_unturned and points == moment.cube.value:
                self._try_rules("jacoby", True, "Read with the Jacoby rule, as scored.")
            self._note(f"the points are {points}, but the play gives {result.points:g}.")


def _start_of(name: str, due: Moment) -> Moment:
    """The start of the game that is due, or of the next in the rotation that has this id."""
    if not name:
        return due
    games = due.match_rules.games
    for place in (*range(due.place, len(games)), *range(due.place)):
        if games[place].id.lower().split() == name.lower().split():
            game = games[place]
            return due.replace(rules=game, position=Position.start(game), place=place)
    raise FileError(
        Message(
            "{name} is not a game of this match: choose one of {games}",
            name=quoted(name),
            games=", ".join(game.id for game in games),
        )
    )


def _games_with_play(games: list[WrittenGame]) -> list[WrittenGame]:
    """A game with nothing but comments gives them to the game before it, if there is one."""
    kept: list[WrittenGame] = []
    for game in games:
        if kept and _has_only_comments(game):
            kept[-1].entries.extend(game.entries)
        elif kept and _has_only_comments(kept[-1]):
            kept[-1] = replace(game, entries=[*kept[-1].entries, *game.entries])
        elif game.entries:
            kept.append(replace(game, entries=[*game.entries]))
    return kept


def _has_only_comments(game: WrittenGame) -> bool:
    return all(isinstance(entry.event, Comment) for entry in game.entries)


def _resignation_or_forfeit(moment: Moment, loser: int, points: int) -> list[Action]:
    """A resignation where one gives these points, and otherwise a forfeit."""
    offer = Resign(loser, math.ceil(points / moment.cube.value))
    is_exact = offer.points * moment.cube.value == points
    if offer in moment.resignations(loser) and (is_exact or _ends_match(moment, 1 - loser, points)):
        return [offer, Accept()]
    return [Forfeit(loser, points)]


def _ends_match(moment: Moment, winner: int, points: float) -> bool:
    """Some sites cut the last game's points down to what the match needed."""
    return 0 < moment.match_length <= moment.score[winner] + points


def _points_gained(moment: Moment, next_score: Score | None) -> list[float]:
    """What each player must have won in this game, for the next to begin at that score."""
    pairs = zip(moment.score, next_score or moment.score, strict=True)
    return [after - before for before, after in pairs]
