"""The characters' names, as the command line, saves, course files and replays spell them."""

from typing import Literal, get_args

Avatar = Literal["yellow", "robot", "ninja"]  # the ones that every player can choose
CharacterName = Literal[Avatar, "scout", "classic"]  # the ones that a course can name; the wardrobe has more

AVATARS: tuple[str, ...] = get_args(Avatar)
CHARACTER_NAMES: tuple[str, ...] = (*get_args(CharacterName), "frog", "parrot", "penguin", "dragon")
DEFAULT_AVATAR = AVATARS[0]
