"""Runs one contender in a process of its own, and watches it from outside, the same way for all."""

import json
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from engine.host.images import png_bytes
from tests.benchmarks.compare.field import HEIGHT, WIDTH
from tests.xvfb import running, wait_for

ROOT = Path(__file__).parents[3]
NAMES = {
    "blockbound": "Blockbound",
    "entities": "Ursina, entities",
    "combined": "Ursina, combined",
    "untuned": "Ursina, combined, untuned",
    "bare": "Bare loop",
}
URSINA = ("entities", "combined", "untuned")
WATCH_SECONDS = 0.01  # between looks at the screen, until the first frame
REST_SECONDS = 0.1  # between looks at the memory, which are rare so as not to disturb the timing


class Reading(NamedTuple):
    median_ms: float
    first_frame_seconds: float | None  # known only on a private desktop, whose pixels can be read
    peak_megabytes: float
    renderer: str


def command(contender, field, frames, ursina_python):
    if contender == "blockbound":
        options = ["--quality", "medium", "--size", f"{WIDTH}x{HEIGHT}", "--frames", str(frames), "--json"]
        return [sys.executable, "run.py", "bench", field.course_file, *options]
    if contender == "bare":
        return [sys.executable, "-m", f"{__package__}.bare_loop", field.scene_file, str(frames)]
    return [ursina_python, "-m", f"{__package__}.ursina_boxes", field.scene_file, str(frames), contender]


def measure(words, field, desktop, picture):
    """Run a command to its end. `desktop` is None on the user's own display, and `picture` a path or None."""
    if desktop:
        wait_for(lambda: not shows_field(desktop.grab(), field), "the last window to close")
    with tempfile.TemporaryFile("w+") as output:
        env, began = desktop.env if desktop else None, time.perf_counter()
        with running(words, cwd=ROOT, env=env, stdout=output, stderr=subprocess.STDOUT) as process:
            first_frame, pixels, peak = None, None, 0.0
            while desktop and first_frame is None and process.poll() is None:
                time.sleep(WATCH_SECONDS)
                if shows_field(seen := desktop.grab(), field):
                    first_frame = time.perf_counter() - began
                    pixels = seen
            while process.poll() is None:
                peak = max(peak, peak_megabytes(process.pid))
                # The picture is the last frame, since Ursina's first has no shadows yet.
                if picture and shows_field(seen := desktop.grab(), field):
                    pixels = seen
                time.sleep(REST_SECONDS)
        output.seek(0)
        printed = output.read()
    results = re.findall(r"^\{.*\}$", printed, re.MULTILINE)
    if process.returncode or not results or (desktop and first_frame is None):
        sys.exit(f"This did not draw the field and time it: {' '.join(map(str, words))}\n{printed}")
    if picture:
        Path(picture).write_bytes(png_bytes(pixels))
    result = json.loads(results[-1])
    return Reading(result["median_ms"], first_frame, peak, result["renderer"])


def shows_field(pixels, field):
    """Whether the green start platform is on the screen. An empty window or a bare sky does not count."""
    red, green, blue = map(int, pixels[field.start_pixel])
    return green > max(red, blue) + 30


def peak_megabytes(pid):
    """Not from `wait4`, whose peak for a child is never less than its parent's size."""
    found = re.search(r"VmHWM:\s*(\d+) kB", Path(f"/proc/{pid}/status").read_text())
    return int(found[1]) / 1024 if found else 0.0
