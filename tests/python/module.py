"""Tests the module that is first on the path: python3 module.py"""

import itertools
import multiprocessing
import os
import signal
import tempfile
import threading
import time
import unittest
import warnings
import zlib
from pathlib import Path

import nqueens


def plain_solutions(n):
    return [
        columns
        for columns in itertools.permutations(range(n))
        if len({r + c for r, c in enumerate(columns)}) == n
        and len({r - c for r, c in enumerate(columns)}) == n
    ]


class Counting(unittest.TestCase):
    def test_published_values(self):
        self.assertEqual([nqueens.count(n) for n in range(9)], [1, 1, 0, 0, 2, 10, 4, 40, 92])
        self.assertEqual(nqueens.count(16, engine="checkerboard", threads=2), 14772512)
        self.assertEqual(nqueens.count(8, sequence="A002562"), 12)
        self.assertEqual(nqueens.count(8, sequence="A059963"), [4, 8, 16, 18, 18, 16, 8, 4])
        self.assertEqual(nqueens.count(1, sequence="A059963"), [1])
        self.assertEqual(nqueens.count(1, sequence="first-column"), [1])
        self.assertEqual(nqueens.count(13, sequence="torus"), 4524)

    def test_boards_agree_with_a_plain_search(self):
        every = plain_solutions(7)
        self.assertEqual(list(nqueens.solutions(7)), every)
        for queen, blocked in itertools.product([(0, 0), (2, 5), (6, 3)], [(1, 4), (2, 5), (5, 0)]):
            board = {"place": [queen], "block": [blocked]}
            wanted = [s for s in every if s[queen[0]] == queen[1] and s[blocked[0]] != blocked[1]]
            self.assertEqual(nqueens.count(7, **board), len(wanted))
            self.assertEqual(list(nqueens.solutions(7, **board)), wanted)
            self.assertEqual(nqueens.solve(7, **board), wanted[0] if wanted else None)
        self.assertEqual(nqueens.count(8, place=[(0, 0), (3, 3)]), 0)

    def test_large_boards_are_solved_and_listed_lazily(self):
        self.assertTrue(nqueens.is_solution(next(nqueens.solutions(20))))
        self.assertTrue(nqueens.is_solution(nqueens.solve(1000)))
        found = nqueens.solve(50, place=[(49, 40)])
        self.assertTrue(nqueens.is_solution(found) and found[49] == 40)
        self.assertIsNone(nqueens.solve(3))
        for columns in ([0, 1], [1, 3, 0, 1], [2, 4, 1, 3], [-1, 1, 3, 0], [1, 3, 0, 2 + 2**32]):
            self.assertFalse(nqueens.is_solution(columns))

    def test_a_mapping_takes_rows_to_columns_and_a_set_is_refused(self):
        self.assertTrue(nqueens.is_solution({3: 2, 0: 1, 1: 3, 2: 0}))
        self.assertFalse(nqueens.is_solution({1: 1, 3: 3, 0: 0, 2: 2}))
        self.assertFalse(nqueens.is_solution({1: 1, 2: 3, 3: 0, 4: 2}))
        for unordered in ({1, 3, 0, 2}, frozenset([0]), {1: 1, 3: 3, 0: 0, 2: 2}.keys()):
            self.assertRaises(ValueError, nqueens.is_solution, unordered)

    def test_a_huge_board_keeps_its_time_limit(self):
        self.assertRaises(TimeoutError, nqueens.solve, 10**9, time_limit=0.01)

    def test_unique_and_the_sequences_names(self):
        self.assertEqual(nqueens.count(8, unique=True), 12)
        self.assertEqual(nqueens.count(13, sequence="torus"), 4524)
        self.assertEqual(nqueens.count(4, sequence="first-column"), [0, 1, 1, 0])
        self.assertEqual(list(nqueens.solutions(6, unique=True)), [(1, 3, 5, 0, 2, 4)])
        self.assertEqual(len(list(nqueens.solutions(8, unique=True))), 12)
        self.assertRaises(ValueError, nqueens.count, 8, unique=True, sequence="torus")
        self.assertRaises(ValueError, nqueens.solutions, 8, unique=True, place=[(0, 0)])
        self.assertRegex(nqueens.__doc__, r"(?s)^[^\n]*\n\n    count\(n\).*torus +A051906")

    def test_an_estimate_is_near(self):
        found = nqueens.estimate(16, threads=1, time_limit=0.5)
        self.assertAlmostEqual(found.solutions / 14772512, 1, delta=0.3)
        self.assertTrue(found.seconds > 0 and found.threads == 1)

    def test_bad_arguments(self):
        for n in (-1, 33, 2**32 + 8, 8.0, "8", None):
            for function in (nqueens.count, nqueens.estimate, nqueens.solutions):
                self.assertRaises(ValueError, function, n)
        for bad in (
            {"sequence": "A1"},
            {"engine": 1},
            {"threads": 0},
            {"threads": 5000},
            {"time_limit": 0},
            {"time_limit": "1"},
            {"place": [(8, 0)]},
            {"block": [(0, -1)]},
            {"place": (1, 2)},
            {"place": [(0, 0), (1, 1)], "sequence": "A002562"},
            {"checkpoint": 3},
            {"checkpoint": "a\0b"},
        ):
            self.assertRaises(ValueError, nqueens.count, 8, **bad)
        self.assertRaises(ValueError, nqueens.solve, 65, place=[(0, 0)])
        self.assertRaises(ValueError, nqueens.is_solution, [1.0, 3, 0, 2])


class Running(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.checkpoint = Path(folder.name, "c")

    def test_a_time_limit_leaves_a_checkpoint_that_resumes(self):
        self.assertRaises(
            TimeoutError, nqueens.count, 17, checkpoint=self.checkpoint, time_limit=1e-9
        )
        self.assertEqual(nqueens.count(17, checkpoint=self.checkpoint), 95815104)
        self.assertRaises(ValueError, nqueens.count, 16, checkpoint=self.checkpoint)
        self.assertRaises(OSError, nqueens.count, 8, checkpoint=self.checkpoint / "no" / "c")

    def test_progress_moves_and_an_exception_from_it_stops_the_count(self):
        seen = []

        def follow(progress):
            seen.append((progress, threading.current_thread()))
            if progress.units_done > 0:
                raise KeyError("enough")

        asked = {"engine": "bitmask", "checkpoint": self.checkpoint}
        self.assertRaises(KeyError, nqueens.count, 21, progress=follow, **asked)
        last, thread = seen[-1]
        self.assertTrue(0 < last.fraction < 1 and last.seconds_left > 0)
        self.assertIs(thread, threading.current_thread())
        self.assertGreaterEqual(self.checkpoint.read_text().count("\nunit "), last.units_done)
        with self.assertRaisesRegex(TimeoutError, r"n = 21 is \d+\.\d% done"):
            nqueens.count(21, time_limit=1e-9, **asked)

    def test_a_forged_total_raises_and_damage_warns(self):
        nqueens.count(9, threads=1, checkpoint=self.checkpoint)
        *lines, last = self.checkpoint.read_text().splitlines()
        self.checkpoint.write_text("\n".join([*lines[:3], "junk", *lines[3:], last, ""]))
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            self.assertEqual(nqueens.count(9, checkpoint=self.checkpoint), 352)
        self.assertEqual(len(caught), 1)
        words = last.split()[:-1]
        body = " ".join([*words[:2], str(int(words[2]) + 8), *words[3:]])
        crc = zlib.crc32(body.encode(), int(lines[0][-8:], 16))
        self.checkpoint.write_text("\n".join([*lines, f"{body} {crc:08x}", ""]))
        self.assertRaises(nqueens.WrongCountError, nqueens.count, 9, checkpoint=self.checkpoint)

    # Uninterrupted, the count would take years. The signal comes from another Python thread.
    def test_ctrl_c_stops_a_count_and_frees_its_checkpoint(self):
        def interrupt():
            while not self.checkpoint.exists():
                time.sleep(0.01)
            os.kill(os.getpid(), signal.SIGINT)

        asked = {"engine": "bitmask", "checkpoint": self.checkpoint}
        threading.Thread(target=interrupt, daemon=True).start()
        self.assertRaises(KeyboardInterrupt, nqueens.count, 26, **asked)
        self.assertRaises(TimeoutError, nqueens.count, 26, time_limit=1e-9, **asked)

    def test_a_forked_child_counts_after_its_parent(self):
        self.assertEqual(count_on_a_team(11), 2680)
        with multiprocessing.get_context("fork").Pool(2) as pool:
            self.assertEqual(pool.map_async(count_on_a_team, [10, 12]).get(100), [724, 14200])


def count_on_a_team(n):
    return nqueens.count(n, threads=3)


if __name__ == "__main__":
    unittest.main()
