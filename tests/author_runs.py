"""Records the author's ghost of courses, and writes what the manifest says of them.

python -m tests.author_runs [--budget SECONDS | --scenery] [GAME ...]

Run it after any change to a course that has medals. A stored run that still wins is kept, unless
`check --fast` finds a quicker one; with a budget of 0 it does not look. It also stores the run with every
coin that the tests play.

After a change to scenery alone, players keep their bests. `--scenery` refuses any other change, and keeps the
medal times and the stored runs' commands as they are.
"""

import argparse
from math import ceil
from pathlib import Path

import tomlkit

from game.courses.fixed import FixedCourse
from game.courses.reader import built_in
from game.courses.writer import fingerprint
from game.play.games import FROM_FILES
from game.play.resume import resume_pieces
from game.replay.file import read_replay, write_replay
from game.replay.recorder import record
from game.sim.physics import TICK_SECONDS
from game.solver.solve import solve
from tests.benchmarks.sloppy import sloppy_seconds
from tests.scenery import gameplay_digest
from tests.winning_runs import safe_run

ROOT = Path(__file__).parents[1]
MANIFEST = ROOT / "game/play/campaign.toml"
GHOSTS = ROOT / "game/play/ghosts"


def course_of(id_):
    return FixedCourse(built_in(id_ if id_ in FROM_FILES else f"campaign/{id_}"))


def still_winning(course, path):
    run = record(course, read_replay(path).commands) if path.exists() else None
    return [run] if run and run.end.finished and not run.end.progress.respawns else []


def medal_seconds(author, sloppy):
    """Gold is a quick, clean run, silver is about the bot's time, and bronze is twice that."""
    gold, silver, bronze = 1.15 * author, max(1.45 * author, 1.1 * sloppy), max(2.5 * author, 2 * sloppy)
    return {"bronze": 10 * ceil(bronze / 10), "silver": 5 * ceil(silver / 5), "gold": ceil(gold)}


def follow_course(entry, old, new):
    """Bring a manifest's entry from one version of a course to the next. Bests last if gameplay does."""
    if gameplay_digest(old.plan) != gameplay_digest(new.plan):
        entry.pop("earlier", None)
        entry.pop("first_numbers", None)
    elif fingerprint(old.plan) != fingerprint(new.plan):
        entry["earlier"] = [*entry.get("earlier", ()), fingerprint(old.plan)]
        if old.names.signals:
            entry.setdefault("first_numbers", resume_pieces(old))
    entry["fingerprint"] = fingerprint(new.plan)


def update_manifest(id_, old, new, facts):
    manifest = tomlkit.parse(MANIFEST.read_text("utf-8"))
    manifest["course"][id_].update(facts)
    follow_course(manifest["course"][id_], old, new)
    MANIFEST.write_text(tomlkit.dumps(manifest), "utf-8")


def renew_scenery(id_):
    course = course_of(id_)
    path = GHOSTS / f"{id_}.replay"
    old = read_replay(path)
    if gameplay_digest(old.course.plan) != gameplay_digest(course.plan):
        raise SystemExit(f"{id_}: more than its scenery has changed. Undo that, or leave out --scenery.")
    if fingerprint(old.course.plan) == fingerprint(course.plan):
        print(f"{id_}: unchanged", flush=True)
        return
    run = record(course, old.commands, old.avatar, old.nearest_rules)
    if (run.end.body.position, run.end.race_ticks) != (old.end.body.position, old.end.race_ticks):
        raise SystemExit(f"{id_}: the author's run ends differently. Look for new scenery at a checkpoint.")
    write_replay(run, path)
    update_manifest(id_, old.course, course, {})
    print(f"{id_}: new scenery, and bests are kept", flush=True)


def renew(id_, budget):
    course = course_of(id_)
    path = GHOSTS / f"{id_}.replay"
    old = read_replay(path).course if path.exists() else course
    runs = still_winning(course, path)
    if budget or not runs:
        runs.append(record(course, solve(course, budget or 10, fast=True).commands))
    best = min((run for run in runs if run.end.finished), key=lambda run: run.end.race_ticks)
    write_replay(best, path)
    if id_ not in FROM_FILES:
        path = ROOT / f"tests/campaign/{id_}.replay"
        kept = [run for run in still_winning(course, path) if len(run.end.progress.coins) == course.coins]
        write_replay(kept[0] if kept else record(course, solve(course, 180).commands), path)
    plan, ticks = course.plan, best.end.race_ticks
    times = medal_seconds(ticks * TICK_SECONDS, sloppy_seconds(course, safe_run(course)))
    print(f"{id_}: {ticks * TICK_SECONDS:.2f} s; {times}", flush=True)
    about = "" if id_ in FROM_FILES else plan.about
    facts = {"name": plan.name, "about": about, "coins": course.coins, "author_ticks": ticks}
    update_manifest(id_, old, course, facts | times)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument(
        "games", nargs="*", default=list(tomlkit.parse(MANIFEST.read_text("utf-8"))["course"])
    )
    parser.add_argument("--budget", type=float, default=60, help="seconds for each course")
    parser.add_argument("--scenery", action="store_true", help="only scenery has changed")
    options = parser.parse_args()
    for id_ in options.games:
        if options.scenery:
            renew_scenery(id_)
        else:
            renew(id_, options.budget)


if __name__ == "__main__":
    main()
