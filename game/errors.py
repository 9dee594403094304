"""The error for input that a player can mend."""


class InputError(Exception):
    """A bad argument or file. The message names the cause and the remedy; the exit status is 2."""
