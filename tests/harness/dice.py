"""Dice that a test dictates."""

from collections import defaultdict, deque

from demesne_rules.engine.dice import SecretDice

# Unless a test scripts them, these steps fall so that nothing happens.
QUIET = {
    "encounters.wilderness_check": 1,
    "encounters.civilized_check": 1,
    "liege.plague": 1,
    "holdings.hazard": 12,
}


class ScriptedDice:
    """Scripted faces by step. Every other roll is seeded."""

    def __init__(self):
        self.always = dict(QUIET)
        self.seeded = SecretDice("tests")
        self._script = defaultdict(deque)

    def script(self, step, *faces):
        self._script[step].extend(faces)

    def faces(self, address, number, sides):
        if script := self._script[address.step]:
            faces = tuple(script.popleft() for _ in range(number))
            assert all(1 <= face <= sides for face in faces), f"{address.step}: {faces} on d{sides}"
            return faces
        if address.step in self.always:
            return (self.always[address.step],) * number
        return self.seeded.faces(address, number, sides)

    def unused(self):
        return {step: list(faces) for step, faces in self._script.items() if faces}

    def visitor(self, d100):
        """The next civilized check is positive, with this nature."""
        self.script("encounters.civilized_check", 18)
        self.script("encounters.civilized", d100)

    def report(self, d100):
        """The next wilderness check is positive, with this nature."""
        self.script("encounters.wilderness_check", 18)
        self.script("encounters.wilderness", d100)
