"""Course files with abilities, lines, power-ups and laps, for the tests that play the whole app."""

FLOOR = '{ kind = "platform", position = [0, -0.5, 0], size = [200, 1, 200], color = "green" }'
FAR_FINISH = '{ kind = "finish", position = [90, 1, -90] }'
EVERY_ABILITY = 'abilities = ["double_jump", "wall_jump", "dive"]'


def write_field(folder, *pieces, top="", finish=FAR_FINISH):
    """A wide floor with these pieces on it, each an inline table. `top` has the course's own fields."""
    path = folder / "field.toml"
    listed = ",\n".join((FLOOR, *pieces, finish))
    text = f'format = 3\nname = "Field"\nspawn = [0, 0, 0]\n{top}\npiece = [\n{listed}\n]\n'
    path.write_text(text, encoding="utf-8")
    return path


def powerup(gives, z, lasts=5):
    return f'{{ kind = "powerup", position = [0, 1, {z}], gives = "{gives}", lasts = {lasts} }}'
