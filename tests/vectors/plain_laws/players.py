"""Random players, biased so that their games reach the rarer laws."""

from typing import NamedTuple

from geometry import CORE, FRAME
from laws import after, anchors, score
from moves import board_after, checkers, is_mated, king_cell, reach
from state import PIECE_POINTS, LayerTurn, Move, Pass, Piece, Restore, Ruling


class Style(NamedTuple):
    """What a player adds to an action's random appeal, which runs from 0 to 10."""

    capture: float = 0
    core: float = 0
    check: float = 0
    mate: float = 0
    pawn: float = 0
    anchor: float = 0
    landing: float = 0
    own_stack: float = 0
    rest: float = 0
    layer_turn: float = -1


def checking_cells(game):
    """For each letter, the cells from which it would attack a rival's king, and whose."""
    cells = {letter: {} for letter in "NBRQ"}
    armies = game.rivals if game.profile == "hodge" else game.in_play
    for rival in sorted(game.rivals[game.to_move] & set(armies)):
        for letter in cells:
            for cell in reach(game.board, king_cell(game.board, rival), Piece(rival, letter)):
                cells[letter][cell] = 3 - game.to_move if game.profile == "hodge" else rival
    return cells


def appeal_with_check(game, style, action, checks):
    if not isinstance(action, Move):
        return 0
    side, letter = game.to_move, game.board[action.origin][-1].letter
    appeal = style.core * ((action.to in CORE) - (action.origin in CORE))
    if action.to in game.board:
        appeal += style.capture * (1 + PIECE_POINTS[game.board[action.to][-1].letter] / 10)
    if letter == "P":
        appeal += style.pawn * FRAME[side][action.to][2]
    rival = checks.get(letter, {}).get(action.to)
    if rival and style.mate:
        trial = game.copy()
        trial.board = board_after(game, side, action)
        appeal += style.check * len(checkers(trial, rival)) + style.mate * is_mated(trial, rival)
    return appeal


def appeal_with_stacks(game, style, action):
    if isinstance(action, LayerTurn):
        return style.layer_turn
    if isinstance(action, Restore):
        return 6
    if isinstance(action, Pass):
        return style.rest
    side, appeal = game.to_move, 0
    if action.to in game.board and game.board[action.to][-1].side != side:
        appeal += style.landing if action.to in CORE else style.capture
    elif action.to in game.board:
        appeal += style.own_stack
    if action.to in CORE or action.origin in CORE:
        appeal += style.anchor * (anchors(after(game, action), side) - anchors(game, side))
    if game.board[action.origin][-1].letter == "P":
        appeal += style.pawn * FRAME[side][action.to][2]
    return appeal


def choose(game, actions, style, rng):
    if game.has_stacks:
        return max(actions, key=lambda a: appeal_with_stacks(game, style, a) + 10 * rng.random())
    checks = checking_cells(game)
    return max(actions, key=lambda a: appeal_with_check(game, style, a, checks) + 10 * rng.random())


def ruling_now(game, played, plan):
    """The ruling that a plan calls for after that many entries, or None.

    A plan maps a number of entries to a ruling, in which side 0 is the side to move. It may also
    map one of three occasions to a ruling's word; each is taken once, as a game's first ruling.
    """
    if played in plan:
        word, side = plan[played]
        return Ruling(word, side or game.to_move)
    if game.eliminated:
        return None
    if "mated" in plan and is_mated(game, game.to_move):
        return Ruling(plan["mated"], game.to_move)
    for side in game.in_play:
        if "at goal" in plan and score(game, [side]) >= game.goal:
            return Ruling(plan["at goal"], side)
        if "uncovers" in plan and side != game.to_move:
            ruling = Ruling(plan["uncovers"], side)
            if after(game, ruling).reason == "assembly":
                return ruling
    return None
