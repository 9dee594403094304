"""The looks that a course can have: a sky, the colours that stand out against it, and a name to suit."""

from functools import partial
from typing import Literal, NamedTuple

from game.courses.plan import Sky
from game.courses.rng import Rng
from game.palette import Color

ROSE = "#ff85e0"  # the palette's pink looks red in the shade
WARM = (ROSE, "orange")
# For skies in which white and sand would be lost.
SLATE = "#7683c4"
BISCUIT = "#b9824f"


class Theme(NamedTuple):
    """A course's sky, colours and trees, and the words that its name can start with."""

    words: tuple[str, ...]  # the first half of a course's name
    sky: Sky
    blocks: tuple[Color, ...]  # neighbours go well together. None is red, which means danger.
    grass: Color
    tree: Literal["tree", "pine"]
    leaves: tuple[Color, ...]
    detour: Color = "white"  # of the blocks that lead only to coins
    crumbling: Color = "sand"


_sky = partial(Sky, fog=150.0)

THEMES = (
    Theme(
        ("Sunny", "Breezy", "Bluebell", "Picnic", "Skylark"),
        _sky(color="#2f8ff2", horizon="#c4e9ff", below="#4aa8f7"),
        ("lime", "yellow", "orange", ROSE, "purple"),
        "green",
        "tree",
        ("green", "lime", "#2fae5a"),
    ),
    Theme(
        ("Sunset", "Amber", "Apricot", "Golden", "Marmalade"),
        _sky(color="#7a6be8", horizon="#ffd29a", below="#ff9f80", sunlight="#ffe6c2", sun=True),
        ("teal", "cyan", "blue", "#8a7dff", "#c06cff"),
        "#7fcf45",
        "tree",
        ("orange", "gold", "#ffdf5a"),
        crumbling=BISCUIT,
    ),
    Theme(
        ("Candy", "Sherbet", "Bubblegum", "Sprinkle", "Lollipop"),
        _sky(color="#b98cff", horizon="#ffe0f1", below="#ffaedb", sunlight="#fff6ee"),
        ("yellow", "lime", "cyan", "blue", "purple"),
        "#5fe0ae",
        "tree",
        ("pink", "#ffe08a", "#c78bff"),
        detour=SLATE,
        crumbling=BISCUIT,
    ),
    Theme(
        ("Minty", "Lagoon", "Seafoam", "Jade", "Dewdrop"),
        _sky(color="#27b9dd", horizon="#dcfff0", below="#57d8c6", sunlight="#fffbe0"),
        ("indigo", "purple", ROSE, "orange", "yellow"),
        "#86d63c",
        "tree",
        ("#2fae5a", "green", "pink"),
    ),
    Theme(
        ("Twilight", "Firefly", "Velvet", "Lantern", "Moonbeam"),
        _sky(color="#35359e", horizon="#e9a6e0", below="#6555c9", sunlight="#ffeedd"),
        ("cyan", "mint", "lime", "yellow", "orange"),
        "#2fc9a0",
        "pine",
        ("teal", "sky", "#ff9bd2"),
    ),
    Theme(
        ("Frosty", "Snowdrop", "Polar", "Crystal", "Mitten"),
        _sky(color="#2d6fe0", horizon="#cfe0ff", below="#6f97f0", sunlight="#ffffff"),
        ("purple", ROSE, "orange", "yellow", "lime"),
        "white",
        "pine",
        ("#1fa876", "teal", "#6fd6b8"),
    ),
    Theme(
        ("Daybreak", "Honey", "Buttercup", "Primrose", "Early Bird"),
        _sky(color="#58b4f5", horizon="#fff4c9", below="#ffd47e", sunlight="#fff8e2", sun=True),
        ("green", "teal", "blue", "purple", ROSE),
        "#55c957",
        "tree",
        ("#ffa3cf", "lime", "pink"),
        detour=SLATE,
        crumbling=BISCUIT,
    ),
)
NAME_ENDINGS = (
    "Skyway", "Heights", "Trail", "Dash", "Isles", "Ramble",
    "Crossing", "Scramble", "Peaks", "Parade", "Hop", "Drift",
)  # fmt: skip


def course_name(rng: Rng, theme: Theme) -> str:
    return f"{rng.pick(theme.words)} {rng.pick(NAME_ENDINGS)}"
