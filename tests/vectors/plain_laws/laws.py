"""What actions and rulings do: points, the turn, the end of the game and the places."""

from geometry import CORE, SIDES, TARGETS, turned
from moves import board_after, checkers, empty_slots, is_mated
from state import (
    ASSEMBLY,
    HIT_POINTS,
    LAYER_TURN_COST,
    MATE_POINTS,
    PIECE_POINTS,
    LayerTurn,
    Move,
    Pass,
    Piece,
    Restore,
    Ruling,
)


def anchors(game, side):
    count = 0
    for cell, letter in TARGETS[side]:
        stack = game.board.get(cell, ())
        if (side, letter) in stack and stack[-1].side == side:
            count += 1
    return count


def income(game, side):
    if game.has_stacks:
        return anchors(game, side)
    in_core = sum(cell in game.board and game.board[cell][-1].side == side for cell in CORE)
    return min(in_core, game.max_core_income)


def score(game, team):
    return sum(game.points[side] for side in team)


def teams_in_play(game):
    return [team for team in game.teams if any(side in game.in_play for side in team)]


def mate_scorer(game, mated):
    if game.profile == "hodge":
        return 3 - mated
    return min(checkers(game, mated), key=lambda side: (mated - side) % 6)


def act_with_check(game, action):
    """Classic, Training and Hodge."""
    side = game.to_move
    if not isinstance(action, Move) and is_mated(game, side) and game.profile != "training":
        game.points[mate_scorer(game, side)] += MATE_POINTS
    if isinstance(action, Pass):
        return
    if action.to in game.board:
        game.points[side] += PIECE_POINTS[game.board[action.to][-1].letter]
    game.board = board_after(game, side, action)


def move_with_stacks(game, move):
    board, side = game.board, game.to_move
    stack = board.pop(move.origin)
    if len(stack) > 1:
        board[move.origin] = stack[:-1]
    there = board.get(move.to, ())
    if there and there[-1].side != side:
        game.points[side] += HIT_POINTS
    if move.to in CORE:
        board[move.to] = (*there, stack[-1])
        return
    board[move.to] = (stack[-1],)
    if there:
        (captured,) = there
        slots = empty_slots(game, captured)
        if slots:
            board[slots[0]] = (captured,)
        else:
            game.reserve.append(captured)


def act_with_stacks(game, action):
    """Asgard and Rubik."""
    side = game.to_move
    if isinstance(action, Move):
        move_with_stacks(game, action)
    elif isinstance(action, Restore):
        game.reserve.remove(Piece(side, action.letter))
        game.board[action.to] = (Piece(side, action.letter),)
    elif isinstance(action, LayerTurn):
        game.points[side] -= LAYER_TURN_COST
        game.layer_turns[side] -= 1
        game.board = {turned(cell, *action): stack for cell, stack in game.board.items()}


def pass_the_turn(game):
    """Steps 2 and 3 of "After each action", and then the rest."""
    later = [side for side in game.in_play if side > game.to_move]
    game.to_move = (later or game.in_play)[0]
    if not later:
        game.round += 1
        if game.goal and any(score(game, team) >= game.goal for team in teams_in_play(game)):
            game.reason = "goal"
            return
    judge_limit_and_assembly(game)


def judge_limit_and_assembly(game):
    """Steps 4 and 5."""
    if game.round > game.round_limit:
        game.reason = "round-limit"
    elif game.has_stacks and anchors(game, game.to_move) >= ASSEMBLY[game.profile]:
        game.reason = "assembly"


def eliminate(game, side):
    game.in_play.remove(side)
    game.eliminated.append(side)
    game.layer_turns[side] = 0
    if len(teams_in_play(game)) <= 1:
        game.reason = "last-standing"
        return
    kept = {c: tuple(p for p in stack if p.side != side) for c, stack in game.board.items()}
    game.board = {cell: stack for cell, stack in kept.items() if stack}
    game.reserve = [piece for piece in game.reserve if piece.side != side]
    if side == game.to_move:
        pass_the_turn(game)
    else:
        judge_limit_and_assembly(game)


def after(game, entry):
    """The game after a legal action or a ruling."""
    game = game.copy()
    if isinstance(entry, Ruling):
        eliminate(game, entry.side)
        return game
    if game.has_stacks:
        act_with_stacks(game, entry)
    else:
        act_with_check(game, entry)
    game.points[game.to_move] += income(game, game.to_move)
    pass_the_turn(game)
    return game


def places(game):
    """The places of sides 1 to 6: one more than the number of teams ahead, or 0 with no seat."""

    def merit(team):
        if game.reason == "assembly" and game.to_move in team:
            return 2, 0
        if team in teams_in_play(game):
            return 1, score(game, team)
        return 0, max(game.eliminated.index(side) for side in team)

    place = dict.fromkeys(SIDES, 0)
    for team in game.teams:
        for side in team:
            place[side] = 1 + sum(merit(other) > merit(team) for other in game.teams)
    return list(place.values())
