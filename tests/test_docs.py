"""The docs keep up with the code."""

import json
import re
from dataclasses import fields, replace
from importlib import import_module
from pathlib import Path
from typing import get_args, get_type_hints

import pytest

from game.cli import arguments, requests
from game.cli.bench import BenchResult
from game.cli.main import INTERRUPTED
from game.courses import reader
from game.courses.fixed import FixedCourse
from game.courses.plan import CameraPlan, Plan, Sky
from game.courses.reader import parse_plan
from game.courses.rewrite import KINDS_OF_FORMAT_3
from game.courses.warnings import warnings
from game.palette import PALETTE
from game.pieces import KINDS
from game.pieces.piece import Piece
from game.play.games import GAMES
from game.replay import file as replay_file
from game.replay.verify import Verification
from game.sim import piece_movement
from game.sim.limits import Power, Within
from game.sim.physics import Physics
from game.sim.piece_movement import Motion, Turn
from game.sim.rules import RULES
from game.solver.report.records import Cause, Jump, Miss, Report, Slack
from game.solver.solve import solve
from game.storage import profiles, saves, settings, tokens, unsaved
from tests.doc_pictures import DOCS, listings, typed_plan
from tests.driver import Driver
from tests.game.sim import moves

PAGES = [*sorted(DOCS.parent.glob("*.md")), *sorted(DOCS.glob("*.md"))]
COMMANDS = (DOCS / "commands.md").read_text("utf-8")
COURSE_FILES = (DOCS / "course-files.md").read_text("utf-8")
HEADING_AND_COURSE = re.compile(r"^#+ (.*)\n(?:[^#\n].*\n|\n)*?```toml\n(format[^`]*)", re.MULTILINE)
MOVE_LISTINGS = dict(HEADING_AND_COURSE.findall(COURSE_FILES))


def names(record):
    return {field.name for field in fields(record)}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_and_picture_leads_somewhere(page):
    targets = re.findall(r"\]\(([^)#]+)", page.read_text("utf-8"))
    assert [t for t in targets if not t.startswith("http") and not Path(page.parent, t).exists()] == []


def headings(page):
    titles = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_to_a_heading_finds_it(page):
    links = re.findall(r"\]\(([\w./-]+\.md)?#([^)]+)\)", page.read_text("utf-8"))
    assert [link for link in links if link[1] not in headings(page.parent / (link[0] or page.name))] == []


def missing_under(heading, wanted):
    """Those that this section of commands.md does not give as code, alone or in quotes."""
    section = COMMANDS.split(f"# {heading}\n")[1].split("\n#")[0]
    return {name for name in wanted if not re.search(rf'[`"]{re.escape(name)}[`"]', section)}


def keys_in(value):
    if isinstance(value, dict):
        return set(value) | keys_in(list(value.values()))
    return set().union(*map(keys_in, value)) if isinstance(value, list) else set()


def test_every_command_game_and_option_is_documented():
    assert set(re.findall(r"`blockbound ([a-z]+)", COMMANDS)) == set(arguments.COMMANDS)
    assert not missing_under("Commands", GAMES)
    first_cells = " ".join(re.findall(r"^\| (`-.*?) \|", COMMANDS, re.MULTILINE))
    options = {name for action in arguments._parser()._actions for name in action.option_strings}
    assert set(re.findall(r"`(-[\w-]+)", first_cells)) == options
    assert re.findall(r"^\| (\d+) \|", COMMANDS, re.MULTILINE) == ["0", "1", "2", str(INTERRUPTED)]


def test_every_field_of_a_report_is_documented():
    jump = Jump(1, 2, 3.0, 6.0, 0.5, 0.0, 2.0)
    miss = Miss(jump, Cause.REACH, (), frozenset())
    report = Report(
        beatable=False, message="", nearest_miss=miss, hardest_jump=jump, tightest_move=Slack(1, 2, 3)
    )
    assert not missing_under("`check --json`", keys_in(report.as_json()) | {"warnings"})
    assert not missing_under("`replay --verify --json`", Verification._fields)
    assert not missing_under("`bench --json`", BenchResult._fields)


@pytest.mark.parametrize("launch", [{}, {"edit": True}, {"players": 2}], ids=["picker", "editor", "race"])
def test_every_field_of_headless_play_is_documented(launch):
    with Driver(**launch) as game:
        reply = json.loads(json.dumps(game.send(ticks=0, pieces=True)))
    assert ("selection" in reply, "racers" in reply) == ("edit" in launch, "players" in launch)
    assert not missing_under("Headless play", {*keys_in(reply), *requests.FIELDS, "error"})
    assert not missing_under("Key names", requests.KEY_ALIASES)


@pytest.mark.parametrize(
    ("stored", "latest"),
    [
        ("[Course file]", reader.FORMAT),
        ("[Replay]", replay_file.FORMAT),
        ("The rules", max(RULES)),
        ("An Endless replay", replay_file.ENDLESS_GENERATOR),
        ("[Save]", saves.FORMAT),
        ("[A profile]", profiles.FORMAT),
        ("[Settings]", settings.FORMAT),
        ("[The editor's unsaved work]", unsaved.FORMAT),
        ("[A seat's token]", tokens.FORMAT),
    ],
)
def test_every_version_of_a_format_is_promised(stored, latest):
    (row,) = (line for line in COMMANDS.splitlines() if line.startswith(f"| {stored}"))
    assert row.endswith(f"| {', '.join(map(str, range(1, latest + 1)))} |")


def test_every_course_field_and_colour_is_documented():
    tables = {"pieces", "physics", "sky", "camera"}
    for name in (
        (names(Plan) - tables) | names(Physics) | names(Sky) | names(CameraPlan) | names(Piece) | set(PALETTE)
    ):
        assert f"`{name}`" in COURSE_FILES


def limits_of(hint):
    return hint if isinstance(hint, Within) else next(filter(None, map(limits_of, get_args(hint))), None)


def assert_documented(record, fields_named, row):
    hints = get_type_hints(type(record), include_extras=True)
    for name in fields_named:
        default, limits = getattr(record, name), limits_of(hints[name])
        facts = [f"{default:g}"] if isinstance(default, float) else []
        assert f"`{name}`" in row
        if limits:
            brackets = re.search(rf"`{name}` \((.*?)\)", row)[1].split("; ")
            assert {*facts, f"{limits.low:g} to {limits.high:g}"} <= set(brackets)


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_is_documented_with_its_picture_size_colour_and_fields(kind):
    (row,) = re.findall(rf"^\| `{kind}` \|.*", COURSE_FILES, re.MULTILINE)
    piece = KINDS[kind](position=(0, 0, 0))
    assert f"[{', '.join(f'{side:g}' for side in piece.size)}]" in row
    assert kind == "zone" or (f"| `{piece.color}` |" in row and f"pictures/{kind}.png" in row)
    assert_documented(piece, names(piece) - names(Piece), row)


@pytest.mark.parametrize(
    "record", [Motion((1, 0, 0)), piece_movement.Path(()), Turn((1, 0, 0))], ids=["motion", "path", "turn"]
)
def test_every_field_of_a_movement_is_documented(record):
    rows = re.findall(rf"^\| `{type(record).__name__.lower()}` \|.*", COURSE_FILES, re.MULTILINE)
    assert_documented(record, names(record), rows[-1])


def test_the_listings_of_mechanics_make_a_course_with_no_mistake():
    ground = 'kind = "platform"\nposition = [0, -0.5, 0]\n[[piece]]\nkind = "finish"\nposition = [0, 9, -9]'
    plan = parse_plan(f"format = 2\n[[piece]]\n{ground}\n{listings('mechanics.md')}", "mechanics.md")
    assert len(plan.pieces) == 15 and warnings(FixedCourse(plan)) == []


def test_every_ability_ride_and_rule_has_a_listing():
    text = "".join(MOVE_LISTINGS.values())
    wanted = (*get_args(Power), *KINDS_OF_FORMAT_3, "one_way", "when = [", "delay", "needs", "laps")
    assert [word for word in wanted if word not in text] == []
    assert len(MOVE_LISTINGS) == COURSE_FILES.count("```toml\nformat")


@pytest.mark.slow
@pytest.mark.parametrize("heading", MOVE_LISTINGS)
def test_each_listing_of_a_move_is_a_course_that_can_be_won(heading):
    course = FixedCourse(parse_plan(MOVE_LISTINGS[heading], heading))
    assert warnings(course) == [] and solve(course).beatable


@pytest.mark.parametrize(
    ("name", "presses"),
    [
        ("Jump", ["jump"]),
        ("Double jump", ["jump", "jump"]),
        ("Jump and dive", ["jump", "dive"]),
        ("Double jump and dive", ["jump", "jump", "dive"]),
        ("Jump in low gravity", ["jump"]),
    ],
)
def test_each_move_reaches_as_far_as_the_manual_says(name, presses):
    lender = [moves.piece("powerup", 0, 1, -2, gives="low_gravity")] * ("low" in name)
    play = moves.Play(moves.course(*lender, abilities=moves.ALL)).hold(moves.AHEAD, 40)
    take_off = play.position[2]
    for press in presses:
        getattr(play, press)().rise()
    far = take_off - play.land().position[2]
    assert f"| {name} | {play.peak:.1f} | {far:.1f} |" in COURSE_FILES


def test_the_typed_course_can_be_won_with_its_coin():
    report = solve(FixedCourse(typed_plan()))
    assert report.beatable and not report.missed_coins
    assert report.details[0].startswith(("Tightest move: easy", "Tightest move: fair"))


@pytest.mark.slow
def test_the_typed_courses_last_step_names_a_gap():
    plan = typed_plan()
    moved = [replace(p, position=(*p.position[:2], -48)) if p.position[2] == -38 else p for p in plan.pieces]
    report = solve(FixedCourse(replace(plan, pieces=tuple(moved))))
    assert not report.beatable and "the gap is" in report.message


@pytest.mark.parametrize(
    "name",
    [
        "campaign",
        "compare.__main__",
        "crowds",
        "editor",
        "files",
        "games",
        "racing",
        "seeds",
        "solver",
        "tower",
    ],
)
def test_the_benchmarks_that_the_docs_name_still_load(name):
    assert f"-m tests.benchmarks.{name.removesuffix('.__main__')}" in (DOCS / "performance.md").read_text(
        "utf-8"
    )
    import_module(f"tests.benchmarks.{name}")
