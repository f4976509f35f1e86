"""Drives `sixfold uci` with python-chess, a client that checks what it is told.

Usage: python_client.py PROGRAM
"""

import logging
import sys
import unittest

import chess
import chess.engine
from chess.engine import Limit

PATIENCE_S = 120


class PythonClient(unittest.TestCase):
    def setUp(self) -> None:
        # python-chess only logs a line that it cannot read.
        self.enterContext(self.assertNoLogs("chess.engine", logging.WARNING))
        self.engine = chess.engine.SimpleEngine.popen_uci([sys.argv[1], "uci"], timeout=PATIENCE_S)
        self.addCleanup(self.engine.quit)

    def test_plays_a_game_to_its_end(self) -> None:
        self.engine.configure({"Hash": 4, "Threads": 2, "Skill Level": 5, "Clear Hash": None})
        board = chess.Board()
        while not board.is_game_over():
            move = self.engine.play(board, Limit(depth=2), info=chess.engine.INFO_ALL).move
            assert move is not None
            board.push(move)

    def test_analyses_several_lines(self) -> None:
        board = chess.Board("k7/8/1K6/8/8/8/8/7R w - - 0 1")
        lines = self.engine.analyse(board, Limit(depth=5), multipv=3)
        self.assertEqual(lines[0]["score"].white(), chess.engine.Mate(1))
        self.assertEqual(len({line["pv"][0] for line in lines}), 3)

    def test_ponders_through_hits_and_misses(self) -> None:
        board = chess.Board()
        clock = Limit(white_clock=60, black_clock=60, depth=4)
        for hit in (True, False, True, True, False):
            result = self.engine.play(board, clock, ponder=True)
            assert result.move is not None and result.ponder is not None
            board.push(result.move)
            other = next(move for move in board.legal_moves if move != result.ponder)
            board.push(result.ponder if hit else other)

    def test_castles_in_chess960(self) -> None:
        board = chess.Board("1k6/8/8/8/8/8/8/RK5R w HA - 0 1", chess960=True)
        castling = board.parse_san("O-O-O")
        result = self.engine.play(board, Limit(depth=3), root_moves=[castling])
        self.assertEqual(result.move, castling)
        board.push(castling)
        self.assertIn(self.engine.play(board, Limit(depth=3)).move, board.legal_moves)

    def test_stops_an_endless_analysis(self) -> None:
        board = chess.Board()
        with self.engine.analysis(board) as analysis:
            next(info for info in analysis if info.get("depth", 0) >= 4)
            analysis.stop()
            self.assertIn(analysis.wait().move, board.legal_moves)
        self.engine.ping()


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
