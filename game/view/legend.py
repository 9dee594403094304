"""Which symbol each signal and each pair of teleporters has, and which pieces show it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from engine.color import Rgb
from engine.geometry import Vec3
from game.courses.grid import Grid
from game.courses.links import parents
from game.pieces.piece import DrawState, Piece
from game.pieces.platform import Platform
from game.pieces.prop import Prop
from game.sim.limits import listed
from game.view.symbols import SYMBOLS


class Badge(NamedTuple):
    """A symbol, and the colour that goes with it."""

    symbol: str
    color: Rgb
    is_done: bool = False  # its signal is on, on a piece that has several


class Legend:
    """The badges of a course. They depend only on its pieces, so they are the same in every run."""

    def __init__(self, pieces: Sequence[Piece]) -> None:
        linked = [
            (index, piece)
            for index, piece in enumerate(pieces)
            if piece.id or piece.parent or piece.when or piece.unless or piece.turns_on or piece.leads_to
        ]
        ids = {piece.id: index for index, piece in reversed(linked) if piece.id}
        signals: dict[str, list[int]] = {}  # the pieces of each, with its buttons first
        for index, piece in linked:
            if piece.turns_on:
                signals.setdefault(piece.turns_on, []).append(index)
        sources = [(signal, index) for signal, buttons in signals.items() for index in buttons]
        self.switched_by: dict[int, list[str]] = {}  # by piece that can be seen, the signals that change it
        for index, piece in linked if signals else ():
            names = [name for name in _signals_of(piece, pieces, ids) if name in signals]
            if names and piece.draw(DrawState()):
                self.switched_by[index] = names
                for name in names:
                    signals[name].append(index)
        routes = _routes({index: ids[piece.leads_to] for index, piece in linked if piece.leads_to in ids})
        groups = [*signals.values(), *routes]
        symbols = _symbols(tuple(tuple(pieces[index].position for index in group) for group in groups))
        badges = [
            Badge(symbol, pieces[group[0]].tint()) for symbol, group in zip(symbols, groups, strict=True)
        ]
        self.signals = dict(zip(signals, badges, strict=False))
        # By piece, all that it shows. A button's or a teleporter's own comes first.
        self.badges = {index: [self.signals[signal]] for signal, index in sources}
        for route, badge in zip(routes, badges[len(signals) :], strict=True):
            for index in route:
                self.badges.setdefault(index, []).append(badge)
        trim = _trim(pieces, self.switched_by)
        for index, names in self.switched_by.items():
            if index in trim:
                continue
            shown = self.badges.setdefault(index, [])
            shown += [self.signals[name] for name in names if self.signals[name] not in shown]

    def shown(self, index: int, signals_on: frozenset[str]) -> list[Badge]:
        """A piece's badges. If several signals change it, those that are on are done."""
        names = self.switched_by.get(index, ())
        if len(names) < 2:
            return self.badges[index]
        done = [self.signals[name] for name in names if name in signals_on]
        return [badge._replace(is_done=badge in done) for badge in self.badges[index]]


def _signals_of(piece: Piece, pieces: Sequence[Piece], ids: dict[str, int]) -> list[str]:
    """A piece's own signals, or if it has none, those that set its nearest waiting parent moving."""
    if piece.switched:
        return list(piece.signals)
    movers = (parent for parent in parents(piece, pieces, ids) if parent.when and parent.goes_once)
    return next((list(listed(parent.when)) for parent in movers), [])


def _trim(pieces: Sequence[Piece], switched_by: dict[int, list[str]]) -> set[int]:
    """The scenery that is set into a larger block with the same signals, as a keyhole is into its door."""
    scenery = [index for index in switched_by if _is_scenery(pieces[index])]
    blocks = Grid(
        [
            (index, pieces[index])
            for index in (switched_by if scenery else ())
            if pieces[index].fills_shape and not _is_scenery(pieces[index])
        ]
    )
    return {
        index
        for index in scenery
        if any(
            switched_by[other] == switched_by[index] and max(block.size) > max(pieces[index].size)
            for other, block in blocks.within(pieces[index].bounds)
        )
    }


def _is_scenery(piece: Piece) -> bool:
    return isinstance(piece, Prop) or (isinstance(piece, Platform) and not piece.solid)


def _routes(exits: dict[int, int]) -> list[list[int]]:
    """The pieces that teleporters join to one another, given the exit of each. A teleporter comes first."""
    route_of: dict[int, list[int]] = {}
    for ends in exits.items():
        route, other = (route_of.setdefault(end, [end]) for end in ends)
        if route is not other:
            shorter, longer = sorted((other, route), key=len)
            longer += shorter
            route_of.update(dict.fromkeys(shorter, longer))
    return list({route_of[index][0]: route_of[index] for index in exits}.values())


@lru_cache(maxsize=1)  # most edits move none of them
def _symbols(groups: tuple[tuple[Vec3, ...], ...]) -> list[str]:
    """A symbol for each group of places. Once all are taken, each gets the one that is furthest from it."""
    names = list(SYMBOLS)
    if len(groups) <= len(names):
        return names[: len(groups)]
    lows = np.array([np.min(group, axis=0) for group in groups]).T.copy()
    highs = np.array([np.max(group, axis=0) for group in groups]).T.copy()
    nearest = np.full((len(names), len(groups)), np.inf)  # from each symbol to each group, squared
    symbols = []
    for number in range(len(groups)):
        choice = int(nearest[:, number].argmax())
        symbols.append(names[choice])
        low, high = lows[:, number, None], highs[:, number, None]
        gaps = np.maximum(np.maximum(lows[:, number:] - high, low - highs[:, number:]), 0.0)
        np.minimum(nearest[choice, number:], (gaps * gaps).sum(axis=0), out=nearest[choice, number:])
    return symbols
