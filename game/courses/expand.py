"""Expanding a design into a plan: each prefab's copies and each repeat, in place and in order.

The editor expands after every edit, so each entry keeps its pieces until something that they depend on
changes. They are then the same objects, which spares the layout, the renderer and the solver their work too.
"""

from array import array
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from functools import cached_property
from itertools import accumulate, chain
from typing import NamedTuple

from game.courses.census import Census, Step
from game.courses.copies import Move, inheriting, recolored, steps
from game.courses.design import Design, NameTable, Prefab, PrefabCopy, Repeatable, repeat_count
from game.courses.difference import changed_ranges
from game.courses.field_hints import suggest
from game.courses.memo import memo, memo_each
from game.courses.names import NAMESPACES, NameAllocator, names_of, renamed
from game.courses.plan import Plan, Sky
from game.courses.problems import CourseError, PieceRef, Problem, invalid
from game.courses.schema import HEX_COLOR, check_fields
from game.palette import PALETTE, is_literal
from game.pieces.piece import Piece
from game.pieces.prop import DefaultColor
from game.sim.limits import WORLD_METRES

SKY_COLORS = "color", "horizon", "below", "sunlight"
# The fields that copying may take past their limits, beside the position and the size.
MOVED_FIELDS = "motion", "path", "turn", "pivot", "push", "post", "span", "end", "target", "height"

Colors = Mapping[str, str]  # what each name stands for
Pieces = tuple[Piece, ...]
Renames = dict[str, dict[str, str]]  # for "id" and for "signal": what one copy calls each private name


class Expansion(NamedTuple):
    """A design's plan, and which of its pieces each entry gave."""

    plan: Plan
    starts: Sequence[int]  # the index of each entry's first piece, and then the number of pieces

    def span(self, entry: int) -> range:
        """The indices of an entry's pieces."""
        return range(self.starts[entry], self.starts[entry + 1])

    def entry_of(self, index: int) -> int:
        """The index of the entry that gave a piece."""
        return bisect_right(self.starts, index) - 1


@dataclass(eq=False)
class Template:
    """A prefab's pieces, with all that is within it expanded. Their colours are still as written."""

    pieces: Pieces

    @cached_property
    def private(self) -> dict[str, list[str]]:
        """The ids and the signals that each copy has its own of."""
        names = {field: sorted(names_of(self.pieces, field)) for field in NAMESPACES}
        return {field: own for field, own in names.items() if own}

    @cached_property
    def outside(self) -> dict[str, set[str]]:
        """The ids and the signals that it refers to, and that whatever uses it must give."""
        return {
            field: names_of(self.pieces, *users).difference(self.private.get(field, ()))
            for field, users in NAMESPACES.items()
        }

    @cached_property
    def colors(self) -> list[str]:
        """The colours that a copy can swap."""
        used = (piece.color for piece in self.pieces if not isinstance(piece.color, DefaultColor))
        return list(dict.fromkeys(used))


def expanded(design: Design, before: Design | None = None) -> Expansion:
    """The design's expansion: the same object each time. Raises CourseError.

    `before` is the design that was edited into this one. It saves work, and does not change the result.
    """
    return memo(design, "_expansion", None, lambda: _expansion(design, before))


def template_of(name: str, prefabs: Mapping[str, Prefab]) -> Template:
    """The template of one of these prefabs, which a census has passed. Raises CourseError."""
    return _Templates(prefabs)[name]


def own_names(design: Design, step: Step) -> Renames:
    """What the copy at a step calls the names that are private to its prefab."""

    def of_each_copy() -> dict[int, list[Renames]]:
        templates = _Templates(design.prefabs)
        allocators = templates.allocators_for(holder.pieces)
        copies = ((i, entry) for i, entry in enumerate(holder.pieces) if isinstance(entry, PrefabCopy))
        return {index: templates.renames(entry, allocators) for index, entry in copies}

    holder = design.prefabs[step.ref.prefab] if step.ref.prefab else design
    return memo(holder, "_own_names", design.prefabs, of_each_copy)[step.ref.index][step.repeat]


class _Templates(dict[str, Template]):
    """The templates of some prefabs, each made when it is first asked for."""

    def __init__(self, prefabs: Mapping[str, Prefab]) -> None:
        self._prefabs = prefabs

    def __missing__(self, name: str) -> Template:
        prefab = self._prefabs[name]

        def template() -> Template:
            copies = self.copies_in(prefab.pieces, name, {})
            groups = (copies.get(index, [entry]) for index, entry in enumerate(prefab.pieces))
            return Template(tuple(chain.from_iterable(groups)))

        self[name] = memo(prefab, "_template", self._used_by(prefab.pieces), template)
        return self[name]

    def copies_in(self, entries: Sequence[Piece], prefab: str, colors: Colors) -> dict[int, Pieces]:
        """The pieces of each repeat and each copy, by its index among a prefab's or a course's entries.

        The named `colors` are looked up before the copying, so once for all of an entry's copies.
        """
        allocators = self.allocators_for(entries)
        copies = {}
        for index, entry in enumerate(entries):
            if isinstance(entry, Repeatable):
                try:
                    copies[index] = self._pieces(entry, allocators, colors)
                except CourseError as error:
                    error.problem.piece = PieceRef(index, entry.kind, prefab)
                    raise
        return copies

    def allocators_for(self, entries: Sequence[Piece]) -> dict[str, NameAllocator]:
        """What hands out the private names of the copies among some entries, which must ask in turn."""
        allocators = {}
        templates = self._used_by(entries)
        for field, users in NAMESPACES.items():
            if any(field in template.private for template in templates):
                taken = names_of(entries, *users).union(*(template.outside[field] for template in templates))
                allocators[field] = NameAllocator(taken)
        return allocators

    def renames(self, entry: PrefabCopy, allocators: Mapping[str, NameAllocator]) -> list[Renames]:
        """The private names of a copy, or of each one of a repeated copy."""
        private = self[entry.use].private
        return [
            {field: {name: allocators[field].take(name) for name in own} for field, own in private.items()}
            for _ in range(repeat_count(entry))
        ]

    def _used_by(self, entries: Sequence[Piece]) -> list[Template]:
        return [self[name] for name in dict.fromkeys(e.use for e in entries if isinstance(e, PrefabCopy))]

    def _pieces(self, entry: Repeatable, allocators: Mapping[str, NameAllocator], colors: Colors) -> Pieces:
        if not isinstance(entry, PrefabCopy):
            return memo(entry, "_pieces", colors, lambda: tuple(steps(recolored(entry, colors))))
        key = self[entry.use], self.renames(entry, allocators), colors
        return memo(entry, "_pieces", key, lambda: _copies(entry, *key))


def _copies(entry: PrefabCopy, template: Template, renames: Sequence[Renames], colors: Colors) -> Pieces:
    """The pieces of a prefab's copy, or of each one of a repeated copy."""
    for color in entry.colors:
        if color not in template.colors and not (color in colors and _has_typo(template, entry, colors)):
            remedy = suggest(color, template.colors) if template.colors else Problem("name_a_color")
            raise invalid("unused_color", "colors", color, name=color, prefab=entry.use, detail=remedy)
    swaps = {**colors, **{old: colors.get(new, new) for old, new in entry.colors.items()}}
    copies = [(copy, Move.of(copy)) for copy in steps(entry) if isinstance(copy, PrefabCopy)]

    def in_each_copy(index: int) -> Pieces:
        colored = recolored(template.pieces[index], swaps)
        return tuple(
            inheriting(move.applied(_with_names(colored, names)), copy)
            for (copy, move), names in zip(copies, renames, strict=True)
        )

    by_piece = memo_each(entry, "_copies", (renames, colors), template.pieces, in_each_copy)
    return tuple(chain.from_iterable(zip(*by_piece, strict=True)))


def _with_names(piece: Piece, names: Renames) -> Piece:
    for field, new_names in names.items():
        (piece,) = renamed([piece], NAMESPACES[field], new_names)
    return piece


def _expansion(design: Design, before: Design | None) -> Expansion:
    Census(design.prefabs).check(design.pieces)
    if before and before.colors is design.colors and before.prefabs is design.prefabs:
        was, now = changed_ranges(before.pieces, design.pieces)
        if not _affect_private_names(before.pieces[was] + design.pieces[now], design.prefabs):
            with suppress(CourseError):  # which is raised again below, with its place in the whole course
                return _spliced(expanded(before), was, _whole(replace(design, pieces=design.pieces[now])))
    return _whole(design)


def _affect_private_names(entries: Pieces, prefabs: Mapping[str, Prefab]) -> bool:
    """Whether these entries may have a say in what the course's copies call their own ids and signals."""
    return any(names_of(prefab.pieces, *NAMESPACES) for prefab in prefabs.values()) and (
        any(isinstance(entry, PrefabCopy) for entry in entries)
        or bool(names_of(entries, *chain(*NAMESPACES.values())))
    )


def _spliced(old: Expansion, entries: slice, new: Expansion) -> Expansion:
    """An expansion with another in place of some of its entries. The course's own fields are the other's."""
    first = old.starts[entries.start]
    last = old.starts[entries.stop]
    pieces = old.plan.pieces[:first] + new.plan.pieces + old.plan.pieces[last:]
    between = array("i", (first + start for start in new.starts))
    starts = old.starts
    if between != starts[entries.start : entries.stop + 1]:
        growth = between[-1] - last
        after = [start + growth for start in starts[entries.stop + 1 :]]
        starts = array("i", chain(starts[: entries.start], between, after))
    return Expansion(replace(new.plan, pieces=pieces), starts)


def _whole(design: Design) -> Expansion:
    """The expansion of every entry of a design, which a census has passed."""
    colors = _named_colors(design)
    copies = _Templates(design.prefabs).copies_in(design.pieces, "", colors)
    ready = PALETTE.keys() - colors.keys()
    groups: list[Pieces] = []
    for index, entry in enumerate(design.pieces):
        group = copies.get(index)
        if group is None and (entry.color in ready or entry.color.startswith("#")):
            groups.append((entry,))
            continue
        try:
            groups.append(_finished(entry, group, colors))
        except CourseError as error:
            piece = error.problem.piece
            assert piece
            error.problem.piece = PieceRef(sum(map(len, groups)) + piece.index, piece.kind)
            raise
    values = {field.name: getattr(design, field.name) for field in fields(Plan)}
    values["sky"] = _with_resolved_colors(design.sky, colors)
    values["pieces"] = tuple(chain.from_iterable(groups))
    return Expansion(Plan(**values), array("i", accumulate(map(len, groups), initial=0)))


def _finished(entry: Piece, copies: Pieces | None, colors: Colors) -> Pieces:
    """An entry's copies, or else itself in its colour, once they are seen to be within every limit."""

    def finished(index: int) -> Piece:
        piece = copies[index] if copies else recolored(entry, colors)
        try:
            _check_color(piece.color, colors, "color")
            if copies:
                _check_copy(piece)
        except CourseError as error:
            error.problem.piece = PieceRef(index, piece.kind)
            raise
        return piece

    if copies:
        return memo_each(entry, "_finished", colors, copies, finished)
    return memo(entry, "_finished", colors, lambda: (finished(0),))


def _has_typo(template: Template, copy: PrefabCopy, colors: Colors) -> bool:
    """Whether a copy's pieces have an unknown colour. That is then the mistake to report, and not a swap."""
    known = {*colors, *copy.colors}
    return any(color not in known and not is_literal(color) for color in template.colors)


def _check_copy(piece: Piece) -> None:
    try:
        check_fields(piece, MOVED_FIELDS if _is_ordinary(piece) else ("position", "size", *MOVED_FIELDS))
    except CourseError as error:
        if error.problem.values.get("rule") == "never_there":  # it comes of a copy's signals, and is no limit
            raise
        raise CourseError(Problem("once_copied", *error.problem.field, detail=error.problem)) from None


def _is_ordinary(piece: Piece) -> bool:
    """Whether its position and size are plainly within their limits, which is quicker than reading them."""
    return max(map(abs, piece.position + piece.size)) <= WORLD_METRES and min(piece.size) >= 0.01


def _check_color(color: str, names: Colors, *field: str) -> None:
    """Raise CourseError unless a colour that has been looked up among the names is in the palette or hex."""
    if is_literal(color):
        return
    if HEX_COLOR.fullmatch("#" + color):
        raise invalid("bad_hex_color", *field, value=color)
    raise invalid("unknown_color", *field, value=color, detail=suggest(color, [*names, *PALETTE, "#rrggbb"]))


def _named_colors(design: Design) -> NameTable[str]:
    """The course's named colours, once each is seen to be in the palette or in hex."""
    for name, color in design.colors.items():
        if name.startswith("#"):
            raise invalid("hex_name", "colors", name=name)
        if color in design.colors and color not in PALETTE:
            raise invalid("named_twice", "colors", name, value=color)
        _check_color(color, {}, "colors", name)
    return design.colors


def _with_resolved_colors(sky: Sky, colors: Mapping[str, str]) -> Sky:
    for name in SKY_COLORS:
        written = getattr(sky, name)
        color = colors.get(written, written)
        _check_color(color, colors, "sky", name)
        if color != written:
            sky = replace(sky, **{name: color})  # type: ignore[arg-type]
    return sky
