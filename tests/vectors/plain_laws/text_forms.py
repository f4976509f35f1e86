"""The machine forms of actions and positions."""

from geometry import SIDES, xyz
from state import LayerTurn, Move, Restore, Retreat, Ruling


def cell_text(cell):
    x, y, z = xyz(cell)
    return f"{'abcdefgh'[x]}{y + 1}{z + 1}"


def action_text(action):
    match action:
        case Move(origin, to, promotion):
            return cell_text(origin) + cell_text(to) + promotion.lower()
        case Retreat(origin, to):
            return cell_text(origin) + cell_text(to)
        case Restore(letter, to):
            return f"{letter}@{cell_text(to)}"
        case LayerTurn(axis, layer, quarters):
            return f"{axis}{layer + 1}{'+h-'[quarters - 1]}"
        case Ruling(word, side):
            return f"{word}:{side}"
    return "pass"


def pieces_text(pieces):
    return "".join(f"{side}{letter}" for side, letter in pieces)


def position_text(game):
    fields = [
        ",".join(f"{cell_text(c)}={pieces_text(game.board[c])}" for c in sorted(game.board)),
        str(game.to_move),
        str(game.round),
        "".join(map(str, game.in_play)),
        "".join(map(str, game.eliminated)),
        ",".join(str(game.points[side]) for side in SIDES),
        pieces_text(sorted(game.reserve, key=lambda p: (p.side, "PNBRQK".index(p.letter)))),
        "".join(str(game.layer_turns[side]) for side in SIDES) if game.profile == "rubik" else "",
    ]
    return " ".join(field or "-" for field in fields)
