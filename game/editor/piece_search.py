"""What the list of pieces calls an entry, and the words by which a search finds it."""

import re
from functools import lru_cache
from math import dist

from game.courses.design import PrefabCopy, repeat_of
from game.editor.brushes import brush_of
from game.editor.draft import Draft
from game.editor.fields import title
from game.editor.words import (
    choice_label,
    color_label,
    english,
    field_label,
)
from game.i18n import language
from game.palette import PALETTE, rgb
from game.pieces.piece import Piece
from game.pieces.prop import Modelled
from game.sim.limits import listed

NAMING_FIELDS = "id", "name", "text", "signal"  # the first of these that an entry has tells it from others
SEARCHED_FIELDS = *NAMING_FIELDS, "model", "surface", "gives", "use", "when", "unless", "to", "parent", "hint"
WORD = re.compile(r"[^\W_]+")


def name_of(entry: Piece) -> str:
    """What an entry is: its prefab, its model or its kind."""
    if isinstance(entry, PrefabCopy):
        return title(entry.use)
    if isinstance(entry, Modelled):
        return choice_label("model", entry.model)
    return choice_label("kind", brush_of(entry))


def label(entry: Piece) -> tuple[str, str, str]:
    """What an entry is and how many, any words of the maker's that tell it from others, and its surface."""
    name = name_of(entry)
    if repeat := repeat_of(entry):
        name += f" × {repeat.total}"
    own = next(filter(None, (getattr(entry, field, "") for field in NAMING_FIELDS)), "")
    own = own or choice_label("gives", entry.lends)
    surface = getattr(entry, "surface", "studs")
    return name, " ".join(own[:60].split()), choice_label("surface", surface) if surface != "studs" else ""


def shown_color(piece: Piece) -> str:
    """A piece's colour, which for a prop or a critter that names none is its model's."""
    return piece.paint if isinstance(piece, Modelled) else piece.color


class SearchIndex:
    """The words of a draft's entries, as written and as shown. It keeps those that an edit leaves alone."""

    def __init__(self) -> None:
        self._known: dict[int, tuple[Piece, str]] = {}  # by the entry's id, which is not reused while held
        self._draft: Draft | None = None
        self._texts: list[str] = []
        self._language = language()

    def found(self, draft: Draft, query: str) -> list[int]:
        """The entries in which every word of a query begins a word, or is the number of a piece."""
        if self._language != language():
            self._language = language()
            self._draft = None
        if not self._draft or self._draft.design is not draft.design:
            self._read(draft)
        texts = self._texts
        found = list(range(len(texts)))
        for word in WORD.findall(query.casefold()):
            numbered = draft.entry_of(int(word) - 1) if word.isdecimal() else None
            start = f" {word} " if word.isdecimal() else f" {word}"
            found = [entry for entry in found if start in texts[entry] or entry == numbered]
        return found

    def _read(self, draft: Draft) -> None:
        design = draft.design
        known = self._known if self._draft and self._draft.design.colors is design.colors else {}
        insides: dict[str, str] = {}

        def words(entry: Piece) -> str:
            written = [shown_color(entry)] if not isinstance(entry, PrefabCopy) else entry.colors.values()
            colors = (f"{color} {_nearest_name(design.colors.get(color, color))}" for color in written)
            fields = filter(None, map(vars(entry).get, SEARCHED_FIELDS))
            values = (name for field in fields for name in listed(field))
            fixed = brush_of(entry), getattr(entry, "model", ""), getattr(entry, "surface", ""), entry.lends
            shown = _shown_words(entry.kind, fixed, " ".join(colors), bool(repeat_of(entry)), self._language)
            return _spaced(" ".join((*values, shown)))

        def inside(name: str) -> str:
            if name not in insides:
                entries = design.prefabs[name].pieces
                nested = (inside(entry.use) for entry in entries if isinstance(entry, PrefabCopy))
                insides[name] = " ".join({*" ".join((*map(words, entries), *nested)).split()}) + " "
            return insides[name]

        rows = [known.get(id(entry)) or (entry, words(entry)) for entry in draft.pieces]
        self._known = dict(zip(map(id, draft.pieces), rows, strict=True))
        self._texts = [text + inside(e.use) if isinstance(e, PrefabCopy) else text for e, text in rows]
        self._draft = draft


@lru_cache(maxsize=1024)
def _shown_words(kind: str, fixed: tuple[str, ...], colors: str, is_repeat: bool, _language: str) -> str:
    """The words for what an entry is and how it looks, in English and in the player's language."""
    choices = map(choice_label, ("kind", "kind", "model", "surface", "gives"), (kind, *fixed))
    repeat = ("repeat", field_label("repeat")) if is_repeat else ()
    return " ".join((kind, english(fixed[0]), colors, *choices, *map(color_label, colors.split()), *repeat))


@lru_cache(maxsize=1024)
def _spaced(text: str) -> str:
    """A text's words in lower case, with a space on either side of each."""
    return f" {' '.join(WORD.findall(text.casefold()))} "


@lru_cache(maxsize=1024)
def _nearest_name(color: str) -> str:
    """The name in the palette of the colour that is most like one. A search for sand means the surface."""
    if not color.startswith("#"):
        return color
    return min((name for name in PALETTE if name != "sand"), key=lambda name: dist(rgb(name), rgb(color)))
