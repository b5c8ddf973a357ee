"""What the server says about tournaments, challenges, the ladder and players."""

from typing import Literal

from typing_extensions import TypedDict

from nardi.club.tournaments import Venue
from nardi.game.rules.options import RuleOptions
from nardi.tournaments.director import Status
from nardi.tournaments.facts import System
from nardi.tournaments.standings import TieBreak

PairingState = Literal["open", "won", "drawn", "walkover", "bye"]


class RoundCommandView(TypedDict):
    do: Literal["pair", "unpair"]
    round: int


class ResultCommandView(TypedDict):
    do: Literal["result"]
    pairing: int
    winner: int | None
    walkover: bool


class MatchCommandView(TypedDict):
    do: Literal["clear", "play_online", "play_at_board"]
    pairing: int


class EntrantCommandView(TypedDict):
    do: Literal["withdraw", "bring_back", "seat", "online", "at_board"]
    entrant: int


class DirectCommandView(TypedDict):
    do: Literal["stop", "resume", "new_links"]


TournamentCommandView = (
    RoundCommandView | ResultCommandView | MatchCommandView | EntrantCommandView | DirectCommandView
)


class TournamentChoice(TypedDict):
    """A button. Send its `command`, after asking the question `confirm` if there is one."""

    label: str
    command: TournamentCommandView
    confirm: str | None
    primary: bool


class PairingView(TypedDict):
    """`players` has one name for a bye. `winner`, `score` and `pr` follow its order.

    `board` is its table's number in the round. `table` is the id of its online table.
    """

    id: int
    players: list[str]
    entrants: list[int]
    board: int | None
    consolation: bool
    state: PairingState
    winner: int | None
    note: str
    table: str | None
    live: bool
    score: list[float] | None
    pr: list[float | None] | None
    review: bool
    editable: bool


class StandingView(TypedDict):
    """`player` is the id of their page. `tie_breaks` follow the tournament's list of them."""

    place: int
    entrant: int
    player: str | None
    name: str
    points: float
    wins: int
    draws: int
    losses: int
    tie_breaks: list[float]
    withdrawn: bool
    note: str


class TieBreakView(TypedDict):
    id: TieBreak
    name: str
    short: str
    meaning: str


class BracketPlace(TypedDict):
    """A seat is a name, or null while it is undecided or empty. `pairing` is null until paired."""

    seats: list[str | None]
    pairing: int | None
    is_empty: bool


class BracketColumn(TypedDict):
    title: str
    places: list[BracketPlace]


class BracketView(TypedDict):
    title: str
    columns: list[BracketColumn]


class DutyView(TypedDict):
    """What one entrant should do now. `table` is where to play, if that is online."""

    tournament: str
    name: str
    title: str
    text: str
    pairing: int | None
    table: str | None
    choices: list[TournamentChoice]


class LinksView(TypedDict):
    """Only `watch` is public. `join` and `screen` are for organisers and whoever has that key."""

    watch: str
    join: str | None
    screen: str | None
    organise: str | None
    local_only: bool


class TournamentView(TypedDict):
    """Ask for `/version` every `refresh` milliseconds. While `live`, scores and PRs change too.

    `next` is the organiser's next step, and `choices` are their rarer ones.
    """

    id: str
    version: int
    refresh: int
    live: bool
    name: str
    system: System
    variant: str
    options: RuleOptions
    length: int
    total_rounds: int
    venue: Venue
    rated: bool
    listed: bool
    open: bool
    terms: list[str]
    status: Status
    headline: str
    rounds: list[list[PairingView]]
    round_titles: list[str]
    standings: list[StandingView]
    tie_breaks: list[TieBreakView]
    ranking: str
    brackets: list[BracketView]
    organiser: bool
    entrant: int | None
    duty: DutyView | None
    no_entry: str | None
    next: TournamentChoice | None
    choices: list[TournamentChoice]
    links: LinksView


class MenuView(TypedDict):
    """What the caller may do about one match or entrant. `link` is the entrant's personal one."""

    title: str
    text: str
    choices: list[TournamentChoice]
    link: str | None
    can_rename: bool


class DutiesView(TypedDict):
    duties: list[DutyView]
    refresh: int


class TournamentSummary(TypedDict):
    id: str
    name: str
    terms: list[str]
    status: Status
    created: int
    mine: bool


class ListedTable(TypedDict):
    """`invite` is the secret with which anybody may take a challenge's free seat."""

    id: str
    names: list[str]
    game: str
    terms: list[str]
    score: list[float]
    rating: int | None
    invite: str | None
    mine: bool


class LobbyView(TypedDict):
    challenges: list[ListedTable]
    tables: list[ListedTable]


class Named(TypedDict):
    id: str
    name: str


class RatingView(TypedDict):
    rating: float
    experience: int
    wins: int
    draws: int
    losses: int


class RungView(RatingView):
    """A guest is a name that an organiser typed."""

    place: int
    player: str
    name: str
    guest: bool


class LadderView(TypedDict):
    """`games` are those that have ratings. `me` is the caller's player."""

    variant: str
    games: list[Named]
    players: list[RungView]
    me: str | None


class GameRatingView(RatingView):
    game: Named


class OpponentView(TypedDict):
    """A removed player has no id."""

    player: str | None
    name: str


class HeadToHeadView(OpponentView):
    wins: int
    draws: int
    losses: int


class RatedMatchView(TypedDict):
    at: int
    game: Named
    length: int
    opponent: OpponentView
    result: Literal["won", "drawn", "lost"]
    rating: float
    change: float
    tournament: Named | None
    table: str | None


class PlayerPageView(TypedDict):
    """`history` has the newest match first."""

    id: str
    name: str
    guest: bool
    me: bool
    ratings: list[GameRatingView]
    head_to_head: list[HeadToHeadView]
    history: list[RatedMatchView]
