import pytest

from engine.quality import HIGH, LOW, MEDIUM, REDUCED_RESOLUTIONS, AutoQuality


def after(governor, *frames):
    for seconds in frames:
        governor.record_frame(seconds, seconds)
    return governor.quality


def play(governor, seconds, fixed, per_pixel, vsync=False):
    """On a machine whose frames cost so much, with a 60 Hz display. Returns each quality that it went to."""
    seen = [governor.quality]
    while seconds > 0:
        busy = fixed + per_pixel * min(governor.quality.most_pixels, 1920 * 1080)
        frame = -(-busy // (1 / 60)) / 60 if vsync else max(busy, 1 / 60)
        governor.record_frame(frame, busy)
        seconds -= frame
        seen += [governor.quality] * (governor.quality != seen[-1])
    return seen[1:]


@pytest.mark.parametrize(
    ("software", "cores", "quality"), [(False, 2, HIGH), (True, 16, MEDIUM), (True, 2, LOW)]
)
def test_the_first_choice_suits_the_machine(software, cores, quality):
    assert AutoQuality(software, cores).quality is quality


def test_it_steps_down_the_levels_and_then_the_resolutions_while_frames_stay_slow():
    assert play(AutoQuality(software=False, cores=4), 60, 0.04, 0) == [MEDIUM, LOW, *REDUCED_RESOLUTIONS]


@pytest.mark.parametrize(
    ("window", "scene"),
    [
        ((1366, 768),) * 2,
        ((1920, 1080), (1280, 720)),
        ((2160, 3840), (720, 1280)),
        ((1, 9_000_000), (1, 2_880_000)),
    ],
)
def test_low_shrinks_only_a_scene_that_is_well_over_its_size(window, scene):
    assert (LOW.scene_size(window), MEDIUM.scene_size(window)) == (scene, window)


def test_stalls_among_quick_frames_change_nothing():
    assert after(AutoQuality(software=False, cores=4), 3.0, *([1 / 60] * 100 + [1.0]) * 10) is HIGH
    assert after(AutoQuality(software=True, cores=2), 3.0, *([1 / 60] * 20 + [0.3]) * 10) is LOW


@pytest.mark.slow
@pytest.mark.parametrize("vsync", [False, True])
@pytest.mark.parametrize("fixed", [0.0, 0.004, 0.009])
@pytest.mark.parametrize("nanoseconds", range(4, 40, 3))
def test_the_resolution_settles_within_seconds_at_the_best_that_is_smooth(vsync, fixed, nanoseconds):
    governor, cost = AutoQuality(software=True, cores=2), (fixed, nanoseconds * 1e-9, vsync)
    play(governor, 3, *cost)
    smooth = (
        q for q in (LOW, *REDUCED_RESOLUTIONS) if fixed + cost[1] * q.most_pixels < 1 / (60 if vsync else 52)
    )
    best, seconds = next(smooth, REDUCED_RESOLUTIONS[-1]), []
    for _ in range(120):
        play(governor, 1, *cost)
        seconds.append(governor.quality is best)
    assert any(seconds[:2]) and sum(seconds) >= 112  # the rest are tries at more
    assert len(play(governor, 85, *cost)) <= 4  # which grow rare


@pytest.mark.parametrize("vsync", [False, True])
def test_the_resolution_comes_back_when_there_is_room_but_a_level_does_not(vsync):
    governor = AutoQuality(software=False, cores=4)
    play(governor, 20, 0.04, 0)
    assert play(governor, 5, 0.003, 5e-9, vsync) == [*REDUCED_RESOLUTIONS[-2::-1], LOW]


def test_the_resolution_comes_back_where_most_of_a_frame_is_spent_on_the_window():
    governor = AutoQuality(software=True, cores=2)
    play(governor, 300, 0.001, 36e-9)  # on a course where every try fails
    play(governor, 50, 0.013, 4e-9)
    assert governor.quality is LOW
