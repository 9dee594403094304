"""Knowing when to offer help: after several falls in one stage."""

FALLS_BEFORE_OFFER = 4


class Offer:
    """Counts the falls in a stage. Once the offer is put away, it takes twice as many to bring it back."""

    def __init__(self) -> None:
        self._stage = 0
        self._falls = 0
        self._falls_needed = FALLS_BEFORE_OFFER

    @property
    def is_due(self) -> bool:
        return self._falls >= self._falls_needed

    def follow(self, stage: int, fell: bool) -> None:
        """Count a tick, which ended in this stage."""
        if stage != self._stage:
            self._stage = stage
            self._falls = 0
            self._falls_needed = FALLS_BEFORE_OFFER
        self._falls += fell

    def put_away(self) -> None:
        """The player has taken it, or turned it down."""
        if self.is_due:
            self._falls = 0
            self._falls_needed *= 2
