"""The scores are in time and in tune, equally loud, varied for an hour, and chosen by the course."""

from itertools import chain, islice
from random import Random

import numpy as np
import pytest

from engine.host.audio import MUSIC_CEILING
from engine.synth import synthesise_bars
from game.audio import parts, sounds
from game.audio.arranger import REMEMBERED_PASSAGES, arrange
from game.audio.instruments import DRUMS, pitch_hz
from game.audio.music import music_for
from game.audio.notation import MIDDLE_C, read_theme
from game.audio.scores import SCORES
from game.courses.plan import Plan, Sky

every_score = pytest.mark.parametrize("score", SCORES.values(), ids=SCORES)


@every_score
def test_themes_have_eight_full_bars_and_patterns_fill_one(score):
    for theme in score.themes:
        assert [len(bar.roots) for bar in read_theme(theme)] == [score.bar_eighths] * 8, theme
    drums = " ".join((*score.grooves, score.fill)).split()
    assert {len(pattern) for pattern in (*score.backings, *score.bass_lines, *drums)} == {score.bar_eighths}
    assert set("".join(drums)) <= {*DRUMS, "."}


@every_score
def test_long_notes_and_counter_lines_are_in_their_chords_and_no_chord_is_diminished(score):
    for bar in chain.from_iterable(map(read_theme, score.themes)):
        assert all(score.semitone(root + 4) - score.semitone(root) == 7 for root in bar.roots), bar
        long_notes = [note for note in bar.melody if note.eighths >= 3]
        for note in chain(long_notes, *(line(bar) for line in parts.COUNTER_LINES)):
            assert (note.degree - bar.roots[note.at]) % 7 in (0, 2, 4), bar


@every_score
def test_both_keys_have_the_notes_that_the_effects_chime_on(score):
    chimes = [pitch_hz(MIDDLE_C + semitone) for semitone in (0, 4, 7)]
    assert chimes == pytest.approx([sounds.C4, sounds.E4, sounds.G4], 1e-4)
    for shift in (0, score.other_key_semitones):
        assert {0, 4, 7} <= {(semitone + shift) % 12 for semitone in score.scale}


@pytest.mark.slow
@every_score
def test_it_is_as_loud_as_the_others_and_never_falls_silent(score):
    bars = chain.from_iterable(islice(arrange(score, Random(1)), 12))
    powers = [np.mean(np.square(bar / 2)) for bar in synthesise_bars(bars, MUSIC_CEILING)]  # default volume
    assert -26.3 < 10 * np.log10(np.mean(powers)) < -24.3
    assert 10 * np.log10(min(powers)) > -40


@pytest.mark.slow
def test_no_passage_comes_back_within_an_hour_and_openings_differ():
    shortest = min(SCORES.values(), key=lambda score: score.bar_eighths * score.eighth_seconds)
    passages = list(islice(arrange(shortest, Random(1)), REMEMBERED_PASSAGES))
    assert len(set(passages)) == len(passages)
    assert sum(bar.seconds for passage in passages for bar in passage) > 3600
    assert len({next(arrange(shortest, Random(seed))) for seed in range(10)}) > 7


def test_each_place_and_the_tower_has_music_that_carries_on_from_course_to_course():
    places = [Plan(sky=Sky(place=place)) for place in ("none", "meadow", "cove", "frost", "volcano")]
    assert len({music_for(plan) for plan in (*places, Plan(hud="tower", sky=Sky(place="cove")))}) == 6
    assert music_for(Plan(name="Next", sky=Sky(place="cove"))) is music_for(places[2])
