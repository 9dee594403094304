"""Reading and refusing what format 3 adds: named colours, prefabs and repeats."""

import re
from dataclasses import fields, is_dataclass, replace
from typing import get_type_hints

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.courses.census import MOST_COPY_BYTES, Census, trail
from game.courses.copies import Move
from game.courses.design import Design, NameTable, Place, Prefab, PrefabCopy, Repeat, with_repeat
from game.courses.expand import expanded
from game.courses.fixed import FixedCourse
from game.courses.opening import OPENING_PIECES
from game.courses.problems import PieceRef
from game.courses.reader import parse_design, parse_fields, parse_plan, read_locator, read_name, read_opening
from game.courses.schema import as_read
from game.courses.warnings import warnings
from game.courses.writer import fingerprint, non_defaults, plan_text
from game.errors import InputError
from game.pieces import KINDS
from game.sim.piece_movement import Motion, Path, Turn
from tests.doc_pictures import listings
from tests.game.replay.runs import SAMPLES

TEXT = (SAMPLES / "course-3.toml").read_text("utf-8")
DESIGN = parse_design(TEXT, "my.toml")
PLAN = expanded(DESIGN).plan


def entry(kind, more="", prefab="", position=(0, 0, 0)):
    table = f"prefab.{prefab}.piece" if prefab else "piece"
    return f'[[{table}]]\nkind = "{kind}"\nposition = {list(position)}\n{more}\n'


def copy(name, more="", prefab="", position=(0, 0, 0)):
    return entry("prefab", f'use = "{name}"\n{more}', prefab, position)


def plan_of(*parts):
    return parse_fields("".join(["format = 3\n", *parts]), "my.toml")


def refused(text):
    with pytest.raises(InputError) as error:
        parse_plan(text, "my.toml")
    return str(error.value)


def test_the_sample_uses_every_new_field_and_is_still_the_same_course():
    repeats = [entry.repeat for entry in DESIGN.pieces if getattr(entry, "repeat", None)]
    records = [*DESIGN.pieces, *repeats, *(place for repeat in repeats for place in repeat.places)]
    for record in PrefabCopy, Repeat, Place:
        used = {name for each in records if isinstance(each, record) for name, _ in non_defaults(each)}
        assert used == {field.name for field in fields(record)}
    assert (len(PLAN.pieces), fingerprint(PLAN)) == (44, "60056a2f2d3f2b17")  # bests are filed under this
    assert parse_design(plan_text(DESIGN), "") == DESIGN and parse_plan(plan_text(PLAN), "") == PLAN


def test_the_manuals_listing_expands():
    first, *_ = listings("course-files.md").split("format = 3")
    assert len(plan_of(first).pieces) == 22


def test_a_design_has_the_fingerprint_of_the_same_pieces_typed_out():
    steps = "repeat = { count = 3, offset = [0, 0, -12.1], yaw = 0, phase = 0.1 }"
    design = plan_of(
        '[colors]\nroof = "#b3402e"\n',
        entry("platform", 'color = "roof"\nmotion.offset = [0.1, 0, 0]', "house", (1, 3, 0)),
        copy("house", f'yaw = 90\nscale = 1.5\ncolors = {{ roof = "blue" }}\n{steps}', "", (10, 0, -20)),
        copy("house"),
    )
    turned = "size = [6, 1.5, 6]\nyaw = 90\nmotion.offset = [0, 0, -0.15]\nmotion.phase = "
    typed = plan_of(
        entry("platform", turned + "0", "", (10, 4.5, -21.5)),
        entry("platform", turned + "0.1", "", (10, 4.5, -33.6)),
        entry("platform", turned + "0.2", "", (10, 4.5, -45.7)),
        entry("platform", 'color = "#b3402e"\nmotion.offset = [0.1, 0, 0]', "", (1, 3, 0)),
    )
    assert design == typed and fingerprint(design) == fingerprint(typed)


@pytest.mark.parametrize("kind", KINDS)
def test_any_kind_can_be_repeated_and_keeps_its_defaults(kind):
    needed = "".join(f'{name} = "{value}"\n' for name, value in KINDS[kind].placeholders)
    first, second = plan_of(entry(kind, needed + "repeat = { count = 2, offset = [0, 0, -5] }")).pieces
    assert (first, second.position) == (*plan_of(entry(kind, needed)).pieces, (0, 0, -5))
    assert "it has no count" in refused("format = 3\n" + entry(kind, needed + "repeat = {}"))


def test_each_copy_has_its_own_ids_and_signals_and_captures_no_others():
    plan = plan_of(
        entry("button", 'signal = "open"\nid = "a"', "gate"),
        entry("platform", 'unless = "open"\nwhen = "power"\nparent = "a"', "gate"),
        entry("ice", 'parent = "a 2"', "gate"),
        copy("gate", "repeat.count = 2", "yard"),
        entry("button", 'signal = "power"', "yard"),
        entry("coin", 'when = "open"\nparent = "a"', "yard"),
        copy("yard", "repeat.count = 2"),
        entry("button", 'signal = "open"\nid = "a"'),
        entry("button", 'signal = "power"\nid = "a 2"'),
    )
    ids = {piece.id: index for index, piece in enumerate(plan.pieces) if piece.id}
    buttons = {piece.turns_on: index for index, piece in enumerate(plan.pieces) if piece.turns_on}
    assert (len(ids), len(buttons)) == (6, 8)
    for yard in 0, 8:
        for gate in yard, yard + 3:
            door, ice = plan.pieces[gate + 1 : gate + 3]
            assert (buttons[door.unless], ids[door.parent], buttons[door.when]) == (gate, gate, yard + 6)
            assert ids[ice.parent] == 17
        coin = plan.pieces[yard + 7]
        assert buttons[coin.when] == ids[coin.parent] == 16


def test_a_piece_is_traced_to_its_entries():
    wanted = [PieceRef(3, "prefab", ""), PieceRef(2, "prefab", "house"), PieceRef(1, "platform", "gate")]
    assert trail(DESIGN, 6) == trail(DESIGN, 14) == wanted
    assert [trail(DESIGN, index)[-1].kind for index in range(44)] == [piece.kind for piece in PLAN.pieces]


# Moves.

# Numbers that are neither a distance nor a heading in the course, or that a copy is meant to keep.
KEPT = {"pitch", "roll", "spin", "period", "pause", "swing", "holds", "returns", "on", "off", "lasts"}
KEPT |= {"stage", "boost", "turn.speed", "bounce.height", "conveyor.speed"}
KEPT |= {"delay", "zipline.speed", "critter.height"}
MOVEMENT = {"motion": Motion((1, 2, 3)), "path": Path(((1, 2, 3),)), "turn": Turn((1, 2, 3), 9)}


@pytest.mark.parametrize("kind", KINDS)
def test_a_move_changes_every_number_of_every_kind_that_is_not_meant_to_stay(kind):
    def numbers(record, owner):
        for name, hint in get_type_hints(type(record)).items():
            if is_dataclass(getattr(record, name, None)):
                yield from numbers(getattr(record, name), name)
            elif name in vars(record) and re.search(r"\b(float|int)\b", str(hint)):
                yield name, f"{owner}.{name}", getattr(record, name)

    piece = KINDS[kind](position=(1, 2, 3))
    unset = {field.name: getattr(piece, field.name) for field in fields(piece)}
    values = {name: (1, 2, 3) for name, value in unset.items() if isinstance(value, tuple)}
    values |= {name: 0.5 for name, value in unset.items() if isinstance(value, float)}
    piece = replace(piece, **values, **MOVEMENT)
    moved = Move((5, 5, 5), 30, (2, 2, 2), 0.25).applied(piece)
    for before, after in zip(numbers(piece, kind), numbers(moved, kind), strict=True):
        assert (before == after) == bool(KEPT.intersection(before[:2])), before


def leaves(value):
    if isinstance(value, dict | list):
        return [
            leaf for item in (value.values() if isinstance(value, dict) else value) for leaf in leaves(item)
        ]
    return [value]


def assert_close(piece, other):
    assert leaves(as_read(piece)) == pytest.approx(leaves(as_read(other)), abs=1e-3)


POINTS = st.tuples(*[st.floats(-20, 20)] * 3)
COPIES = st.builds(
    PrefabCopy,
    use=st.just("inner"),
    position=POINTS,
    yaw=st.floats(-360, 360),
    scale=st.floats(0.5, 1.5),
    phase=st.sampled_from([0.0, 0.25, 0.75]),
)
FAN = KINDS["fan"](
    position=(1, 2, 3), yaw=10, pitch=20, push=(1, 2, 3), pivot=(0, 1, 1), turn=MOVEMENT["turn"]
)
PIECES = st.sampled_from([replace(FAN, **{name: MOVEMENT[name]}) for name in ("motion", "path")])


@settings(max_examples=30)
@given(PIECES, COPIES, COPIES)
def test_a_copy_within_a_copy_is_one_copy_by_both_moves(piece, inner, outer):
    prefabs = NameTable(inner=Prefab((piece,)), outer=Prefab((inner,)))
    entries = replace(outer, use="outer"), Move.of(outer).applied(inner)
    assert_close(*expanded(Design(prefabs=prefabs, pieces=entries)).plan.pieces)


@settings(max_examples=30)
@given(PIECES, COPIES)
def test_a_move_can_be_undone(piece, placed):
    piece = with_repeat(piece, Repeat(places=(Place((1.0, 2.0, 3.0)),)))
    assert_close(Move.of(placed).undone(Move.of(placed).applied(piece)), piece)


# Messages.

IN_GATE = 'begins at line 34 in the prefab "gate", used at line 24 in the prefab "house", used at line 67'
PAD = entry("checkpoint", "", "pad")
RING = "repeat = { count = 6, offset = [0, 0.1, -1.5], bend = 60 }"


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("[2, 2, 0.5]", "[2, 2]", 37, "(it begins at line 34, and the prefab is used at line 24)"),
        (
            '"brown"',
            '"bown"',
            73,
            'did you mean "bown"? (it begins at line 67; the platform in the prefab "gate"',
        ),
        ('color = "roof"', 'color = "rooof"', 22, '"rooof" is not a colour; did you mean "roof"?'),
        ('color = "wall"', 'color = "wal"', 17, 'piece 4 (platform), color: "wal" is not a colour; did you'),
        (
            'roof = "blue"',
            'roof = "bleu"',
            73,
            'did you mean "blue"? (piece 5 begins at line 19 in the prefab',
        ),
        ('unless = "open"', 'unless = "opn"', 39, f'did you mean "open"? (piece 7 {IN_GATE}, number 1 of 3)'),
        ('parent = "road"', 'parent = "deck"', 82, '"deck" is private to each copy of the prefab "raft"'),
        ('when = "rafts"', 'when = "open"', 93, '"open" is private to each copy of the prefab "gate"'),
        ('parent = "deck"', 'parent = "deck 3"', 49, 'did you mean "deck"?'),
        ('id = "deck"', 'id = "deck"\nwhen = "drain"', 95, "unless: it is the same signal as when, so the"),
        ('use = "gate"', 'use = "gat"', 26, 'there is no prefab "gat"; did you mean "gate"?'),
        ('use = "gate"', 'use = "house"', 26, 'cannot hold itself: "house" holds "house"'),
        ("scale = 1.5", "scale = 0.01\nstretch = [0.01, 1, 1]", 16, "copying takes it past a limit: use a"),
        ("scale = 0.5", "scale = 500", 85, "a copy, repeat, places, item 2, scale: use a number"),
        ('"finish"', '"finsh"', 110, "a piece, kind: "),
        (RING, RING + "\n" + copy("pad", "", "", (0, 0, 50)) + PAD, 115, "used at line 108)"),
        ('dusk = "#f9a"', 'dusk = "wall"', 8, "is itself one of the course's names"),
        ("[sky]", "spawn = [0, 1, 0]\n[sky]", 10, "move it above the first line in [brackets]"),
        ("[[prefab.raft.piece]]", "[[prefab.raft]]", 41, "a line such as [[prefab.raft.piece]]"),
        ("[[prefab.gate.piece]]", "[prefab.door.piece]", 29, "a line such as [[prefab.door.piece]]"),
        ("scale = 1.5", "size = [1, 2, 1]", 72, "write scale = 2, or stretch"),
        ("scale = 1.5", 'color = "red"', 72, "as in colors = {"),
        ("scale = 1.5", 'id = "a"', 72, "give it to a piece of the prefab"),
        ("scale = 1.5", "scale = [1, 2, 1]", 72, "give the copy stretch = "),
        ('use = "raft"', 'prefab = "raft"', 90, 'its name in use = "..."'),
        ('kind = "prefab"\nuse = "raft"', 'prefab = "raft"', 88, 'has kind = "prefab"'),
        ('kind = "prefab"\nuse = "raft"', 'kind = "raft"', 89, 'under it use = "raft"'),
        (RING, "repeat = 5", 107, "such as { count = 5, offset = [0, 0, -6] }"),
        (RING, "count = 5", 107, "it goes inside the table repeat"),
    ],
    ids=lambda value: ascii(str(value)[:16]),
)
def test_an_error_names_the_line_that_was_typed_and_its_use(old, new, line, words):
    message = refused(TEXT.replace(old, new, 1))
    assert message.startswith(f"my.toml, line {line}, ") and words in message


USE = 'kind = "prefab", use = "Big house", position = [0, 0, 0]'
COIN = 'kind = "coin", position = [0, 0, 0]'
ICE = 'kind = "ice", position = [0, 0, 0]'
LISTED = f"[\n{{ {COIN} }},  # {{\n{{ {ICE}, motion = {{ offset = [1, 0, 0], period = 7 }} }},\n]"
USE_LINES, COIN_LINES, ICE_LINES = (re.sub(", (?=[a-z])", "\n", keys) for keys in (USE, COIN, ICE))
FORMS = [
    f"piece = [{{ {USE} }}]\n[prefab.big_house]\npiece = {LISTED}",
    f"[prefab.'Big House']\nPiece = {LISTED}\n[[piece]]\n{USE_LINES}",
    f"prefab.big-house.piece = {LISTED}\n'piece' = [\n{{ {USE} }}]",
    f"[[piece]]\n{USE_LINES}\n[prefab]\nbig_house = {{ piece = {LISTED} }}",
    f'[[Prefab . "Big House".Piece]]\n{COIN_LINES}\n[[piece]]\n{USE_LINES}\n[[prefab.big_house.piece]]\n'
    f'{ICE_LINES}\n[colors]\nperiod = "red"\n[PREFAB.BIG_HOUSE.piece.motion]\n'
    'offset = [1, 0, 0]\n"period" = 7',
]


@pytest.mark.parametrize("form", FORMS, ids=range(len(FORMS)))
def test_a_prefab_may_be_typed_in_any_form(form, tmp_path):
    def line_of(words):
        number = text[: text.index(words)].count("\n") + 1
        return number - text.split("\n")[number - 1].startswith("kind")

    text = f'format = 3\nname = "Forms"\n{form}'
    (tmp_path / "my.toml").write_text(text)
    plan = parse_fields(text, "")
    assert plan.pieces[1].motion.period == 7 and read_opening(tmp_path / "my.toml", None) == plan
    ice, use = line_of('kind = "ice"'), line_of('kind = "prefab"')
    origin = read_locator(tmp_path / "my.toml").piece_lines(2)[1]
    assert origin == f'{ice} in the prefab "big_house", used at line {use}'
    message = refused(text.replace("= 7", "= 0"))
    assert message.startswith(f"my.toml, line {line_of('= 7')}, ") and message.endswith(f"at line {use})")


def test_a_warning_about_a_prefab_is_given_once_with_the_names_as_typed(tmp_path):
    text = TEXT.replace('unless = "open"', "").replace('"rafts"', '"open"')
    (tmp_path / "my.toml").write_text(text)
    (warning,) = warnings(FixedCourse(parse_plan(text, "")), read_locator(tmp_path / "my.toml"))
    assert 'unless = "open" (piece 6 begins at line 29 in the prefab "gate", used at line 24' in warning


# Limits.

LEAF = entry("coin", "", "p0")
POINTS_200 = f"path.points = [{'[1, 2, 3], ' * 200}]"


def chain(length, more="", copies=1):
    return LEAF + "".join(copy(f"p{n}", more, f"p{n + 1}") * copies for n in range(length))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (chain(7, copies=5) + copy("p7"), "its copies make 78,125"),
        (chain(7, "repeat.count = 20000"), "its copies make 400,000,000"),
        (chain(399, copies=2) + copy("p399"), "prefabs can be 8 deep"),
        (chain(2) + copy("p2", "", "p0"), '"p0" holds "p2" holds "p1" holds "p0"'),
        (entry("ice", f"{POINTS_200}\nrepeat.count = 20000"), "may pass 8 MB"),
        (chain(1, "repeat.count = 20000") + copy("p1", POINTS_200), "may pass 8 MB"),
        (entry("sign", f"text = '{chr(34) * 200}'\nrepeat.count = 20000"), "may pass 8 MB"),
        (chain(7, "scale = 100\nstretch = [100, 100, 99]") + copy("p7"), "copying takes it past a limit"),
    ],
    ids=["fanning out", "unused", "long chain", "loop", "paths", "a copy's path", "texts", "scales"],
)
def test_a_short_file_that_would_expand_past_a_limit_is_refused(text, words):
    assert words in refused("format = 3\n" + text)


def test_copies_are_written_out_in_no_more_than_was_counted():
    text = TEXT.replace("scale = 1.5", "scale = 1.234567").replace(
        "[10, 0, -20]", "[-9876.5, -987.6, -9876.5]"
    )
    design = parse_design(text, "")
    census = Census(design.prefabs)
    expansion = expanded(design)
    for index, written in enumerate(design.pieces):
        pieces = tuple(expansion.plan.pieces[number] for number in expansion.span(index))
        assert len(plan_text(Design(pieces=pieces)).partition("\n\n")[2]) < census.of_entry(written).bytes
    (mover,) = parse_design(
        "format = 3\n" + entry("ice", "color = 'red'\nmotion.offset = [4, 0, 0]"), ""
    ).pieces
    assert census.of_entry(mover).bytes * 20_000 < MOST_COPY_BYTES


@pytest.mark.slow
def test_a_long_file_with_copies_must_still_fit_in_a_replay():
    sign = entry("sign", f"text = '{'🐑' * 400}'")
    assert "may pass 12 MB" in refused(f"format = 3\n{sign * 3500}repeat.count = 4400")


def test_the_most_colours_and_prefabs_are_not_too_many_keys():
    colors = "".join(f'c{n} = "red"\n' for n in range(400))
    tables = "color = 'c{0}'\n[prefab.kind{0}.piece.motion]\noffset = [1, 0, 0]"
    prefabs = (entry("ice", tables.format(n), f"kind{n}") for n in range(400))
    copies = (copy(f"kind{n}", f"colors.c{n} = 'blue'") for n in range(400))
    assert len(plan_of("[colors]\n", colors, *prefabs, *copies).pieces) == 400


@pytest.mark.parametrize("at", [0, 1, 2], ids=["before", "between", "after"])
def test_an_opening_finds_its_prefabs_and_colours_wherever_they_are(tmp_path, at):
    parts = [copy("tree") + entry("coin", 'color = "leaf"') * 600, entry("coin") * 600]
    parts.insert(at, '[colors]\nleaf = "lime"\n' + entry("prop", 'color = "leaf"', "tree"))
    (tmp_path / "my.toml").write_text("".join(['format = 3\nname = "Wood"\n', *parts]))
    opening = read_opening(tmp_path / "my.toml", None)
    assert opening.name == read_name(tmp_path / "my.toml") == "Wood" and 100 < len(opening.pieces) < 600
    assert (opening.pieces[0].kind, {piece.color for piece in opening.pieces}) == ("prop", {"lime"})


def test_an_opening_cuts_a_long_repeat_short(tmp_path):
    (tmp_path / "my.toml").write_text("format = 3\n" + entry("coin", "repeat.count = 20000"))
    assert len(read_opening(tmp_path / "my.toml", None).pieces) == OPENING_PIECES


def test_a_place_may_give_a_piece_a_size_of_its_own_but_not_a_copy():
    places = "repeat.places = [{ offset = [5, 0, 0], size = [1, 9, 1] }]\n"
    post = f'[[prefab.posts.piece]]\nkind = "platform"\nposition = [0, 0, 0]\nsize = [1, 2, 1]\n{places}'
    text = f'format = 3\n{post}[[piece]]\nkind = "prefab"\nuse = "posts"\nposition = [0, 0, 0]\nscale = 2\n'
    assert [piece.size for piece in parse_fields(text, "").pieces] == [(2, 4, 2), (2, 18, 2)]
    with pytest.raises(InputError, match="a copy of a prefab has no size"):
        parse_fields(text + places, "")
