"""The verdict as a course is built, playing it, and sharing it."""

from dataclasses import replace
from unittest.mock import Mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.cli.main import main
from game.courses.fixed import FixedCourse
from game.courses.plan import Plan
from game.courses.reader import read_plan
from game.editor import stage_solver
from game.editor.jump_arcs import arcs
from game.editor.layout import Layout
from game.editor.messages import editor_text
from game.editor.piece_geometry import moved
from game.editor.problems import problem_focus, win_problems
from game.editor.stage_solver import JOINING, StageSolver
from game.editor.validation import Validation
from game.errors import InputError
from game.pieces import KINDS
from game.pieces.checkpoint import Checkpoint
from game.pieces.coin import Coin
from game.pieces.finish import Finish
from game.pieces.platform import Platform
from game.pieces.teleporter import Teleporter
from game.replay.file import read_replay
from game.replay.recorder import record
from game.replay.verify import verify
from game.sim.command import Command, steer
from game.sim.piece_movement import Motion, Path
from game.solver.report.records import Report, Slack
from game.solver.solve import solve
from game.storage.folder import DataFolder
from tests.maker import Maker, course_file
from tests.screens import screen_name

FLOOR = Platform(position=(0, -0.5, -4), size=(6, 1, 14))
WALK = FLOOR, Finish(position=(0, 1.5, -8))


def hops(count, every=4):
    floors = [Platform(position=(n % 2 * 2, -0.5, -7 * n)) for n in range(count)]
    pads = [
        Checkpoint(position=(floor.position[0], 0.05, floor.position[2])) for floor in floors[every::every]
    ]
    return Plan(
        pieces=(*floors, *pads, Finish(position=(floors[-1].position[0], 1.5, floors[-1].position[2])))
    )


def with_piece(plan, index, piece):
    return replace(plan, pieces=(*plan.pieces[:index], piece, *plan.pieces[index + 1 :]))


def first_verdict(judge, plan):
    return next(verdict for verdict in judge.verdicts(plan) if verdict and verdict.outcome != "looking")


@pytest.mark.slow
def test_only_the_stage_that_changed_is_searched_again_and_the_run_really_wins(monkeypatch):
    searches = Mock(wraps=stage_solver.RouteFinder)
    monkeypatch.setattr(stage_solver, "RouteFinder", searches)
    judge, plan = StageSolver(), hops(15)
    plan = with_piece(plan, 10, replace(plan.pieces[10], motion=Motion((3, 0, 0))))
    first_verdict(judge, plan)
    assert searches.call_count == 4
    first_verdict(judge, replace(plan, name="Other"))
    assert searches.call_count == 4
    plan = with_piece(plan, 13, moved(plan.pieces[13], (-5, 0.5, 0)))
    verdict = first_verdict(judge, plan)
    assert (verdict.outcome, searches.call_count) == ("beatable", 5)
    end = record(FixedCourse(plan), verdict.commands).end
    assert end.finished and not end.progress.respawns


def test_stages_that_can_be_won_only_by_respawning_are_never_called_beatable(monkeypatch):
    monkeypatch.setattr("game.editor.stage_solver.QUIET_SECONDS", -1)
    monkeypatch.setattr("game.editor.stage_solver.DEFAULT_BUDGET_SECONDS", 0.2)
    pad = Checkpoint(position=(0, 0.05, -6))
    # The lift has left for good before anyone can reach it, and only a respawn brings it back.
    lift = Platform(position=(0, -0.5, -13), path=Path(((0, 40, 0),), speed=3, repeat="once"))
    floor = Platform(position=(0, -0.5, 10), size=(4, 1, 38))
    plan = Plan(spawn=(0, 0, 27), pieces=(floor, pad, lift, Finish(position=(0, 20, -13))))
    verdicts = list(filter(None, StageSolver().verdicts(plan)))
    assert [each.headline for each in verdicts] == ["Looking for a way", JOINING, "Won only with respawns"]
    assert verdicts[0].route[-1][1] > 10  # the stages reach the finish
    assert not any(each.run or each.outcome == "beatable" for each in verdicts)


def test_sharing_waits_for_a_win_and_the_makers_own_counts_with_its_falls(no_solver):
    plan = Plan(pieces=WALK)
    walk = [steer(0, -1)] * 90
    validation = Validation(DataFolder())
    with pytest.raises(InputError, match="shared with its proof"):
        validation.winning_run(plan, "robot")
    validation.record_try([], record(FixedCourse(plan), [*walk[:20], Command(respawn=True), *walk]))
    end = validation.winning_run(plan, "robot").end
    assert end.finished and end.progress.respawns == 1


@pytest.mark.parametrize(
    ("piece", "code", "text"),
    [
        (
            Teleporter(position=(0, 0, -3), to="roof"),
            "unknown_exit",
            "Piece 2 (teleporter): it leads nowhere yet.",
        ),
        (
            KINDS["button"](position=(0, 0, -3), signal="a"),
            "idle_button",
            "Piece 2 (button): it opens nothing yet.",
        ),
        (
            Checkpoint(position=(30, 0, 0)),
            "unsafe_checkpoint",
            "Piece 2 (checkpoint): it needs a platform under it.",
        ),
        (
            Checkpoint(position=(0, -0.5, -5)),
            "unsafe_checkpoint",
            "Piece 2 (checkpoint): the player would appear inside piece 1 (platform); raise it to y = 0,",
        ),
        (
            Coin(position=(0, 1, 0), parent="{x}"),
            "unknown_parent",
            "Piece 2 (coin), Parent: no piece has the id “{x}”.",
        ),
    ],
)
def test_a_problem_has_a_code_and_a_culprit_and_says_what_to_click(piece, code, text):
    problem = first_verdict(StageSolver(), Plan(pieces=(FLOOR, piece))).problems[-1]
    assert (problem.code, problem_focus(problem).pieces) == (code, (1,))
    assert editor_text(problem).startswith(text)


@pytest.mark.parametrize(
    ("start", "text"), [(2, "The jump from piece 2 to 3"), (3, "Getting across piece 3")]
)
def test_a_tight_move_names_one_piece_if_it_stays_on_it(start, text):
    (problem,) = win_problems(Report(True, "", tightest_move=Slack(start, 3, 9)))
    assert editor_text(problem) == f"{text} is very tight: 0.15 s to time it."


def test_a_gap_is_blamed_on_the_piece_beyond_it():
    plan = hops(8)
    verdict = first_verdict(StageSolver(), with_piece(plan, 6, moved(plan.pieces[6], (0, 9, 0))))
    assert verdict.outcome == "stuck" and verdict.miss.jump.from_piece == 6
    assert verdict.route[-1][2] < -30 and problem_focus(verdict.problems[0]).pieces in ((6,), (7,))
    assert editor_text(verdict.problems[0]).startswith("Piece 6 (")


def test_a_wall_is_named_while_the_search_goes_on():
    wall = Platform(position=(0, 4, -4), size=(40, 8, 1))
    verdict = next(filter(None, StageSolver().verdicts(Plan(pieces=(*WALK, wall)))))
    assert verdict.headline.startswith("Still looking") and problem_focus(verdict.problems[0]).pieces == (2,)


@pytest.mark.slow
def test_a_checkpoint_that_may_be_skipped_does_not_make_it_unbeatable():
    far = Platform(position=(50, -0.5, 0)), Checkpoint(position=(50, 0.05, 0))
    assert first_verdict(StageSolver(), Plan(pieces=(*WALK, *far), ordered=False)).outcome == "beatable"


def test_a_checkpoint_that_is_passed_in_mid_jump_is_a_trap_and_no_dead_end():
    gate = Checkpoint(position=(0, -1, -4), size=(6, 10, 1))
    floors = [Platform(position=(0, y, z)) for y, z in ((-0.5, 0), (-6.5, -4), (-0.5, -8))]
    *_, verdict = filter(
        None, StageSolver().verdicts(Plan(pieces=(*floors, gate, Finish(position=(0, 1.5, -8)))))
    )
    assert verdict.outcome == "beatable" and [
        problem_focus(problem).pieces for problem in verdict.problems
    ] == [(3,)]


def test_the_last_verdict_has_an_unbroken_run_and_the_coins_that_it_missed():
    plan = replace(plan := hops(6), pieces=(*plan.pieces, Coin(position=(0, 40, 0))))
    *_, verdict = filter(None, StageSolver().verdicts(plan))
    assert [problem_focus(problem).pieces for problem in verdict.problems] == [(len(plan.pieces) - 1,)]
    assert record(FixedCourse(plan), verdict.commands).end.progress.respawns == 0


@pytest.mark.slow
@settings(max_examples=12)
@given(gap=st.integers(2, 20), rise=st.integers(-6, 6))
def test_an_arc_agrees_with_the_solver(gap, rise):
    start, other = Platform(position=(0, -0.5, 0)), Platform(position=(0, rise / 2 - 0.5, -4 - gap / 2))
    plan = Plan(pieces=(start, other, Finish(position=(0, rise / 2 + 0.5, -5.5 - gap / 2), size=(1, 1, 1))))
    (arc,) = arcs(other, Layout(plan), {1}, [plan.spawn])
    assert (arc.grade != "out of reach") == solve(FixedCourse(plan), 3).beatable


@pytest.mark.slow
def test_the_verdict_follows_each_edit_and_a_problem_selects_its_culprit(tmp_path):
    with Maker() as maker:
        maker.wait_for_text("Beatable")
        maker.click(2)
        assert not any("Beatable" in text for text in maker.type("Position X", "-12")["texts"])
        maker.wait_for_text("No way found")
        assert any("with its proof" in text for text in maker.send(click="Share")["texts"])
        maker.press("escape")
        assert maker.send(click="Problem 1", screenshot=str(tmp_path / "frame.png"))["selection"] in (
            [2],
            [3],
        )
        maker.ctrl("a"), maker.press("delete")
        maker.wait_for_text("would start over nothing")
        maker.press("f5")
        assert screen_name(maker) == "Editor"
        maker.ctrl("z"), maker.ctrl("z")
        maker.wait_for_text("Beatable in")
        maker.send(click="Share")
        courses, plan = maker.app.session.folder.courses, maker.workspace.draft.plan
    shared, copy = courses / "my-obby-shared.replay", tmp_path / "copy.toml"
    verdict = verify(read_replay(shared))
    assert verdict.valid and verdict.finished
    assert main(["export", str(shared), str(copy)]) == 0 and read_plan(copy) == plan


@pytest.mark.usefixtures("no_solver")
def test_a_clear_is_proof_until_an_edit_changes_how_it_plays(tmp_path):
    def is_proved():
        return any("you cleared it" in text for text in maker.send()["texts"])

    with Maker(course_file(tmp_path, *WALK)) as maker:
        view = maker.at(1)
        maker.press("f5")
        assert maker.send(keys=["w"], ticks=80)["finished"]
        maker.send(ticks=100)
        assert screen_name(maker) == "Editor" and maker.at(1) == view and is_proved()
        assert maker.editor.validation.trail[-1][2] < -5
        maker.click((2, 0, 1)), maker.tap("Color red"), maker.place("prop", (2, 0, -2))
        assert is_proved()
        maker.click((-2, 0, 1)), maker.press("left")
        assert not is_proved()
        maker.ctrl("z")
        assert is_proved()
        maker.send(click="Share")
        assert not maker.app.session.folder.ghosts.exists()
    assert read_replay(tmp_path / "course-shared.replay").course.plan.pieces[0].color == "red"
    with Maker(tmp_path / "course.toml") as maker:
        assert is_proved()
        maker.type("Physics speed", "5")
        assert not is_proved()
        maker.send(click="Save")
    with Maker(tmp_path / "course.toml") as maker:
        assert not is_proved()


def test_playing_from_here_starts_on_what_is_looked_at_and_proves_nothing(maker):
    maker.click(2), maker.press("f")
    assert maker.press("left shift", "f5")["position"] == pytest.approx((0, 0, -7.5), abs=0.8)
    maker.app.screen.view.rig.yaw = 0
    maker.send(keys=["w", "space"], ticks=70)
    assert maker.state["finished"]
    assert maker.press("escape")["selection"] == [2] and not maker.editor.validation.maker_win
