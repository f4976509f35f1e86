"""How pieces move and attack, and which actions are legal."""

from geometry import (
    BISHOP_RAYS,
    CORE,
    FRAME,
    HOME_FACE,
    HOME_SLOTS,
    KING_STEPS,
    KNIGHT_LEAPS,
    PAWN_CAPTURES,
    QUEEN_RAYS,
    ROOK_RAYS,
    frame_cell,
    xyz,
)
from state import LAYER_TURN_COST, LayerTurn, Move, Pass, Piece, Restore, Retreat

SLIDER_RAYS = {"R": ROOK_RAYS, "B": BISHOP_RAYS, "Q": QUEEN_RAYS}


def reach(board, cell, piece):
    """The cells that a piece attacks from a cell, whatever stands on them."""
    if piece.letter == "P":
        return PAWN_CAPTURES[piece.side][cell]
    if piece.letter == "N":
        return KNIGHT_LEAPS[cell]
    if piece.letter == "K":
        return KING_STEPS[cell]
    cells = []
    for line in SLIDER_RAYS[piece.letter][cell]:
        for to in line:
            cells.append(to)
            if to in board:
                break
    return cells


def attackers(board, cell):
    """The sides that attack a cell, found by looking outward from it."""
    sides = set()
    for rays, letters in ((ROOK_RAYS, "RQ"), (BISHOP_RAYS, "BQ")):
        for line in rays[cell]:
            for other in line:
                if other in board:
                    side, letter = board[other][-1]
                    if letter in letters:
                        sides.add(side)
                    break
    for other in KNIGHT_LEAPS[cell]:
        if other in board and board[other][-1].letter == "N":
            sides.add(board[other][-1].side)
    for other in KING_STEPS[cell]:
        if other in board:
            side, letter = board[other][-1]
            if letter == "K" or (letter == "P" and cell in PAWN_CAPTURES[side][other]):
                sides.add(side)
    return sides


def king_cell(board, side):
    king = (Piece(side, "K"),)
    return next(cell for cell, stack in board.items() if stack == king)


def checkers(game, side):
    """The rivals that check a side's king."""
    if game.has_stacks:
        return set()
    return attackers(game.board, king_cell(game.board, side)) & game.rivals[side]


def may_enter(game, side, cell):
    """Whether a piece other than a pawn may end its move on a cell in its reach."""
    if cell not in game.board:
        return True
    top = game.board[cell][-1]
    if game.has_stacks:
        return cell in CORE or top.side in game.rivals[side]
    return top.side in game.rivals[side] and top.letter != "K"


def pawn_destinations(game, side, cell):
    board = game.board
    u, v, w = FRAME[side][cell]
    steps = []
    if w < 7:
        steps.append(frame_cell(side, u, v, w + 1))
    if w == 0 and steps[0] not in board:
        steps.append(frame_cell(side, u, v, 2))
    cells = [to for to in steps if to not in board or (game.has_stacks and to in CORE)]
    for to in PAWN_CAPTURES[side][cell]:
        if to in board and board[to][-1].side in game.rivals[side] and may_enter(game, side, to):
            cells.append(to)
    return cells


def piece_moves(game, side):
    """A side's moves, with no regard to check."""
    for cell, stack in sorted(game.board.items()):
        piece = stack[-1]
        if piece.side != side:
            continue
        if piece.letter != "P":
            for to in reach(game.board, cell, piece):
                if may_enter(game, side, to):
                    yield Move(cell, to)
            continue
        for to in pawn_destinations(game, side, cell):
            if FRAME[side][to][2] == 7 and not game.has_stacks:
                yield from (Move(cell, to, letter) for letter in "NBRQ")
            else:
                yield Move(cell, to)


def board_after(game, side, move):
    """The board after a Move or a Retreat in a profile without stacks."""
    letter = game.board[move.origin][-1].letter
    if isinstance(move, Move) and move.promotion:
        letter = move.promotion
    board = dict(game.board)
    for army in (side, side + 2, side + 4) if game.profile == "hodge" else (side,):
        origin, to = move.origin, move.to
        if army != side:
            origin = frame_cell(army, *FRAME[side][origin])
            to = frame_cell(army, *FRAME[side][to])
        del board[origin]
        board[to] = (Piece(army, letter),)
    return board


def safe_moves(game, side, moves):
    """Those of the moves that leave the side's king out of check."""
    king = king_cell(game.board, side)
    for move in moves:
        if game.profile == "hodge" and len(set(xyz(move.to))) == 1:
            continue
        board = board_after(game, side, move)
        if not attackers(board, move.to if move.origin == king else king) & game.rivals[side]:
            yield move


def is_mated(game, side):
    """Whether the side would be mated if its turn came now."""
    if not checkers(game, side):
        return False
    return next(safe_moves(game, side, piece_moves(game, side)), None) is None


def empty_slots(game, piece):
    slots = HOME_SLOTS[piece.side]
    return [cell for cell, letter in slots if letter == piece.letter and cell not in game.board]


def legal_actions(game):
    side = game.to_move
    if game.has_stacks:
        actions = [*piece_moves(game, side), Pass()]
        for letter in "PNBRQK":
            if Piece(side, letter) in game.reserve:
                actions += [Restore(letter, to) for to in empty_slots(game, Piece(side, letter))]
        if game.layer_turns[side] and game.points[side] >= LAYER_TURN_COST:
            actions += [LayerTurn(a, n, q) for a in "XYZ" for n in range(8) for q in (1, 2, 3)]
        return actions
    actions = list(safe_moves(game, side, piece_moves(game, side)))
    if not actions and checkers(game, side):
        king = king_cell(game.board, side)
        retreats = [Retreat(king, to) for to in HOME_FACE[side] if to not in game.board]
        actions = list(safe_moves(game, side, retreats))
    return actions or [Pass()]
