"""The engine through python-chess, the client library of lichess-bot, in both protocols."""

import logging
import os
import unittest

import chess
import chess.engine
from chess.engine import Limit, Mate, Opponent, SimpleEngine

COMMAND = [os.environ["CELLMATE"], "--backend", "model"]
MATE_IN_TWO = "k7/8/2K5/8/8/8/8/7R w - - 0 1"
MATED_IN_ONE = "k7/8/1K6/8/8/8/8/7R b - - 0 1"


class BothProtocols:
    def setUp(self):
        # python-chess logs a warning for every line that it does not expect.
        self.enterContext(self.assertNoLogs("chess.engine", logging.WARNING))
        self.engine = self.enterContext(self.popen(COMMAND, timeout=120))

    def test_a_whole_game_is_legal(self):
        board = chess.Board()
        while not board.is_game_over(claim_draw=True):
            limit = Limit(depth=4 if board.turn else 1)
            played = self.engine.play(board, limit, info=chess.engine.INFO_ALL)
            self.assertEqual(played.info["pv"][0], played.move)
            self.assertIn(played.move, board.legal_moves)
            board.push(played.move)

    def test_mates_are_scored_in_moves_for_either_side(self):
        for fen, moves in [(MATE_IN_TWO, 2), (MATED_IN_ONE, -1)]:
            info = self.engine.analyse(chess.Board(fen), Limit(depth=8))
            self.assertEqual(info["score"].relative, Mate(moves))

    def test_clocks_and_taking_back(self):
        board = chess.Board()
        limit = Limit(white_clock=0.5, black_clock=0.5, white_inc=0.01, black_inc=0.01)
        for _ in range(2):
            for _ in range(4):
                move = self.engine.play(board, limit).move
                self.assertIn(move, board.legal_moves)
                board.push(move)
            for _ in range(3):
                board.pop()

    def test_a_node_limit_is_exact(self):
        played = self.engine.play(chess.Board(), Limit(nodes=5000), info=chess.engine.INFO_BASIC)
        self.assertEqual(played.info["nodes"], 5000)

    def test_analysis_keeps_to_its_root_moves(self):
        roots = [chess.Move.from_uci(text) for text in ["h2h4", "g2g4"]]
        info = self.engine.analyse(chess.Board(), Limit(depth=4), root_moves=roots)
        self.assertIn(info["pv"][0], roots)

    def test_pondering_on_a_wrong_and_a_right_guess(self):
        board = chess.Board()
        for guess_is_right in [False, True, False]:
            played = self.engine.play(board, Limit(depth=5), ponder=True, info=chess.engine.INFO_PV)
            self.assertIn(played.move, board.legal_moves)
            board.push(played.move)
            guess = played.ponder or played.info["pv"][1]
            board.push(next(m for m in board.legal_moves if (m == guess) == guess_is_right))

    def test_an_option_takes_effect(self):
        self.engine.configure({self.skill_option: 1})
        played = self.engine.play(chess.Board(), Limit(depth=6), info=chess.engine.INFO_BASIC)
        self.assertLess(played.info["depth"], 6)


class Uci(BothProtocols, unittest.TestCase):
    popen = SimpleEngine.popen_uci
    skill_option = "Skill Level"

    def test_the_settings_of_lichess_bot_start_a_game_with_no_warning(self):
        self.engine.configure(
            {
                "Move Overhead": 100,
                "Threads": 4,
                "Hash": 512,
                "SyzygyPath": "./syzygy/",
                "UCI_ShowWDL": True,
            }
        )
        self.engine.send_opponent_information(opponent=Opponent("A name", "BOT", 2000, True))
        self.engine.ping()
        played = self.engine.play(chess.Board(), Limit(depth=1), info=chess.engine.INFO_ALL)
        self.assertEqual(played.info["wdl"].relative.total(), 1000)

    def test_several_lines(self):
        lines = self.engine.analyse(chess.Board(), Limit(depth=4), multipv=3)
        self.assertEqual(len({line["pv"][0] for line in lines}), 3)


class XBoard(BothProtocols, unittest.TestCase):
    popen = SimpleEngine.popen_xboard
    skill_option = "SkillLevel"

    def test_the_losing_side_takes_a_draw(self):
        for fen, taken in [(MATE_IN_TWO, False), (MATED_IN_ONE, True)]:
            played = self.engine.play(chess.Board(fen), Limit(depth=4), draw_offered=True)
            self.assertEqual(played.draw_offered, taken)
