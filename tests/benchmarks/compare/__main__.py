"""Blockbound, Ursina and a bare ModernGL loop draw the same boxes in turn. Linux only.

    python3.12 -m venv ursina-venv && ursina-venv/bin/pip install "ursina==8.3.*"
    python -m tests.benchmarks.compare --ursina-python ursina-venv/bin/python

With no DISPLAY it starts an Xvfb of its own, whose pixels give the pictures and the time to the first frame.
Timings are noisy, so compare only within one run.
"""

import os
import shutil
import sys
from argparse import ArgumentParser, ArgumentTypeError, RawDescriptionHelpFormatter
from collections import defaultdict
from compileall import compile_dir
from contextlib import nullcontext
from itertools import product
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.benchmarks.compare.contest import NAMES, ROOT, URSINA, command, measure
from tests.benchmarks.compare.field import HEIGHT, SIZE, WIDTH, write_field
from tests.xvfb import private_desktop

RATIOS = (*((name, "blockbound") for name in URSINA), ("blockbound", "bare"))


def count(text):
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError("give a whole number, 1 or more")
    return int(text)


def program(text):
    if not (found := shutil.which(text)):
        raise ArgumentTypeError(f"there is no program {text}")
    return Path(found).absolute()  # not resolved, which would lead out of its venv


def read_arguments():
    parser = ArgumentParser(
        f"python -m {__package__}", description=__doc__, formatter_class=RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("--ursina-python", type=program, metavar="PATH", help="a Python that has Ursina 8.3")
    add("--boxes", type=count, nargs="+", default=[100, 1000, 10_000], metavar="N", help="the fields' sizes")
    add("--frames", type=count, default=100, metavar="N", help="frames timed in each run (100)")
    add("--rounds", type=count, default=3, metavar="N", help="runs of each contender on each field (3)")
    add("--contenders", nargs="+", choices=NAMES, default=list(NAMES), help="which to run (all)")
    add("--pictures", type=Path, metavar="DIR", help="save a frame of each contender on each field here")
    args = parser.parse_args()
    args.contenders = [name for name in NAMES if name in args.contenders]
    if not args.ursina_python and set(args.contenders) & set(URSINA):
        print("Ursina is skipped: give --ursina-python to include it.\n")
        args.contenders = [name for name in args.contenders if name not in URSINA]
    if not args.contenders:
        parser.error("there is no contender left to run")
    if args.pictures and os.environ.get("DISPLAY"):
        parser.error("--pictures reads the screen of a private Xvfb; unset DISPLAY")
    if not os.environ.get("DISPLAY") and not (shutil.which("Xvfb") and shutil.which("xdotool")):
        parser.error("there is no DISPLAY; install Xvfb and xdotool, or run this on a desktop")
    return args


def run_rounds(args, desktop, folder):
    """Contenders take turns within each round, so that a slow minute does not fall on one of them."""
    fields = {boxes: write_field(boxes, folder) for boxes in args.boxes}
    readings = defaultdict(list)
    for round_, boxes, name in product(range(args.rounds), fields, args.contenders):
        picture = args.pictures / f"{name}-{boxes}.png" if args.pictures and round_ == 0 else None
        words = command(name, fields[boxes], args.frames, args.ursina_python)
        reading = measure(words, fields[boxes], desktop, picture)
        readings[boxes, name].append(reading)
        print(f"Round {round_ + 1}, {boxes:,} boxes, {name}: {reading.median_ms:.1f} ms", file=sys.stderr)
    return readings


def print_table(title, headings, rows):
    print(f"\n{title}\n")
    for cells in (["Boxes", *headings], ["---:"] * (len(headings) + 1), *rows):
        print(f"| {' | '.join(cells)} |")


def print_report(args, readings, watched):
    def middle(boxes, name, figure="median_ms"):
        return median(getattr(reading, figure) for reading in readings[boxes, name])

    def print_figure(title, figure, style):
        rows = [[f"{n:,}", *(f"{middle(n, name, figure):{style}}" for name in names)] for n in args.boxes]
        print_table(title, [NAMES[name] for name in names], rows)

    names = args.contenders
    renderers = " and ".join(sorted({run.renderer for runs in readings.values() for run in runs}))
    print(f"{WIDTH}x{HEIGHT} on {renderers}, {len(os.sched_getaffinity(0))} cores.")
    print(f"Each figure is the median over the rounds ({args.rounds}, of {args.frames} frames).")
    print_figure("Median milliseconds a frame:", "median_ms", ",.1f")
    if pairs := [pair for pair in RATIOS if set(pair) <= set(names)]:
        rows = [[f"{n:,}", *(f"{middle(n, a) / middle(n, b):.2f}" for a, b in pairs)] for n in args.boxes]
        print_table("Ratios of those times:", [f"{NAMES[a]} / {NAMES[b]}" for a, b in pairs], rows)
    if watched:
        print_figure("Seconds from starting the process to its first frame:", "first_frame_seconds", ".2f")
    else:
        print("\nThe first frame is timed only on a private Xvfb: unset DISPLAY.")
    print_figure("Peak resident memory, in MB:", "peak_megabytes", ".0f")


def main():
    args = read_arguments()
    if args.pictures:
        args.pictures.mkdir(parents=True, exist_ok=True)
    for package in ("engine", "game", "tests/benchmarks"):  # as pip has done for Ursina
        compile_dir(ROOT / package, quiet=1)
    screen = nullcontext() if os.environ.get("DISPLAY") else private_desktop(SIZE)
    with screen as desktop, TemporaryDirectory() as folder:
        readings = run_rounds(args, desktop, Path(folder))
    print_report(args, readings, watched=desktop is not None)


if __name__ == "__main__":
    main()
