"""Course files with abilities, lines, power-ups and laps, for the tests that play the whole app."""

FLOOR = '{ kind = "platform", position = [0, -0.5, 0], size = [200, 1, 200], color = "green" }'
FAR_FINISH = '{ kind = "finish", position = [90, 1, -90] }'
LAP_LINE = '{ kind = "finish", position = [0, 1, 0], size = [8, 2, 1] }'
CHECKPOINT = '{ kind = "checkpoint", position = [0, 0.05, -10] }'
DELAYED_BUTTON = '{ kind = "button", position = [0, 0.1, -4], signal = "gate", delay = 4 }'
GATE = '{ kind = "platform", position = [6, 1, -16], size = [3, 3, 1], unless = "gate" }'
ZIP_LINE = '{ kind = "zipline", position = [0, 3.5, -8], end = [0, 0, -25] }'
ROPE = '{ kind = "rope", position = [0, 4, -8], size = [0.3, 6, 0.3] }'
EVERY_ABILITY = 'abilities = ["double_jump", "wall_jump", "dive"]'


def write_field(folder, *pieces, top="", finish=FAR_FINISH):
    """A wide floor with these pieces on it, each an inline table. `top` has the course's own fields."""
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / "field.toml"
    listed = ",\n".join((FLOOR, *pieces, finish))
    text = f'format = 3\nname = "Field"\nspawn = [0, 0, 0]\n{top}\npiece = [\n{listed}\n]\n'
    path.write_text(text, encoding="utf-8")
    return path


def powerup(gives, z, lasts=5):
    return f'{{ kind = "powerup", position = [0, 1, {z}], gives = "{gives}", lasts = {lasts} }}'


def write_ring(folder, laps=3, hud="card"):
    """Laps of going forward to a checkpoint and back to the line, with every power and a delay on the way."""
    top = f'laps = {laps}\nhud = "{hud}"\nabilities = ["double_jump", "wall_jump"]'
    loans = powerup("low_gravity", -2, lasts=100), powerup("dive", -3, lasts=2)
    return write_field(folder, CHECKPOINT, DELAYED_BUTTON, GATE, *loans, top=top, finish=LAP_LINE)


def run_lap(game, out=("w",), back=("s",)):
    """One lap of the ring, from its line."""
    game.send(keys=list(out), ticks=95)
    return game.send(keys=list(back), ticks=100)
