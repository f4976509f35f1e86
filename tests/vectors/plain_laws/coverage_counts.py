"""Names what happens in a game, so that the generator can count what the vectors cover."""

from geometry import CORE
from laws import places, score, teams_in_play
from moves import checkers, is_mated
from state import LayerTurn, Move, Pass, Restore, Retreat, Ruling


def kind_of(game):
    return "teams" if len(game.teams[0]) > 1 else game.profile


def ruling_events(game, ruling, later):
    turn = "on" if ruling.side == game.to_move else "off"
    yield f"elimination {turn} turn, {kind_of(game)}"
    yield f"ruling {ruling.word}"
    if len(teams_in_play(later)) == len(teams_in_play(game)):
        yield "elimination of an ally whose team plays on"
    if later.round > game.round:
        yield "elimination that ends a round"
    if later.reason == "assembly" and turn == "off":
        yield "elimination that uncovers an assembly"
    if game.goal and game.points[ruling.side] >= game.goal:
        yield "elimination of a side at the goal"
    if turn == "on" and is_mated(game, ruling.side):
        yield "elimination of a mated side"


def move_events(game, move, later):
    if move.promotion:
        yield f"promotion to {move.promotion}"
        yield f"promotion, {kind_of(game)}"
    if move.to not in game.board:
        return
    if not game.has_stacks:
        yield "capture"
    elif move.to in CORE:
        own = game.board[move.to][-1].side == game.to_move
        yield "landing on one's own piece" if own else "landing on a rival"
    elif len(later.reserve) > len(game.reserve):
        yield "knockback to the reserve"
    else:
        yield "knockback to a home slot"


def entry_events(game, entry, later):
    match entry:
        case Ruling():
            yield from ruling_events(game, entry, later)
        case Move():
            yield from move_events(game, entry, later)
        case Retreat():
            yield f"mate with retreat, {kind_of(game)}"
            if len(checkers(game, game.to_move)) > 1:
                yield f"mate with several checking sides, {kind_of(game)}"
        case Restore():
            yield "restore"
        case LayerTurn():
            yield "layer turn"
            yield f"layer turn about {entry.axis} by {entry.quarters} quarters"
        case Pass():
            yield f"pass, {kind_of(game)}"


def teams_at_goal(game):
    return [team for team in teams_in_play(game) if game.goal and score(game, team) >= game.goal]


def ending_events(history):
    game = history[-1]
    yield f"end by {game.reason}"
    yield f"end by {game.reason}, {kind_of(game)}"
    team_places = [places(game)[team[0] - 1] for team in game.teams]
    if len(set(team_places)) < len(team_places):
        yield "tied places"
    if team_places.count(1) > 1:
        yield "tied first place"
    if game.reason == "goal":
        first = next(teams_at_goal(past) for past in history if teams_at_goal(past))[0]
        if first in teams_in_play(game) and places(game)[first[0] - 1] > 1:
            yield "first to the goal overtaken"
