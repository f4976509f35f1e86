"""The profiles' numbers, the kinds of action and the state of a game."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from geometry import HOME_SLOTS, SIDES

GOALS = {
    ("classic", "123456"): 100,
    ("classic", "12345"): 90,
    ("classic", "1245"): 90,
    ("classic", "135"): 80,
    ("classic", "14"): 200,
    ("classic", "14v25v36"): 160,
    ("classic", "135v246"): 240,
    ("training", "1"): None,
    ("asgard", "123456"): 165,
    ("rubik", "123456"): 110,
    ("hodge", "12"): 80,
}
PIECE_POINTS = {"P": 1, "N": 3, "R": 4, "B": 7, "Q": 10}
MATE_POINTS = 10
MAX_CORE_INCOME = 3
DUEL_MAX_CORE_INCOME = 16
HIT_POINTS = 2
ASSEMBLY = {"asgard": 8, "rubik": 6}
LAYER_TURN_COST = 20


class Piece(NamedTuple):
    side: int
    letter: str


class Move(NamedTuple):
    origin: int
    to: int
    promotion: str = ""


class Retreat(NamedTuple):
    origin: int
    to: int


class Restore(NamedTuple):
    letter: str
    to: int


class LayerTurn(NamedTuple):
    axis: str
    layer: int
    quarters: int


class Pass(NamedTuple):
    pass


class Ruling(NamedTuple):
    word: str
    side: int


@dataclass
class Game:
    profile: str
    round_limit: int
    goal: int | None
    max_core_income: int
    teams: list[list[int]]  # of seated sides
    rivals: dict[int, set[int]]  # of each army
    board: dict[int, tuple[Piece, ...]]  # occupied cells only; stacks run from the bottom up
    in_play: list[int]
    points: dict[int, int]
    layer_turns: dict[int, int]
    to_move: int = 1
    round: int = 1
    eliminated: list[int] = field(default_factory=list)
    reserve: list[Piece] = field(default_factory=list)
    reason: str | None = None  # why the game ended

    @property
    def has_stacks(self):
        return self.profile in ("asgard", "rubik")

    def copy(self):
        return replace(
            self,
            board=dict(self.board),
            in_play=list(self.in_play),
            points=dict(self.points),
            layer_turns=dict(self.layer_turns),
            eliminated=list(self.eliminated),
            reserve=list(self.reserve),
        )


def new_game(profile, line_up, round_limit):
    groups = line_up.split("v") if "v" in line_up else list(line_up)
    teams = [[int(digit) for digit in group] for group in groups]
    seated = sorted(side for team in teams for side in team)
    alliances = [[1, 3, 5], [2, 4, 6]] if profile == "hodge" else teams
    rivals = {side: set(SIDES) - set(allies) for allies in alliances for side in allies}
    return Game(
        profile=profile,
        round_limit=round_limit,
        goal=GOALS[profile, line_up],
        max_core_income=DUEL_MAX_CORE_INCOME if line_up == "14" else MAX_CORE_INCOME,
        teams=teams,
        rivals=rivals,
        board={cell: (Piece(s, letter),) for s in rivals for cell, letter in HOME_SLOTS[s]},
        in_play=seated,
        points=dict.fromkeys(SIDES, 0),
        layer_turns=dict.fromkeys(SIDES, 1 if profile == "rubik" else 0),
    )
