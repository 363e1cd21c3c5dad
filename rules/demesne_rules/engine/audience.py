"""Who acts, and who may hear of it."""

from functools import lru_cache
from typing import Literal, NamedTuple, NewType

from demesne_rules.engine.refusal import Refusal

UserId = NewType("UserId", int)
DomainId = NewType("DomainId", str)


class Actor(NamedTuple):
    """The sender of an order. The clock and simulations act as a DM without a user."""

    user: UserId | None = None
    is_dm: bool = False
    regent_of: DomainId | None = None
    """The domain for which the bot itself is acting."""

    def must_be_dm(self) -> None:
        if not self.is_dm:
            raise Refusal("Only a DM of this campaign can do that.")


REFEREE = Actor(is_dm=True)


class Audience(NamedTuple):
    kind: Literal["everyone", "dm", "court", "player"]
    key: str = ""


EVERYONE = Audience("everyone")
DM = Audience("dm")


@lru_cache(maxsize=4096)
def court(domain: DomainId) -> Audience:
    return Audience("court", domain)


def player(user: UserId) -> Audience:
    """One person, for news that no court of theirs can take."""
    return Audience("player", str(user))
