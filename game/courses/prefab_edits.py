"""Writing prefabs that were added, removed, renamed or edited into a course file's sections."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence

from game.courses.design import Prefab
from game.courses.entry_list import EntryList
from game.courses.sections import Section, joined, key_parts, sections
from game.courses.table_edits import changed_keys
from game.courses.writer import prefab_key, table_entry
from game.pieces.piece import Piece

Prefabs = Mapping[str, Prefab]


def with_prefabs(text: str, old: Prefabs, new: Prefabs) -> str:
    """A file's text, with other prefabs. One that has no header of its own is written afresh if edited."""
    if old.keys() == new.keys() and all(_is_same(old[name], new[name]) for name in old):
        return text
    new_names = _new_names(old, new)
    parts = _without(sections(text), old.keys() - new_names.keys())
    renames = {name: new_name for name, new_name in new_names.items() if name != new_name}
    parts = [section.renamed("prefab", renames) for section in parts]
    sources = {new_name: old[name] for name, new_name in new_names.items()}
    edited = {name for name in sources if not _is_same(sources[name], new[name])}
    parts = _without(parts, edited.difference(map(_owner, parts)))
    written = {*map(_owner, parts), *_assigned(parts)}
    parts = list(_with_edits(parts, {name: sources[name] for name in edited}, new))
    return _with_added(parts, {name: prefab for name, prefab in new.items() if name not in written})


def _is_same(old: Prefab, new: Prefab) -> bool:
    """Whether two prefabs are written alike. Equal props may differ in naming their colour."""
    return old is new or (old == new and not any(map(changed_keys, old.pieces, new.pieces)))


def _new_names(old: Prefabs, new: Prefabs) -> dict[str, str]:
    """What each prefab that is still there is now called. A renamed one is known by its entries."""
    entry_ids = {name: set(map(id, prefab.pieces)) for name, prefab in old.items()}

    def shares_entries(name: str, new_name: str) -> bool:
        return not entry_ids[name].isdisjoint(map(id, new[new_name].pieces))

    names = {name: name for name in old if name in new and shares_entries(name, name)}
    for matches in shares_entries, str.__eq__:
        for new_name in new:
            if new_name not in names.values():
                found = next((name for name in old if name not in names and matches(name, new_name)), None)
                if found:
                    names[found] = new_name
    return names


def _origins(old: Sequence[Piece], new: Sequence[Piece]) -> list[int | None]:
    """The index of the old entry that each new one came from.

    An unedited entry is the same object. An edited one is taken for one of its kind: at the same position
    if there is one, or else the first. Failing that, it is taken for whatever had its index.
    """
    indices = {id(entry): index for index, entry in enumerate(old)}
    origins = [indices.pop(id(entry), None) for entry in new]
    likenesses: tuple[Callable[[int, Piece], object], ...] = (
        lambda _, entry: (entry.kind, entry.position),
        lambda _, entry: entry.kind,
        lambda index, _: index,
    )
    for likeness in likenesses:
        free = defaultdict(list)
        for index in sorted(set(range(len(old))).difference(origins), reverse=True):
            free[likeness(index, old[index])].append(index)
        for index, entry in enumerate(new):
            alike = free[likeness(index, entry)]
            if origins[index] is None and alike:
                origins[index] = alike.pop()
    return origins


def _owner(section: Section) -> str | None:
    """The prefab that a section's header names."""
    path = section.path
    return path[1] if len(path) > 1 and path[0] == "prefab" else None


def _assigned(parts: Sequence[Section]) -> list[str]:
    """The prefabs that have no header, and are typed as `prefab.name.piece = [...]` or the like."""
    return [each.path[1] for section in parts for each in section.assignments_of("prefab")]


def _without(parts: Sequence[Section], names: Collection[str]) -> list[Section]:
    """The sections without some prefabs. All in a `prefab = {...}` go too, since TOML lets none join them."""
    kept = []
    for section in parts:
        for each in reversed(section.assignments_of("prefab")):
            if len(each.path) == 1 or each.path[1] in names:
                section = section.spliced(each.lines, "")
        kept.append(section.removed() if _owner(section) in names else section)
    return kept


def _with_edits(parts: Sequence[Section], old: Prefabs, new: Prefabs) -> Iterator[Section]:
    """The sections, with the `old` prefabs edited. One that is scattered is gathered where it begins."""
    owned: dict[str | None, list[Section]] = defaultdict(list)
    for section in parts:
        owned[_owner(section)].append(section)
    for section in parts:
        name = _owner(section)
        if name is None or name not in old:
            yield section
        elif name in owned:
            first, *rest = owned.pop(name)
            *own, last = first._replace(heading=""), *rest
            before = old[name].pieces
            after = new[name].pieces
            entries = EntryList([*own, last._replace(trailer="\n")], ("prefab", name, "piece"), before)
            body = entries.rewritten(after, _origins(before, after)).strip("\n")
            yield first._replace(body=body, trailer=last.trailer or "\n")


def _with_added(parts: Sequence[Section], added: Prefabs) -> str:
    """The text, with more prefabs above the course's first [[piece]] and its comments, or else at the end."""
    if not added:
        return joined(parts)
    table = _spelling(parts)
    tables = (table_entry(entry, prefab_key(name, table)) for name in added for entry in added[name].pieces)
    first = next((index for index, section in enumerate(parts) if section.path == ("piece",)), len(parts))
    above = joined(parts[:first])
    # Of the comments before the first piece, those that hang from the table above stay with it.
    trailer = parts[first - 1].trailer if first < len(parts) else ""
    blank_line = re.search(r"\n[ \t]*+\n", trailer)
    cut = len(above) - len(trailer) + (blank_line.start() if blank_line else 0)
    below = (above[cut:] + joined(parts[first:])).lstrip("\n")
    return "\n\n".join([above[:cut].rstrip("\n"), *tables]) + (f"\n\n{below}" if below else "\n")


def _spelling(parts: Sequence[Section]) -> str:
    """How the file spells the key `prefab`. TOML would take another spelling for another table."""
    for section in parts:
        if section.path[:1] == ("prefab",):
            return key_parts(section.key)[0]
        for assignment in section.assignments_of("prefab"):
            return key_parts(section.body[assignment.key])[0]
    return "prefab"
