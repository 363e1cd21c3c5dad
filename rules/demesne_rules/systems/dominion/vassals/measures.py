"""A title as something to aim for, and to be ranked by."""

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.words.text import folded, listed
from demesne_rules.engine.world import World
from demesne_rules.realm.books.measures import Measure
from demesne_rules.systems.dominion.tables import Title
from demesne_rules.systems.dominion.vassals.lordship import Lordship

_LADDER = ("no title", *(title.shown for title in Title))


def _rung(world: World, domain: DomainId) -> int:
    lordship = world.find(Lordship, domain)
    return lordship.title.rank + 1 if lordship else 0


def _read(text: str) -> int:
    if folded(text) not in tuple(Title):
        raise ValueError(f"write {listed(Title, 'or')}")
    return Title(folded(text)).rank + 1


TITLE_RANK = Measure(
    "title", _rung, _LADDER.__getitem__, "Rank as {} or higher", 3, _read, is_amount=False
)
