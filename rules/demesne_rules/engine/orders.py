"""Orders: the only way in which a world changes. An order's base class says who may give it."""

from abc import abstractmethod
from typing import Any, ClassVar

from pydantic import ValidationError

from demesne_rules.engine.game import Game
from demesne_rules.engine.model import Tagged
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.forms import bad_input, holds_words


class Order(Tagged):
    """An order that anyone may give. Its fields are user input, so bad ones are refused."""

    after_the_end: ClassVar[bool] = False
    """Whether it can still be given once the campaign has ended."""

    def __init__(self, **fields: Any) -> None:
        try:
            super().__init__(**fields)
        except ValidationError as error:
            raise bad_input(type(self), error) from None

    @abstractmethod
    def carry_out(self, game: Game) -> str:
        """Change the game, or raise a Refusal. Returns a sentence for the sender and journal."""

    def alternative(self) -> "Order":
        """What is given instead, if its sender takes the second way that its warning offers."""
        raise Refusal("That order can only be confirmed as it is.")

    def own_words(self) -> list[str]:
        """What its sender wrote freely."""
        fields = type(self).model_fields.items()
        written = (getattr(self, name) for name, field in fields if holds_words(field))
        return [text for text in written if text]

    def is_news(self) -> bool:
        """Whether telling of it is its purpose, even if nothing changes."""
        return False

    def if_idle(self, summary: str) -> str:
        """The reply when it has changed nothing."""
        return "That is how things stand already, so nothing has changed."


class DmOrder(Order):
    def carry_out(self, game: Game) -> str:
        game.actor.must_be_dm()
        return self.decree(game)

    @abstractmethod
    def decree(self, game: Game) -> str: ...
