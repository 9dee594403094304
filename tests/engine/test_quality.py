import pytest

from engine.quality import HIGH, LOW, MEDIUM, Governor


def after(governor, *frames):
    for seconds in frames:
        governor.watch(seconds)
    return governor.quality


@pytest.mark.parametrize(
    ("software", "cores", "quality"), [(False, 2, HIGH), (True, 16, MEDIUM), (True, 2, LOW)]
)
def test_the_first_choice_suits_the_machine(software, cores, quality):
    assert Governor(software, cores).quality is quality


def test_it_steps_down_one_level_at_a_time_while_frames_stay_slow():
    governor = Governor(software=False, cores=4)
    assert [after(governor, *[0.04] * 70) for _ in range(3)] == [MEDIUM, LOW, LOW]


def test_stalls_among_quick_frames_change_nothing():
    assert after(Governor(software=False, cores=4), 3.0, *([1 / 60] * 100 + [1.0]) * 10) is HIGH
