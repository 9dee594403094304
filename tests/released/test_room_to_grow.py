"""New rules and new state each take a line or two, and leave what was released alone."""

import pytest

from tests.released.editing import REPLAYS, ROOT, SHORT_REPLAYS, edited, first_broken

pytestmark = pytest.mark.slow

STATE = "game/sim/state.py"


def with_changes(*changes):
    """Each change is a file, a text that it holds once, and what takes that text's place."""
    sources = {}
    for file, old, new in changes:
        source = sources.get(ROOT / file) or (ROOT / file).read_text("utf-8")
        assert source.count(old) == 1
        sources[ROOT / file] = source.replace(old, new)
    return edited(sources)


NEW_RULES = "game/sim/rules.py", "(Rules(1),", "(Rules(1), Rules(99, coyote_ticks=2, speed_up_ticks=3),"
NEW_FIELDS = [
    (STATE, before, f"    novel: int = 0\n{before}")
    for before in ("class Progress(", "class State(", "    @property\n    def finished")
]


def test_new_rules_and_new_fields_break_no_released_replay():
    with with_changes(NEW_RULES, *NEW_FIELDS):
        assert first_broken(SHORT_REPLAYS) is None


def test_new_runs_take_the_latest_rules_and_old_replays_keep_theirs():
    with with_changes(NEW_RULES):
        from game.replay.file import decode, encode, read_replay
        from game.replay.recorder import record
        from game.replay.verify import verify

        old = read_replay(next(path for path in REPLAYS if path.stem == "coyote"))
        new = decode(encode(record(old.course, old.commands)), "new")
        assert (old.rules, new.rules, verify(new).valid) == (1, 99, True)
        assert (old.end.rules.version, new.end.rules.version) == (1, 99)
        assert (new.track.rows != old.track.rows).any()


@pytest.mark.parametrize("field", NEW_FIELDS, ids=["body", "progress", "state"])
def test_a_new_field_of_the_body_the_progress_or_the_state_outlasts_a_tick(field):
    with with_changes(field):
        from game.play.games import find_game
        from game.sim.command import steer
        from game.sim.step import start, step

        def novel(record):
            return record._replace(novel=7) if hasattr(record, "novel") else record

        course = find_game("spinner").course
        state = novel(start(course))
        state = state._replace(body=novel(state.body), progress=novel(state.progress))
        for _ in range(60):
            state, _ = step(course, state, steer(0, -0.3, jump=True))
        assert [each.novel for each in (state, state.body, state.progress) if hasattr(each, "novel")] == [7]


@pytest.mark.parametrize(
    ("line", "values"),
    [
        ("novel: int | None = None", [3, 0, None]),
        ("novel: frozenset[int] = frozenset()", [frozenset({4, 0}), frozenset({0, 9}), frozenset({4})]),
    ],
)
def test_new_progress_outlasts_a_respawn_and_an_edit_and_shows_in_a_replay(line, values):
    with with_changes((STATE, "class State(", f"    {line}\nclass State(")):
        from game.play.games import find_game
        from game.play.reload import migrate_state
        from game.play.run import Run
        from game.replay.file import decode, encode
        from game.sim.command import Command

        run = Run(find_game("spinner").course)
        for value in values:
            run.state = run.state.with_progress(novel=value)
            run.advance(Command(respawn=True))
        replay = decode(encode(run.recorder.replay("robot")), "run")
        assert [replay.state_at(tick).progress.novel for tick in (1, 2, 3)] == values
        run.state = run.state.with_progress(novel=values[0])
        run.practise_from(migrate_state(run.state, run.course, find_game("lava").course))
        assert run.state.progress.novel == values[0]
