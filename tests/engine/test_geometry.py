"""Angles and upright shapes, against the standard library and brute force."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from engine.geometry import Shape, cos_sin, facing, mix, sine

metres = st.floats(-8, 8)
halves = st.floats(0.1, 4)
points = st.tuples(metres, metres, metres)
boxes = st.builds(
    lambda centre, half, yaw: Shape(*centre, *half, *cos_sin(yaw)),
    points,
    st.tuples(halves, halves, halves),
    st.floats(-360, 360),
)


def test_the_sine_is_good_to_a_billionth_and_exact_at_each_quarter():
    assert max(abs(sine(n / 997) - math.sin(math.tau * n / 997)) for n in range(-3000, 3000)) < 1e-9
    assert [sine(1000 + quarter / 4) for quarter in range(5)] == [0, 1, 0, -1, 0]


def test_the_sine_keeps_its_bits():
    """Replays depend on them."""
    assert [sine(turns) for turns in (0.1, -0.37, 1234.56)] == [
        0.5877852522924738,
        -0.7289686274214482,
        -0.3681245526843592,
    ]


def test_yaw_turns_anticlockwise_from_minus_z():
    assert [facing(yaw) for yaw in (0, 90, 180, -90)] == [(0, -1), (-1, 0), (0, 1), (1, 0)]
    assert Shape(0, 0, 0, 1, 1, 1, *cos_sin(30)).to_world(0, -1) == approx(facing(30))


@given(boxes, metres, metres)
def test_local_and_world_are_inverses(shape, x, z):
    assert shape.to_world(*shape.to_local(x, z)) == approx((x, z), abs=1e-6)


@given(boxes, st.floats(0, 2), metres, metres)
def test_the_way_out_leads_to_the_edge(box, radius, x, z):
    shape = box._replace(radius=radius)
    gap, out_x, out_z = shape.clearance(x, z)
    assert math.hypot(out_x, out_z) == approx(1)
    assert shape.clearance(x - gap * out_x, z - gap * out_z)[0] == approx(0, abs=1e-6)


@pytest.mark.parametrize(
    ("point", "expected"),
    [((5, 0), (3, 1, 0)), ((0, -3), (2, 0, -1)), ((-5, 5), (5, -0.6, 0.8)), ((0.5, 0.75), (-0.25, 0, 1))],
)
def test_clearance_of_a_side_a_corner_and_the_inside(point, expected):
    assert Shape(0, 0, 0, 2, 1, 1).clearance(*point) == approx(expected)


def test_a_disc_has_a_way_out_even_from_its_centre():
    disc = Shape(1, 0, 1, 0, 1, 0, radius=2)
    assert disc.clearance(4, 5) == approx((3, 0.6, 0.8))
    assert disc.clearance(1, 1) == (-2, 0, 1)


def test_a_wedge_rises_the_way_it_faces_and_is_level_beyond_its_ends():
    wedge = Shape(0, 1, 0, 1, 1, 2, *cos_sin(90), wedge=True)
    assert [wedge.top(x, 0) for x in (9, 2, 0, -2, -9)] == [0, 0, 1, 2, 2]
    assert wedge.top(0, 0, uphill=1) == 1.5


@given(boxes, points, points)
def test_crosses_agrees_with_walking_the_segment(shape, start, end):
    def outside(point):
        return max(shape.clearance(point[0], point[2])[0], abs(point[1] - shape.y) - shape.half_y)

    nearest = min(outside(mix(start, end, share / 200)) for share in range(201))
    if nearest < -1e-6 or nearest > 0.1:  # in between, the walk may step over a corner
        assert shape.crosses(start, end, 0) == (nearest < 0)
    assert shape.crosses(start, end, max(nearest, 0) + 1e-6)
