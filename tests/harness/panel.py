"""Somebody's /home panel, tapped by the labels that they read."""

from demesne_bot.demo.server import labels, menus
from tests.harness.table import text


class Panel:
    def __init__(self, who, opened):
        self.who, self._response, self.taps = who, opened.response, 0

    @classmethod
    async def open(cls, who, channel, **options):
        return cls(who, await who.slash(channel, "home", **options))

    @property
    def message(self):
        return self._response.message

    @property
    def text(self):
        return text(self._response)

    @property
    def buttons(self):
        return labels(self.message)

    @property
    def choices(self):
        """The note under each choice of its menus."""
        return {o.label: o.description for menu in menus(self.message) for o in menu.options}

    async def tap(self, *path):
        """Each is a button or a choice, or how one starts. Returns the last tap's result."""
        for wanted in path:
            known = [*self.buttons, *self.choices]
            fitting = [wanted] if wanted in known else [k for k in known if k.startswith(wanted)]
            assert fitting, (wanted, known, self.text)
            result, self.taps = await self._tap(fitting[0]), self.taps + 1
        return result

    async def _tap(self, label):
        for menu in menus(self.message):
            for option in menu.options:
                if option.label == label:
                    return await self.who.select(
                        self._response, [option.value], custom_id=menu.custom_id
                    )
        return await self.who.click(self._response, label=label)

    async def fill(self, shown, *values):
        boxes = [box["component"]["custom_id"] for box in shown.modal["components"]]
        return await self.who.submit_modal(shown, dict(zip(boxes, values, strict=True)))
