"""The kinds of piece. A new kind is one file here and one entry in KINDS."""

from game.pieces.blinker import Blinker
from game.pieces.bounce import Bounce
from game.pieces.button import SignalButton
from game.pieces.checkpoint import Checkpoint
from game.pieces.coin import Coin
from game.pieces.conveyor import Conveyor
from game.pieces.critter import Critter
from game.pieces.crumble import Crumble
from game.pieces.fan import Fan
from game.pieces.finish import Finish
from game.pieces.hazard import Hazard
from game.pieces.ice import Ice
from game.pieces.ladder import Ladder
from game.pieces.launcher import Launcher
from game.pieces.piece import Piece
from game.pieces.platform import Platform
from game.pieces.powerup import PowerUp
from game.pieces.prop import Prop
from game.pieces.ramp import Ramp
from game.pieces.rope import Rope
from game.pieces.sign import Sign
from game.pieces.speed import SpeedPad
from game.pieces.sweeper import Sweeper
from game.pieces.teleporter import Teleporter
from game.pieces.turntable import Turntable
from game.pieces.zipline import ZipLine
from game.pieces.zone import Zone

KINDS: dict[str, type[Piece]] = {
    kind.kind: kind
    for kind in (
        *(Platform, Ramp, Hazard, Sweeper, Checkpoint, Coin, Finish, Zone, Prop),
        *(Crumble, Blinker, Bounce, Conveyor, SpeedPad, Ice, Turntable),
        *(Ladder, SignalButton, Teleporter, Fan, Sign),
        *(ZipLine, Rope, Launcher, PowerUp, Critter),
    )
}
