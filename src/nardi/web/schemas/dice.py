"""The results of testing real dice, and of checking a table's dice proof."""

from typing import Literal

from typing_extensions import TypedDict


class DiceTestView(TypedDict):
    """One statistical test. `corrected` is its p-value allowing for the other tests."""

    name: str
    group: str | None
    finding: str
    p_value: float
    corrected: float


class BiasView(TypedDict):
    share: float
    power: float
    throws_needed: int
    more_throws: int


class PowerView(TypedDict):
    findable_share: float | None
    biases: list[BiasView]


class DiceGroupView(TypedDict):
    name: str
    throws: int
    counts: list[int]


class DiceReportView(TypedDict):
    throws: int
    counts: list[int]
    p_value: float
    verdict: Literal["fair", "unfair", "too few"]
    sequential: bool
    summary: list[str]
    tests: list[DiceTestView]
    power: PowerView
    groups: list[DiceGroupView]
    notes: list[str]


class ProofCheckView(TypedDict):
    valid: bool
    rolls: int
    replaced_chains: int
    commitment: str
    text: str
