"""What everyone knew of the realm as each year ended. No secret is ever written here."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from pydantic import Field, NonNegativeInt

from demesne_rules.engine.audience import EVERYONE, DomainId
from demesne_rules.engine.facts import Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.model import PublicEntity
from demesne_rules.engine.world import World
from demesne_rules.realm.books.measures import public_measures
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.land.hexes import hexes_of

Holders = dict[str, DomainId]
"""By hex."""


class Annal(PublicEntity, tag="annal"):
    """Its land is only what has changed since the one before, as text that loads in no time."""

    week: NonNegativeInt
    figures: dict[DomainId, dict[str, NonNegativeInt]] = Field(default_factory=dict)
    """Each standing domain's public measures."""
    gained: dict[DomainId, str] = Field(default_factory=dict)
    """Hex numbers, between spaces."""
    unheld: str = ""

    @property
    def key(self) -> str:
        return f"{self.week:08}"


class YearReviewed(Fact):
    week: int
    """The one in which that year's last turn began."""
    before: Annal
    after: Annal


def holders_through(annals: Iterable[Annal]) -> Iterator[Holders]:
    """Who held what at each in turn. It is one mapping, changed from each to the next."""
    holders: Holders = {}
    for annal in annals:
        for key in annal.unheld.split():
            holders.pop(key, None)
        for domain, keys in annal.gained.items():
            holders.update(dict.fromkeys(keys.split(), domain))
        yield holders


def _survey(world: World, earlier: Sequence[Annal]) -> Annal:
    view = world.seen_by(EVERYONE)
    *_, old = {}, *holders_through(earlier)
    domains = [domain.id for domain in view.all(Domain) if not domain.ended]
    gained = defaultdict(list)
    for domain in domains:
        for hex_ in hexes_of(view, domain):
            if old.pop(hex_.id, None) != domain:
                gained[domain].append(hex_.id)
    measures = public_measures(view)
    return Annal(
        week=view.week,
        figures={domain: {m.name: m.of(view, domain) for m in measures} for domain in domains},
        gained={domain: " ".join(keys) for domain, keys in gained.items()},
        unheld=" ".join(sorted(old)),
    )


def annals_to_date(world: World) -> list[Annal]:
    """Those that are kept, and last of all one of how things stand now."""
    earlier = [annal for annal in world.all(Annal) if annal.week < world.week]
    return [*earlier, _survey(world, earlier)]


def open_annals(game: Game) -> None:
    """As the first turn is played, whatever its date, so that the first year has a start."""
    if not game.all(Annal):
        game.put(_survey(game, ()))


def review_the_year(game: Game, start: int) -> None:
    """At the end of a turn that began in that week, if the calendar's year has changed in it."""
    if game.calendar.year(start) != game.calendar.year(game.week):
        earlier = game.all(Annal)
        annal = game.put(_survey(game, earlier))
        game.tell(EVERYONE, YearReviewed(start, earlier[-1], annal))
