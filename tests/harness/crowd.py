"""Campaigns with many domains."""

NAMES = [
    f"{first}{last}"
    for first in ("Ash", "Car", "Dun", "Eld", "Fen", "Gil")
    for last in ("ford", "row", "mere", "wick")
]


def crowded(count, settings="", temperament="none"):
    """A scenario file with that many domains of one hex each, as an upload."""
    lines = ['name = "The Crowd"', "hexes = ["]
    for number, name in enumerate(NAMES[:count]):
        label = f"{number % 6 + 1:02}{number // 6 + 1:02}"
        land = 'terrain = "hills", families = 600, resources = ["animal", "vegetable"]'
        lines.append(f'{{ hex = "{label}", domain = "{name}", {land} }},')
    lines += ["]", f'[settings.rulers]\ntemperament = "{temperament}"', settings]
    for name in NAMES[:count]:
        lines += ["[[domains]]", f'name = "{name}"', "treasury = 1000", "household = 20"]
    return "crowd.toml", "\n".join(lines).encode()
