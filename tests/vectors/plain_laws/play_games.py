"""Rewrites ../cube-games-2.jsonl, byte for byte, and prints what its games cover.

    python3 -B tests/vectors/plain_laws/play_games.py

This folder implements version 2 of docs/players/cube-chess.md from that page alone, to check the
engine against. It plays from the standard start only. Keep it free of anything taken from the
engine.
"""

import json
import random
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from coverage_counts import ending_events, entry_events
from laws import after, places
from moves import legal_actions
from players import Style, choose, ruling_now
from state import LayerTurn, Retreat, Ruling, new_game
from text_forms import action_text, position_text

OUTPUT = Path(__file__).resolve().parent.parent / "cube-games-2.jsonl"
POSITION_EVERY = 25
POSITIONS_PER_KIND = 2  # in one game, after retreats, after layer turns and after rulings

IDLE = Style()
GREEDY = Style(capture=6, core=4, check=1, mate=30)
HUNTER = Style(capture=2, core=3, check=5, mate=30)
STALKER = Style(capture=-3, check=3, mate=30)
RUNNER = Style(capture=3, core=1, pawn=2)
BUILDER = Style(capture=1, anchor=12, landing=1, layer_turn=-2)
RAIDER = Style(capture=8, anchor=4, landing=7, layer_turn=3)
TWISTER = Style(capture=5, anchor=6, landing=4, layer_turn=8)
MARCHER = Style(capture=6, landing=2, pawn=2, own_stack=4, rest=7)
PILER = Style(capture=4, anchor=4, landing=7, own_stack=7, rest=7, layer_turn=5)


class Table(NamedTuple):
    seed: int
    profile: str
    line_up: str
    rounds: int
    style: Style
    plan: dict | None = None  # see players.ruling_now


def out(*moments):
    """A plan from (entries played, side) pairs, using the three words in turn."""
    words = ("resign", "timeout", "resign", "abandon", "resign")
    return {played: (words[n], side) for n, (played, side) in enumerate(moments)}


TABLES = [
    Table(1, "classic", "123456", 40, GREEDY),
    Table(2, "classic", "123456", 40, HUNTER),
    Table(3, "classic", "123456", 40, HUNTER, {"mated": "resign"}),
    Table(4, "classic", "123456", 40, GREEDY, {"at goal": "resign"}),
    Table(5, "classic", "123456", 10, RUNNER),
    Table(6, "classic", "123456", 40, GREEDY, out((11, 0), (20, 2), (30, 1), (35, 5), (41, 3))),
    Table(7, "classic", "12345", 40, HUNTER),
    Table(8, "classic", "12345", 40, GREEDY, out((22, 1), (40, 0))),
    Table(9, "classic", "1245", 40, GREEDY),
    Table(10, "classic", "1245", 40, HUNTER),
    Table(11, "classic", "135", 40, GREEDY),
    Table(207, "classic", "135", 40, GREEDY),
    Table(12, "classic", "135", 40, HUNTER),
    Table(13, "classic", "135", 40, RUNNER),
    Table(14, "classic", "14", 40, GREEDY),
    Table(15, "classic", "14", 40, HUNTER),
    Table(16, "classic", "14", 40, RUNNER),
    Table(17, "classic", "14", 10, IDLE),
    Table(18, "classic", "14", 40, GREEDY, out((15, 0))),
    Table(19, "classic", "14v25v36", 40, HUNTER),
    Table(20, "classic", "14v25v36", 40, GREEDY, out((45, 0))),
    Table(21, "classic", "14v25v36", 12, HUNTER, out((14, 5), (25, 2))),
    Table(22, "classic", "14v25v36", 40, GREEDY, out((13, 1), (20, 2), (31, 5), (38, 4))),
    Table(23, "classic", "135v246", 40, HUNTER),
    Table(24, "classic", "135v246", 40, GREEDY, out((62, 6))),
    Table(25, "classic", "135v246", 40, HUNTER, out((19, 0), (27, 3), (35, 4), (44, 6))),
    Table(26, "training", "1", 12, GREEDY),
    Table(27, "training", "1", 30, RUNNER),
    Table(28, "training", "1", 12, IDLE, out((5, 0))),
    Table(29, "asgard", "123456", 40, BUILDER),
    Table(30, "asgard", "123456", 40, BUILDER, {"uncovers": "resign"}),
    Table(31, "asgard", "123456", 60, RAIDER),
    Table(47, "asgard", "123456", 40, PILER),
    Table(32, "asgard", "123456", 12, MARCHER),
    Table(33, "asgard", "123456", 15, RAIDER, out((40, 0), (55, 2))),
    Table(34, "asgard", "123456", 40, RAIDER, out((29, 0), (36, 3), (44, 1), (50, 4), (57, 2))),
    Table(35, "rubik", "123456", 40, BUILDER),
    Table(36, "rubik", "123456", 40, BUILDER, {"uncovers": "resign"}),
    Table(37, "rubik", "123456", 60, RAIDER),
    Table(48, "rubik", "123456", 40, PILER),
    Table(38, "rubik", "123456", 40, TWISTER),
    Table(39, "rubik", "123456", 12, TWISTER, out((14, 5), (50, 0))),
    Table(40, "rubik", "123456", 40, RAIDER, out((26, 0), (33, 6), (41, 1), (47, 4), (52, 0))),
    Table(41, "hodge", "12", 40, GREEDY),
    Table(42, "hodge", "12", 40, HUNTER),
    Table(101, "hodge", "12", 40, STALKER),
    Table(103, "hodge", "12", 40, STALKER),
    Table(44, "hodge", "12", 40, RUNNER),
    Table(45, "hodge", "12", 10, IDLE),
    Table(46, "hodge", "12", 40, GREEDY, out((13, 1))),
]


def play(table):
    """Plays one game. Returns its record and the events in it."""
    rng = random.Random(table.seed)
    game = new_game(table.profile, table.line_up, table.rounds)
    history, entries, legal, events = [game], [], [], Counter()
    positions = {"0": position_text(game)}
    while not game.reason:
        actions = legal_actions(game)
        entry = ruling_now(game, len(entries), table.plan or {})
        if entry is None:
            entry = choose(game, actions, table.style, rng)
        game = after(game, entry)
        events.update(entry_events(history[-1], entry, game))
        history.append(game)
        entries.append(entry)
        legal.append(len(actions))
        notable = (
            isinstance(entry, Retreat | LayerTurn | Ruling)
            and sum(type(past) is type(entry) for past in entries) <= POSITIONS_PER_KIND
        )
        if notable or game.reason or len(entries) % POSITION_EVERY == 0:
            positions[str(len(entries))] = position_text(game)
    events.update(ending_events(history))
    record = {
        "rules": f"{table.profile}/2",
        "sides": table.line_up,
        "rounds": table.rounds,
        "actions": " ".join(map(action_text, entries)),
        "legal": legal,
        "positions": positions,
        "places": places(game),
        "reason": game.reason,
    }
    return record, events


def main():
    lines, totals, entries = [], Counter(), 0
    for table in TABLES:
        record, events = play(table)
        lines.append(json.dumps(record, separators=(",", ":")) + "\n")
        totals += events
        entries += len(record["legal"])
    size = OUTPUT.write_bytes("".join(lines).encode("ascii"))
    for name, count in sorted(totals.items()):
        print(f"{count:5} {name}")
    print(f"{len(lines)} games, {entries} entries, {size} bytes")


if __name__ == "__main__":
    main()
