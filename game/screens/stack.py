"""The screens that are open."""

from game.screens.screen import Screen


class ScreenStack(list[Screen]):
    """The picker is first and the last is on top. None at all ends the program."""

    def close_down_to(self, count: int) -> None:
        while len(self) > count:
            self.pop().close()

    def go_back(self) -> None:
        self.close_down_to(len(self) - 1)

    def go_home(self) -> None:
        self.close_down_to(1)

    def close_runs(self) -> None:
        """Down to the list that they were chosen from."""
        self.close_down_to(next((n for n, screen in enumerate(self) if screen.free_camera), len(self)))

    def quit(self) -> None:
        self.close_down_to(0)
