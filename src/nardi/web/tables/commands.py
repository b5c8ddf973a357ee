"""What a browser may ask of a table, by socket or by POST."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from nardi.web.schemas.requests import Body, DecisionRequest, Name, Player

HashValue = Annotated[str, Field(pattern="^[0-9a-f]{64}$")]


class _Command(Body):
    key: str = Field(
        pattern="^[!-~]{1,40}$",
        description="Any random text. A command sent again with its key is applied only once.",
    )


class Join(_Command):
    do: Literal["join"]
    invite: str = Field(max_length=100)
    name: Name = ""
    help: bool = False
    rated: bool = Field(False, description="I agree that it is rated. A rated table needs this.")


class StartChain(_Command):
    do: Literal["chain"]
    anchor: HashValue
    replaces: HashValue | None = Field(
        None,
        description="If given, even as null, nothing is done unless this is the player's head.",
    )


class GiveLink(_Command):
    do: Literal["link"]
    link: HashValue


class Act(_Command):
    do: Literal["act"]
    ply: int = Field(description="How many actions the sender has seen.")
    action: DecisionRequest
    link: HashValue | None = None


class VoteOnHelp(_Command):
    do: Literal["help"]
    agree: bool


class Ready(_Command):
    """The next game starts when every player has sent this."""

    do: Literal["ready"]
    ply: int


class OfferResignation(_Command):
    """Unlike an `act`, this stays good while the game moves on, as long as its price does."""

    do: Literal["resign"]
    player: Player
    points: int = Field(description="Before the cube.")
    stake: int = Field(description="What the sender expects to lose, with the cube.")


class Leave(_Command):
    do: Literal["leave"]
    stake: int | None = Field(None, description="Refuse to leave at any other price.")


class PlainCommand(_Command):
    do: Literal["claim", "more_time", "rematch"]


Command = Annotated[
    Join
    | StartChain
    | GiveLink
    | Act
    | Ready
    | OfferResignation
    | VoteOnHelp
    | Leave
    | PlainCommand,
    Field(discriminator="do"),
]


class Hello(BaseModel):
    """A socket's first message. The token is not in the URL, where a proxy would log it."""

    token: str | None = None
    screen: bool = Field(False, description="Send this viewer's screen with every change.")


class Ping(BaseModel):
    do: Literal["ping"]


ClientMessage = Hello | Ping | Command
"""Everything that a client may send on a table's socket."""
