"""Names for the bot's own rulers and their heirs."""

from collections.abc import Iterable

from demesne_rules.engine.audience import DM, DomainId
from demesne_rules.engine.game import Game
from demesne_rules.engine.words.phrases import deal
from demesne_rules.engine.words.text import Spellings, distinct
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.domains.rulers import names_in_use, seat_of
from demesne_rules.realm.npc.tables import RulerTables
from demesne_rules.realm.npc.temperaments import is_bot_ruled
from demesne_rules.realm.signals import DomainsFounded

_STEP = "rulers.name"
_TRIES = 10


def name_the_nameless(game: Game) -> None:
    """Each turn, for a domain that has come into the bot's hands or is older than names."""
    name_bot_rulers(game, (domain.id for domain in game.all(Domain) if not domain.ended))


def name_the_founded(game: Game, founded: DomainsFounded) -> None:
    name_bot_rulers(game, founded.domains)


def name_bot_rulers(game: Game, domains: Iterable[DomainId]) -> None:
    """Only blanks are filled. An heir is of the ruler's house, if that is one of ours."""
    seats = (seat_of(game, domain) for domain in domains if is_bot_ruled(game, domain))
    wanting = [seat for seat in seats if not (seat.name and seat.heir)]
    if not wanting:
        return
    houses = game.tables(RulerTables).houses
    taken = Spellings(name for name, _ in names_in_use(game))
    for seat in wanting:
        known = seat.name or seat.heir or ""
        house = next((each for each in houses if known.endswith(f" {each}")), None)
        house = house or deal(game, DM, houses, _STEP)
        name = seat.name or _unused(game, house, taken)
        game.put(seat.with_(name=name, heir=seat.heir or _unused(game, house, taken)))


def _unused(game: Game, house: str, taken: Spellings) -> str:
    for _ in range(_TRIES):
        name = f"{deal(game, DM, game.tables(RulerTables).given_names, _STEP)} {house}"
        if taken.find(name) is None:
            return taken.adopt(name)
    return taken.adopt(distinct(name, taken))
