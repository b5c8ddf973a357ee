"""Verifiable dice: a committed seed, mixed with each player's own hash chain.

docs/internals/dice-proof.md gives the scheme, and docs/guide/fair-dice.md says what it proves.
"""

import hashlib
import hmac
import itertools
import json
import re
import secrets
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from typing_extensions import TypedDict

from nardi.errors import DiceError
from nardi.game.match import Match
from nardi.game.state.actions import Roll
from nardi.i18n import Message

VERSION = 1
PROOF_KEY = "dice_proof"
"""Where a match's metadata holds its proof, as JSON text."""

Need = Literal["chain", "link"]

_VALUE = re.compile(r"[0-9a-f]{64}")
# The largest multiple of six that a byte can reach: higher bytes would favour the low faces.
_UNBIASED_BYTES = 252


class ChainEntry(TypedDict):
    player: int
    anchor: str


class LinkEntry(TypedDict):
    player: int
    link: str


class RollEntry(TypedDict):
    roll: list[int]


ProofEntry = ChainEntry | LinkEntry | RollEntry


class Proof(TypedDict):
    """All that is needed to make a table's rolls again. `seed` is None until play is over."""

    version: int
    commitment: str
    seed: str | None
    fresh: bool
    log: list[ProofEntry]


def new_secret() -> str:
    return secrets.token_hex(32)


def digest(value: str) -> str:
    return hashlib.sha256(value.encode()).hexdigest()


def derive_roll(seed: str, number: int, heads: Sequence[str | None]) -> tuple[int, int]:
    """Roll `number`, counted from 0, given the last value of each player's chain."""
    prefix = f"nardi-dice-{VERSION}:{number}:{heads[0] or ''}:{heads[1] or ''}"
    dice = (byte % 6 + 1 for byte in _stream(seed, prefix) if byte < _UNBIASED_BYTES)
    return next(dice), next(dice)


def _stream(seed: str, prefix: str) -> Iterator[int]:
    for block in itertools.count():
        yield from hmac.digest(seed.encode(), f"{prefix}:{block}".encode(), "sha256")


class CommittedDice:
    """The dice of one table. With `fresh`, every roll waits for a new link from both players."""

    def __init__(self, seed: str, fresh: bool) -> None:
        self._seed = seed
        self.commitment = digest(seed)
        self.fresh = fresh
        self.heads: list[str | None] = [None, None]
        self.log: list[ProofEntry] = []
        self.rolls = 0
        self.replaced_chains = 0
        self._linked = [False, False]

    def need(self, player: int) -> Need | None:
        """What a player must give before the next roll can be made."""
        if self.heads[player] is None:
            return "chain" if self.fresh or player == 0 else None
        return "link" if self.fresh and not self._linked[player] else None

    @property
    def is_ready(self) -> bool:
        return not (self.need(0) or self.need(1))

    def start_chain(self, player: int, anchor: str) -> None:
        """Commit a player to a chain, or to another one in place of a chain that was lost."""
        _check_value(anchor)
        self.replaced_chains += self.heads[player] is not None
        self.heads[player] = anchor
        # Whoever has seen the other's link could choose an anchor to suit it.
        self._linked = [False, False]
        self.log.append({"player": player, "anchor": anchor})

    def add_link(self, player: int, link: str) -> None:
        _check_value(link)
        if self.need(player) != "link":
            raise DiceError(Message("No link is due from this player."))
        if digest(link) != self.heads[player]:
            raise DiceError(Message("A link does not belong to its player's chain."))
        self.heads[player] = link
        self._linked[player] = True
        self.log.append({"player": player, "link": link})

    def roll(self) -> tuple[int, int]:
        if not self.is_ready:
            raise DiceError(Message("A roll was made without a player's share of randomness."))
        dice = derive_roll(self._seed, self.rolls, self.heads)
        self.rolls += 1
        self._linked = [False, False]
        self.log.append({"roll": list(dice)})
        return dice

    def proof(self, *, reveal: bool) -> Proof:
        """All that is public so far. The seed must be revealed only once play is over."""
        return {
            "version": VERSION,
            "commitment": self.commitment,
            "seed": self._seed if reveal else None,
            "fresh": self.fresh,
            "log": list(self.log),
        }


def _check_value(value: object) -> None:
    if not (isinstance(value, str) and _VALUE.fullmatch(value)):
        raise DiceError(Message("Seeds, anchors and links are 64 lower-case hexadecimal digits."))


@dataclass(frozen=True)
class DiceCheck:
    """The verdict on a proof."""

    valid: bool
    rolls: int
    replaced_chains: int
    commitment: str
    message: Message

    def to_dict(self, language: str = "en") -> dict[str, Any]:
        return {
            "valid": self.valid,
            "rolls": self.rolls,
            "replaced_chains": self.replaced_chains,
            "commitment": self.commitment,
            "text": self.message.translate(language),
        }


def verify_match(match: Match) -> DiceCheck:
    """Check the proof that a match carries, and that its rolls are the ones that were played."""
    try:
        proof = json.loads(match.metadata[PROOF_KEY])
    except KeyError:
        raise DiceError("this match has no dice commitment to check") from None
    except (TypeError, ValueError, RecursionError):
        raise DiceError("the dice proof of this match is damaged") from None
    actions = (action for game in match.games for action in game.actions)
    return verify_proof(proof, [each.dice for each in actions if isinstance(each, Roll)])


def verify_proof(proof: Any, played: Sequence[Sequence[int] | None] | None = None) -> DiceCheck:
    """Make every roll again from the revealed seed. A proof that is malformed raises DiceError."""
    _check_shape(proof)
    dice = CommittedDice(proof["seed"], proof["fresh"])
    try:
        if dice.commitment != proof["commitment"]:
            raise DiceError(Message("The seed does not match the commitment."))
        rolls = [roll for item in proof["log"] if (roll := _repeat(dice, item))]
        if played is not None:
            _compare(rolls, played)
    except DiceError as error:
        valid, message = False, error.message
    else:
        valid, message = True, _valid_message(dice)
    return DiceCheck(valid, dice.rolls, dice.replaced_chains, proof["commitment"], message)


def _check_shape(proof: Any) -> None:
    match proof:
        case {"version": int(version)} if version != VERSION:
            raise DiceError(f"the dice proof is version {version}; this release reads {VERSION}")
        case {"seed": None}:
            raise DiceError(Message("The seed is revealed only when play is over."))
        case {"commitment": commitment, "seed": seed, "fresh": bool(), "log": list()}:
            _check_value(commitment)
            _check_value(seed)
        case _:
            raise DiceError(Message("The dice proof is damaged."))


def _repeat(dice: CommittedDice, item: Any) -> tuple[int, int] | None:
    match item:
        case {"player": int(0 | 1 as player), "anchor": anchor}:
            dice.start_chain(player, anchor)
        case {"player": int(0 | 1 as player), "link": link}:
            dice.add_link(player, link)
        case {"roll": claimed}:
            roll = dice.roll()
            if claimed != list(roll):
                raise _wrong_roll(dice.rolls)
            return roll
        case _:
            raise DiceError(Message("The dice proof is damaged."))
    return None


def _compare(rolls: Sequence[Sequence[int]], played: Sequence[Sequence[int] | None]) -> None:
    for number, (derived, used) in enumerate(itertools.zip_longest(rolls, played), 1):
        if derived is None or used is None or sorted(derived) != sorted(used):
            raise _wrong_roll(number)


def _wrong_roll(number: int) -> DiceError:
    return DiceError(Message("Roll {number} is not the one that the seed gives.", number=number))


def _valid_message(dice: CommittedDice) -> Message:
    if dice.fresh and dice.replaced_chains:
        return Message(
            "Every roll follows from the committed seed, but a player changed their chain, "
            "which changes a roll that is under way. Rolls: {rolls}. Changes: {changes}.",
            rolls=dice.rolls,
            changes=dice.replaced_chains,
        )
    return Message("Every roll follows from the committed seed. Rolls: {rolls}.", rolls=dice.rolls)
