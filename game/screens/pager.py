"""Showing a long list a page at a time."""

from dataclasses import dataclass
from math import ceil
from typing import TypeVar

Item = TypeVar("Item")


@dataclass
class Pager:
    """Which page of a list is shown. The first follows the last."""

    per_page: int
    turns: int = 0  # forwards from the first page
    pages: int = 1  # in the list that was last shown

    @property
    def page(self) -> int:
        return self.turns % self.pages

    def turn(self, step: int) -> None:
        self.turns += step

    def shown(self, items: list[Item]) -> list[Item]:
        """The items that are on the page."""
        self.pages = ceil(len(items) / self.per_page) or 1
        return items[self.page * self.per_page :][: self.per_page]
