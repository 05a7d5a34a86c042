"""A Gymnasium environment for a chart of either game. An action places a piece, and the reward for solving is 1."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

import gempin

Bits = NDArray[np.int8]


class ChartEnv(gymnasium.Env[Bits, np.int64]):
    """The observation says of each piece whether it could be placed, so it is the action mask too."""

    def __init__(self, chart: gempin.Puzzle, most_moves: int = 200) -> None:
        self.game, self.most_moves, self.moves = gempin.new_game(chart), most_moves, 0
        self.pieces = self.game.placements()
        self.action_space = gymnasium.spaces.Discrete(len(self.pieces))
        self.observation_space = gymnasium.spaces.MultiBinary(len(self.pieces))

    def action_masks(self) -> Bits:
        allowed = set(self.game.placements())
        return np.array([piece in allowed for piece in self.pieces], dtype=np.int8)

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Bits, dict[str, Any]]:
        super().reset(seed=seed)
        self.game, self.moves = gempin.new_game(self.game.chart), 0
        return self.action_masks(), {"action_mask": self.action_masks()}

    def step(self, action: np.int64) -> tuple[Bits, float, bool, bool, dict[str, Any]]:
        self.game.place(self.pieces[action])  # A piece that is masked is refused, and changes nothing.
        self.moves += 1
        mask = self.action_masks()
        is_over, is_cut_off = not mask.any(), self.moves >= self.most_moves
        return mask, float(self.game.solved), is_over, is_cut_off, {"action_mask": mask.copy()}
