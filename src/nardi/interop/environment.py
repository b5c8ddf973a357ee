"""A PettingZoo environment for any variant: a batch of one game, behind the AEC interface."""

from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from nardi.errors import NardiError, quoted
from nardi.game.batch import ACTIONS, OBSERVATION_SIZE, GameBatch
from nardi.game.kernels.state import PINNED
from nardi.game.rules.files import Variant, load_rules
from nardi.game.sides import BAR, MAX_CHECKERS

AGENTS = ("player_0", "player_1")
_DICE = slice(2 * (BAR + 1), 2 * (BAR + 1) + 6)


def make_env(variant: Variant = "backgammon", render_mode: str | None = None) -> AECEnv:
    """One cubeless game. `player_0` is White and moves first; the reward is the points won.

    Of a mixed match, each reset begins the next game, and a reset with a seed the first.
    """
    return OrderEnforcingWrapper(NardiEnv(variant, render_mode))


class NardiEnv(AECEnv):  # type: ignore[misc]
    metadata: ClassVar[dict[str, Any]] = {
        "name": "nardi_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(self, variant: Variant, render_mode: str | None = None) -> None:
        super().__init__()
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise NardiError(f"render_mode cannot be {quoted(render_mode)}: choose ansi or human")
        self.render_mode = render_mode
        self.possible_agents = list(AGENTS)
        games = load_rules(variant).games
        self._games = [GameBatch(game, 1, restart=False) for game in games]
        self._place = -1
        lowest = PINNED if any(game.pinning for game in games) else 0
        self.action_spaces = {agent: spaces.Discrete(ACTIONS) for agent in AGENTS}
        self.observation_spaces = {agent: _observation_space(lowest) for agent in AGENTS}

    @property
    def _game(self) -> GameBatch:
        return self._games[self._place]

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is None:
            self._place = (self._place + 1) % len(self._games)
            self._game.reset()
        else:
            self._place = 0
            self._game.reset(seed)
            for place, game in enumerate(self._games[1:], 1):
                game.reset(int(seed) + (place << 48))  # each game has dice of its own
        self.agents = list(AGENTS)
        self.rewards = dict.fromkeys(AGENTS, 0)
        self._cumulative_rewards = dict.fromkeys(AGENTS, 0)
        self.terminations = dict.fromkeys(AGENTS, not self._game.legal_counts[0])
        self.truncations = dict.fromkeys(AGENTS, False)
        info = {"game": self._game.rules.id} if len(self._games) > 1 else {}
        self.infos: dict[str, dict[str, Any]] = {agent: dict(info) for agent in AGENTS}
        self.agent_selection = AGENTS[self._game.colours[0]]

    def observe(self, agent: str) -> dict[str, NDArray[np.int8]]:
        """The game from this agent's side. Only the agent to act has dice and legal actions."""
        seen, mask = self._game.observe()[0], self._game.action_mask()[0].astype(np.int8)
        if agent != AGENTS[self._game.colours[0]]:
            seen, mask = _from_the_other_side(seen), np.zeros_like(mask)
        return {"observation": seen, "action_mask": mask}

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        points, over = self._game.step(np.array([action]))
        self._cumulative_rewards[self.agent_selection] = 0
        self.rewards = dict(zip(AGENTS, (int(points[0]), -int(points[0])), strict=True))
        self.terminations = dict.fromkeys(AGENTS, bool(over[0]))
        self.agent_selection = AGENTS[self._game.colours[0]]
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """The player to act, the position text, and the dice still to be played."""
        dice = np.repeat(np.arange(1, 7), self._game.observe()[0, _DICE])[::-1]
        mover = AGENTS[self._game.colours[0]]
        text = f"{mover}\t{self._game.position(0)}\t{' '.join(map(str, dice))}"
        if self.render_mode != "human":
            return text
        print(text)
        return None

    def close(self) -> None:
        """There is nothing to release."""


def _observation_space(lowest: int) -> spaces.Dict:
    return spaces.Dict(
        observation=spaces.Box(lowest, MAX_CHECKERS, (OBSERVATION_SIZE,), np.int8),
        action_mask=spaces.Box(0, 1, (ACTIONS,), np.int8),
    )


def _from_the_other_side(seen: NDArray[np.int8]) -> NDArray[np.int8]:
    other = np.zeros_like(seen)
    other[: _DICE.start] = np.roll(seen[: _DICE.start], BAR + 1)
    other[_DICE.stop] = 1 - seen[_DICE.stop]  # the colour
    other[-2:] = seen[-2:][::-1]  # the rolls made
    return other
