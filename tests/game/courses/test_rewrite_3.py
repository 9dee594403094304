"""Edits to named colours, prefabs and repeats are written into the text as it was typed."""

from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.courses.design import (
    ENTRY_KINDS,
    Design,
    NameTable,
    Place,
    Prefab,
    PrefabCopy,
    Repeat,
    field_values,
    repeat_of,
    with_repeat,
)
from game.courses.reader import parse_design
from game.courses.rewrite import CourseText
from game.courses.schema import table_reader
from game.courses.syntax import parse_tables
from game.courses.writer import plan_text
from game.pieces.coin import Coin
from game.pieces.prop import DEFAULT_COLOR, DefaultColor, Prop
from game.pieces.ramp import Ramp
from game.sim.piece_movement import Motion

TYPED = """format = 3  # the newest
name = "Village"

# Paints
[colors]
roof = "#B3402E"  # tiles
wall = 'white'

# A house
[[prefab.house.piece]]
kind = "platform"  # the walls
position = [ 0,1.50, 0 ]
color = "wall"

# On top
[[prefab.house.piece]]
kind = "platform"
position = [0, 3, 0]
color = "roof"
[prefab.house.piece.motion]
offset = [0, 1, 0]  # it bobs

# A wood
[[prefab.wood.piece]]
kind = "prop"
position = [0, 0, 0]
repeat.places = [
    { offset = [1, 0, 0] },  # near
    { offset = [9, 0, 0], scale = 2 },  # far
]

# Stage 1
[[piece]]
kind = "prefab"  # home
use = "house"
position = [10, 0, -20]
colors = { roof = "blue" }
repeat = { count = 5, offset = [0, 0, -12] }

[[piece]]
kind = "coin"  # a row
position = [0, 1, 0]
[piece.repeat]
count = 3  # few
offset = [1, 0, 0]
"""
ICE = '{ kind = "ice", position = [0, 0, 0] }'
ROW = '{kind="coin",position=[0,1,0],repeat.count=2,yaw=5,repeat.offset=[1,0,0]}'
COPY = '{ kind = "prefab", use = "a", position = [1, 2, 3], colors.blue = "red", colors.gold = "red" }'
TEXTS = (
    TYPED,
    "\ufeff" + TYPED.replace("\n\n", "\n").replace("\n", "\r\n").rstrip(),
    'format = 1\n[[piece]]\nkind = "prop"\nmodel = "rock"\ncolor = "green"\nposition = [0, 0, 0]',
    "format = 2\npiece = []\n",
    f"piece=[{ICE},{ICE}]\nformat=1",
    f"'Format' = 2.0\n\"piece\" = [\n  {ROW},  # row\n  {COPY}\n]\n[Prefab.A]\npiece = [{ICE}, {ROW}]  # a",
    f'format = 3\ncolours.x = "red"\nprefab.a.piece = [{ICE}]\ncolours.y = "red"\n'
    f"prefab.b = {{piece = [{ROW}]}}",
    f"prefab = {{ a.piece = [{ICE}], b.piece = [{ROW}] }}\nformat = 3\n"
    f'colors = {{ x = "red" }}\npiece = [{ICE}]',
    f'format = 3\n[prefab]\na.piece = [\n{ICE},\n]\n"b c" = {{ piece = [{ICE}] }}\n[Colours]\n"X" = "red"\n',
    """format = 3
[[Piece]]
kind = "prefab"
use = "big-tree"
position = [0, 0, 0]
repeat.count = 2
yaw = 9
repeat.yaw = 5
  [[ 'PREFAB' . "Big Tree" . Piece ]]  # first
  kind = "prop"
  position = [0, 0, 0]
  color = "green"
[piece.colors]
green = "red"
[[PREFAB."дом".piece]]
kind = "ice"
position = [0, 0, 0]
[PREFAB."дом".piece.repeat]
places = [{ offset = [1, 0, 0] }, { offset = [2, 0, 0] }]
[[PREFAB."Big Tree".Piece.repeat.places]]
offset = [1, 0, 0]
[[PREFAB."Big Tree".Piece.repeat.places]]
offset = [2, 0, 0]
[[piece]]
kind = "coin"
position = [0, 0, 0]
[[piece.repeat.places]]
offset = [1, 0, 0]
[[PREFAB."Big Tree".Piece]]
kind = "coin"
position = [0, 0, 0]""",
)
NAMES = "a", "b", "x", "house", "roof", "дом", "a.b"
COLORS = "green", "blue", "roof", "#123456"
COIN = Coin(position=(0.0, 2.0, 0.0))


def read(text):
    """A design that need not expand, since random edits leave names that stand for nothing."""
    return table_reader(Design, "format")(parse_tables(text))


def saved(text, edit):
    design = parse_design(text, "")
    return CourseText(text, design).rewritten(edit(design), range(len(design.pieces)))


def with_prefabs(design, **prefabs):
    prefabs = {**design.prefabs, **prefabs}
    return replace(design, prefabs=NameTable({name: each for name, each in prefabs.items() if each}))


def random_repeat(rng, repeat):
    places = list(repeat.places if repeat else ())
    for _ in range(rng.randrange(1, 3)):
        start = rng.randint(0, len(places))
        place = Place((rng.choice((1.0, 7.5)), 0.0, 0.0), yaw=rng.choice((0.0, 30.0)))
        places[start : start + rng.randrange(2)] = [place] * rng.randrange(2)
    row = Repeat(
        count=rng.randrange(2, 4), offset=(1.0, 0.0, rng.choice((0.0, 2.0))), bend=rng.choice((0, 9))
    )
    return rng.choice((None, row, *[Repeat(places=tuple(places)) if places else None] * 2))


def random_table(rng, table, new_value):
    """With a name added, changed, renamed, swapped with another or removed."""
    table = dict(table)
    name = rng.choice([*table, rng.choice(NAMES)])
    other = rng.choice([*table, *NAMES])
    match rng.randrange(5) if name in table else 0:
        case 0 | 1 | 2:
            table[name] = new_value(table.get(name))
        case 3:
            table = {{name: other, other: name}.get(key, key): value for key, value in table.items()}
        case 4:
            del table[name]
    return NameTable(table)


def random_entry(rng, entry):
    match rng.randrange(7):
        case 0:
            return replace(entry, position=(rng.choice((0.0, 2.5)), 1.0, 0.0), yaw=rng.choice((0.0, 5.0)))
        case 1 | 2:
            return with_repeat(entry, random_repeat(rng, repeat_of(entry)))
        case 3:
            return replace(entry, motion=rng.choice((None, Motion((0.0, 2.0, 0.0)))))
        case 4:
            kind = rng.choice(("prefab", "prop", "platform", "coin"))
            shared = ENTRY_KINDS[kind].__dataclass_fields__.keys() & {"position", "yaw", "motion"}
            shared |= set() if kind == "prefab" else {"size", "color"}
            values = {name: value for name, value in field_values(entry).items() if name in shared}
            if isinstance(values.get("color"), DefaultColor) or rng.random() < 0.3:
                values.pop("color", None)
            values |= {"use": "a"} if kind == "prefab" else {}
            return with_repeat(ENTRY_KINDS[kind](**values), repeat_of(entry))
    if isinstance(entry, PrefabCopy):
        return replace(entry, colors=random_table(rng, entry.colors, lambda _: rng.choice(COLORS)))
    return replace(entry, color=rng.choice((*COLORS, *[DEFAULT_COLOR] * 2 * isinstance(entry, Prop))))


def random_list(rng, pairs, least):
    """Entries with their origins, after one edit."""
    pairs = list(pairs)
    index = rng.randrange(len(pairs)) if pairs else 0
    match rng.randrange(7) if pairs else 0:
        case 0:
            pairs.insert(rng.randint(0, len(pairs)), (random_entry(rng, COIN), None))
        case 1 if len(pairs) > least:
            del pairs[index]
        case 2:
            rng.shuffle(pairs)
        case _:
            pairs[index] = random_entry(rng, pairs[index][0]), pairs[index][1]
    return pairs


def random_prefab(rng, prefab):
    pairs = [(entry, None) for entry in prefab.pieces] if prefab else []
    return Prefab(tuple(entry for entry, _ in random_list(rng, pairs, least=1)))


def named_colors(design):
    lists = {"": design.pieces} | {name: prefab.pieces for name, prefab in design.prefabs.items()}
    return {name: [isinstance(entry.color, DefaultColor) for entry in each] for name, each in lists.items()}


def check_random_edits(text, seed):
    rng = Random(seed)
    design = read(text)
    source = CourseText(text, design)
    pairs = [(entry, index) for index, entry in enumerate(design.pieces)]
    assert source.rewritten(read(text), range(len(pairs))) == text
    for _ in range(rng.randrange(1, 12)):
        match rng.randrange(8):
            case 0:
                design = replace(design, colors=random_table(rng, design.colors, lambda _: "#123456"))
            case 1:
                design = replace(design, about="Edited", sky=replace(design.sky, fog=rng.choice((50, 120))))
            case 2 | 3 | 4:
                prefabs = random_table(rng, design.prefabs, lambda prefab: random_prefab(rng, prefab))
                design = replace(design, prefabs=prefabs)
            case _:
                pairs = random_list(rng, pairs, least=0)
    design = replace(design, pieces=tuple(entry for entry, _ in pairs))
    for written in source.rewritten(design, [origin for _, origin in pairs]), plan_text(design):
        assert read(written) == design, written
        assert named_colors(read(written)) == named_colors(design), written


@pytest.mark.slow
@pytest.mark.parametrize("text", TEXTS, ids=range(len(TEXTS)))
@given(seed=st.integers(0, 10**6))
def test_any_edits_read_back_however_the_file_was_typed(text, seed):
    check_random_edits(text, seed)


def first_entry(design, **changes):
    return replace(design, pieces=(replace(design.pieces[0], **changes), design.pieces[1]))


def second_entry(design, entry):
    return replace(design, pieces=(design.pieces[0], entry))


def house(design, edit):
    return with_prefabs(design, house=Prefab(edit(*design.prefabs["house"].pieces)))


def fewer_trees(design):
    (tree,) = design.prefabs["wood"].pieces
    return with_prefabs(design, wood=Prefab((with_repeat(tree, Repeat(places=tree.repeat.places[1:])),)))


def between(first, last):
    return TYPED[TYPED.index(first) : TYPED.index(last)]


NEW_COIN = 'kind = "coin"\nposition = [0, 2, 0]\nsize = [1.2, 1.2, 1.2]\n\n'
# Each edit, the text that it replaces, and what it puts there.
SMALL_EDITS = {
    "a copy's colour": (lambda d: first_entry(d, colors=NameTable(roof="red")), '"blue"', '"red"'),
    "a repeat removed": (
        lambda d: second_entry(d, with_repeat(d.pieces[1], None)),
        "[piece.repeat]\ncount = 3  # few\noffset = [1, 0, 0]\n",
        "",
    ),
    "another kind": (
        lambda d: second_entry(d, with_repeat(Prop(position=(0.0, 1.0, 0.0)), d.pieces[1].repeat)),
        '"coin"',
        '"prop"',
    ),
    "a place removed": (fewer_trees, "    { offset = [1, 0, 0] },  # near\n", ""),
    "a colour renamed": (
        lambda d: replace(d, colors=NameTable(top="#b3402e", wall="white")),
        'roof = "#',
        'top = "#',
    ),
    "no colours": (lambda d: replace(d, colors=NameTable()), between("# Paints", "# A house"), ""),
    "a prefab added": (
        lambda d: with_prefabs(d, loot=Prefab((COIN,))),
        "# Stage 1",
        f"[[prefab.loot.piece]]\n{NEW_COIN}# Stage 1",
    ),
    "a prefab removed": (lambda d: with_prefabs(d, house=None), between("# A house", "# A wood"), ""),
    "a prefab renamed": (lambda d: with_prefabs(d, house=None, hut=d.prefabs["house"]), ".house.", ".hut."),
    "an entry moved": (
        lambda d: house(d, lambda walls, roof: (replace(walls, position=(4.0, 1.5, 0.0)), roof)),
        "[ 0,1.50",
        "[ 4,1.50",
    ),
    "an entry added": (
        lambda d: house(d, lambda walls, roof: (walls, COIN, roof)),
        "# On top",
        f"[[prefab.house.piece]]\n{NEW_COIN}# On top",
    ),
    "an entry removed and one edited": (
        lambda d: house(d, lambda _, roof: (replace(roof, color="red"),)),
        between("[[prefab.house", "[prefab.house.piece.motion]"),
        '# On top\n[[prefab.house.piece]]\nkind = "platform"\nposition = [0, 3, 0]\ncolor = "red"\n',
    ),
}


@pytest.mark.parametrize("name", SMALL_EDITS)
def test_an_edit_changes_only_its_own_text(name):
    edit, before, after = SMALL_EDITS[name]
    assert before in TYPED
    assert saved(TYPED, edit) == TYPED.replace(before, after)


@pytest.mark.parametrize(
    ("edit", "version"),
    [
        (lambda d: replace(d, name="Plain"), "1"),
        (lambda d: replace(d, colors=NameTable(roof="red")), "3"),
        (lambda d: with_prefabs(d, loot=Prefab((COIN,))), "3"),
        (lambda d: replace(d, pieces=(with_repeat(d.pieces[0], Repeat(count=2)),)), "3"),
        (lambda d: replace(d, pieces=(Ramp(position=COIN.position),)), "1"),
        (lambda d: replace(d, pieces=(Ramp(position=COIN.position, surface="grass"),)), "3"),
    ],
)
def test_the_format_is_raised_only_when_the_design_needs_it(edit, version):
    text = saved(f"Format = 1  # old\npiece = [{ICE}]\n", edit)
    assert text.startswith(f"Format = {version}  # old\n")


def test_a_fresh_text_names_a_copys_prefab_first_and_gives_each_place_a_line():
    text = plan_text(parse_design(TYPED, ""))
    assert 'kind = "prefab"\nuse = "house"\n' in text
    assert "repeat.places = [\n    { offset = [1, 0, 0] },\n    { offset = [9, 0, 0], scale = 2 },\n]" in text
