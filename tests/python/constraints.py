"""Mixes --board, --place and --block in every order, against a brute force: python3 constraints.py

The command must be on the path, and the module on Python's.
"""

import itertools
import json
import random
import subprocess
import unittest
from pathlib import Path

import nqueens
from module import plain_solutions

N = 7
SQUARES = list(itertools.product(range(N), repeat=2))


def run(*words):
    return subprocess.run(["nqueens", *words], capture_output=True, text=True)


def flags(name, squares):
    return [word for row, column in squares for word in (name, f"{row + 1},{column + 1}")]


def write_board(queens, blocked):
    marks = {**dict.fromkeys(blocked, "x"), **dict.fromkeys(queens, "Q")}
    rows = ("".join(marks.get((row, column), ".") for column in range(N)) for row in range(N))
    Path("board.txt").write_text("\n".join(rows) + "\n")


class Mixing(unittest.TestCase):
    def test_every_order_gives_the_brute_forces_answer(self):
        every, chance = plain_solutions(N), random.Random(7)
        for trial, order in enumerate(2 * list(itertools.permutations(range(3)))):
            kept = list(enumerate(chance.choice(every)))
            place = chance.sample(kept, 1 + trial % 2)
            block = chance.sample([square for square in SQUARES if square not in kept], 8)
            wanted = [
                columns
                for columns in every
                if all(columns[row] == column for row, column in place)
                and all(columns[row] != column for row, column in block)
            ]
            write_board(place[1:], block[4:])
            groups = [["--board", "board.txt"], flags("--place", place[:1])]
            groups.append(flags("--block", block[:4]))
            words = [word for index in order for word in groups[index]]
            lines = [" ".join(str(column + 1) for column in columns) for columns in wanted]
            self.assertEqual(run(*words).stdout, f"{len(wanted)}\n", words)
            self.assertEqual(run("list", *words).stdout.splitlines(), lines, words)
            self.assertEqual(run("solve", *words, "--format=columns").stdout, lines[0] + "\n")
            found = run("solve", *words, "--format=columns", "--method=any").stdout
            self.assertIn(found.strip(), lines, words)
            estimate = json.loads(run("estimate", *words, "--format=json").stdout)
            self.assertEqual(estimate["count"], str(len(wanted)), words)
            self.assertEqual(nqueens.count(N, place=place, block=block), len(wanted))
            self.assertEqual(list(nqueens.solutions(N, place=place, block=block)), wanted)
            self.assertEqual(nqueens.solve(N, place=place, block=block), wanted[0])

    def test_a_second_board_and_a_square_off_the_board_are_refused(self):
        write_board([], [])
        for command in ("count", "estimate", "list", "solve"):
            for words, cause in (
                (["--board", "board.txt", "--board", "board.txt"], "a second --board"),
                (["--board", "board.txt", "--block", "8,1"], "off the board"),
                (["--place", "1,8", "--board", "board.txt"], "off the board"),
                (["8", "--block", "40,40"], "off the board"),
            ):
                refusal = run(command, *words)
                self.assertEqual((refusal.returncode, refusal.stdout), (2, ""), words)
                self.assertIn(cause, refusal.stderr)


if __name__ == "__main__":
    unittest.main()
