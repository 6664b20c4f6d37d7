"""Draws time against n for nqueens and other counters: speed_chart.py FIGURES.csv CHART.svg

Measured and quoted times get a panel each. The first row is the headline, and is drawn in both.
"""

import csv
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

PANELS = {
    "measured": "Wall time, measured by this project",
    "quoted": "nqueens beside times quoted by their authors (dashed)",
}
COLOURS = ["#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#555555"]
MARKERS = [4, 8, 10, 12, 6, 14]  # gnuplot's open shapes, which stay legible where they overlap

SETTINGS = """
set terminal svg size 940,540 font 'sans-serif,13' background 'white' noenhanced
set logscale y
set ytics ('10 ms' 0.01, '0.1 s' 0.1, '1 s' 1, '10 s' 10, '1 min' 60, '10 min' 600, \
           '1 h' 3600, '10 h' 36000) nomirror
set xtics 1 nomirror
set xlabel 'Board size n' offset 0,0.5
set border 3
set grid ytics linetype 1 linecolor '#dddddd'
set bmargin at screen 0.37
set multiplot layout 1,2
"""


@dataclass
class Curve:
    title: str
    basis: str
    seconds: dict[int, float]


def read_curves(path: Path) -> list[Curve]:
    lines = path.read_text(encoding="utf-8-sig").splitlines()
    curves = []
    for row in csv.DictReader(line for line in lines if not line.startswith("#")):
        title, basis = f"{row.pop('program')}: {row.pop('hardware')}", row.pop("basis")
        if basis not in PANELS:
            sys.exit(f"{path}: the basis of {title} must be {' or '.join(PANELS)}")
        curves.append(Curve(title, basis, {int(n): float(time) for n, time in row.items() if time}))
    return curves


def quoted(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def panel(basis: str, left: float, headline: Curve, others: list[Curve]) -> str:
    dashes = 2 if basis == "quoted" else 1
    styles = ["linecolor '#0072b2' linewidth 3 pointtype 7"] + [
        f"linecolor '{colour}' linewidth 1.5 dashtype {dashes} pointtype {marker}"
        for colour, marker in zip(COLOURS, MARKERS)
    ]
    curves = [headline] + [curve for curve in others if curve.basis == basis]
    if len(curves) > len(styles):
        sys.exit(f"there are styles for only {len(styles)} curves in a panel")
    plots = [
        f"'-' with linespoints {style} pointsize 0.8 title {quoted(curve.title)}"
        for curve, style in zip(curves, styles)
    ]
    script = f"set title {quoted(PANELS[basis])}\n"
    script += f"set key at screen {left},0.26 left top Left reverse font ',12'\n"
    script += f"plot {', '.join(plots)}\n"
    for curve in curves:
        script += "".join(f"{n} {time}\n" for n, time in curve.seconds.items()) + "e\n"
    return script


def draw(curves: list[Curve]) -> bytes:
    sizes = [n for curve in curves for n in curve.seconds]
    times = [time for curve in curves for time in curve.seconds.values()]
    script = f"set xrange [{min(sizes) - 0.3}:{max(sizes) + 0.3}]\n"
    script += f"set yrange [{min(times) / 2}:{max(times) * 2}]\n{SETTINGS}"
    for place, basis in enumerate(PANELS):
        script += panel(basis, 0.04 + place / 2, curves[0], curves[1:])
    script += "unset multiplot\n"
    return subprocess.check_output(["gnuplot", "-d"], input=script.encode())


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    Path(sys.argv[2]).write_bytes(draw(read_curves(Path(sys.argv[1]))))
