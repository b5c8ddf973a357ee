"""The request that makes a tournament, and what may be asked of one afterwards."""

import secrets
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from nardi.club.tournaments import Seeding, StoredTournament, Venue
from nardi.errors import NardiError
from nardi.game.scoring.scores import MAX_MATCH
from nardi.i18n import Message
from nardi.text import one_line
from nardi.tournaments import director
from nardi.tournaments.facts import Result, System, Tournament
from nardi.web.schemas.requests import Body, Name, Player, RulesRequest
from nardi.web.tables.settings import TimeControl


def _not_empty(name: str) -> str:
    if not name:
        raise ValueError("a name cannot be empty")
    return name


Title = Annotated[str, Field(max_length=80), AfterValidator(one_line), AfterValidator(_not_empty)]
GivenName = Annotated[Name, AfterValidator(_not_empty)]
Names = Annotated[list[GivenName], Field(max_length=director.MAX_PLAYERS)]
MatchLength = Annotated[int, Field(ge=1, le=MAX_MATCH)]
SwissRounds = Annotated[int, Field(ge=1, le=director.MAX_SWISS_ROUNDS)]
Key = Annotated[str, Field(max_length=100)]


class TournamentRequest(RulesRequest):
    name: Title
    system: System
    length: MatchLength = 1
    rounds: SwissRounds | None = Field(
        None, description="For Swiss. By default, enough for only one player to win them all."
    )
    consolation: bool = Field(False, description="For a knockout.")
    clock: TimeControl | None = None
    players: Names = Field([], description="The names of people at real boards.")
    venue: Venue = Field("both", description="With `both`, each player chooses.")
    seeding: Seeding = Field("random", description="The order of the draw.")
    rated: bool = True
    listed: bool = Field(False, description="Show it, and its live tables, to every visitor.")
    seed: int | None = Field(None, ge=0, lt=2**63, description="Makes the draw repeatable.")

    def tournament(self, owner: str) -> StoredTournament:
        """Without its players, who are entered once it is stored."""
        self.rules()
        if self.consolation and self.system != "knockout":
            raise NardiError(Message("Only a knockout has a consolation."))
        seed = secrets.randbits(63) if self.seed is None else self.seed
        rounds = self.rounds if self.system == "swiss" else None
        return StoredTournament(
            name=self.name,
            variant=self.variant,
            options=self.options,
            clock=(self.clock.seconds, self.clock.delay) if self.clock else None,
            venue=self.venue,
            seeding=self.seeding,
            rated=self.rated,
            listed=self.listed,
            organisers=[owner],
            facts=Tournament(self.system, self.length, seed, rounds, self.consolation),
        )


class RoundRequest(Body):
    round: int | None = Field(None, description="Refuse unless this is the round's number.")


class ResultRequest(Body):
    pairing: int
    winner: Player | None = Field(description="An index into its players. Null is a draw.")
    walkover: bool = Field(
        False, description="The loser did not come, and is withdrawn. With no winner, neither came."
    )

    @property
    def result(self) -> Result:
        return Result(self.winner, self.walkover)


class PairRound(RoundRequest):
    do: Literal["pair"]


class UnpairRound(RoundRequest):
    do: Literal["unpair"]


class EnterResult(ResultRequest):
    """From a player who is no organiser, it counts once the opponent sends the same."""

    do: Literal["result"]


class ChangeMatch(Body):
    """`clear` drops an entered result. The others start the match again, in that place."""

    do: Literal["clear", "play_online", "play_at_board"]
    pairing: int


class AddPlayers(Body):
    do: Literal["add"]
    players: Names


class ChangeEntrant(Body):
    """`seat` pairs a latecomer in the present round. `online` and `at_board` are for later ones."""

    do: Literal["withdraw", "bring_back", "seat", "online", "at_board"]
    entrant: int


class RenameGuest(Body):
    do: Literal["rename"]
    entrant: int
    name: GivenName


class JoinTournament(Body):
    do: Literal["join"]
    key: Key = Field(description="From the link for players, or with `entrant` a personal link.")
    entrant: int | None = None
    name: Name = Field("", description="Needed only by a token that has no name yet.")
    online: bool = True


class BecomeOrganiser(Body):
    do: Literal["organise"]
    key: Key


class ChangeSettings(Body):
    """What is left out stays as it is. `length` is for the rounds that are not paired yet."""

    do: Literal["settings"]
    name: Title | None = None
    length: MatchLength | None = None
    rounds: SwissRounds | None = None
    listed: bool | None = None
    open: bool | None = None


class Direct(Body):
    """`new_links` voids the organisers' link and the personal ones, and drops other organisers."""

    do: Literal["stop", "resume", "new_links"]


TournamentCommand = Annotated[
    PairRound
    | UnpairRound
    | EnterResult
    | ChangeMatch
    | AddPlayers
    | ChangeEntrant
    | RenameGuest
    | JoinTournament
    | BecomeOrganiser
    | ChangeSettings
    | Direct,
    Field(discriminator="do"),
]
