"""Changes of Magnitude and destruction, which wait for the round's end."""

from enum import StrEnum

from demesne_rules.engine.audience import EVERYONE, DomainId, court
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.engine.ledger import Change
from demesne_rules.engine.matters import withdraw
from demesne_rules.engine.model import Entity
from demesne_rules.engine.refusal import Refusal
from demesne_rules.realm.domains.domains import Domain, name_of
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.systems.mandate.actions.consent import consents_of
from demesne_rules.systems.mandate.actions.deeds import demand
from demesne_rules.systems.mandate.leaders.leaders import leaders_of
from demesne_rules.systems.mandate.nations.allocation import budgets, strongest
from demesne_rules.systems.mandate.nations.backgrounds import (
    Patronage,
    clients_of,
    cut_patronage,
    patron_dots,
)
from demesne_rules.systems.mandate.nations.dossier import Dossier
from demesne_rules.systems.mandate.nations.nations import (
    Bounds,
    Nation,
    Pool,
    Profile,
    magnitude,
    sheet_of,
)
from demesne_rules.systems.mandate.nations.points import credited, refinanced, withdrawn, within_cap
from demesne_rules.systems.mandate.nations.relations import (
    Route,
    Spies,
    end_wars_and_treaties,
)
from demesne_rules.systems.mandate.nations.traits import (
    ABILITIES,
    ATTRIBUTES,
    FORTIFICATIONS,
    LEGENDARY,
    MIGHT,
    MOST_MAGNITUDE,
    VIRTUES,
    TraitList,
    read_ratings,
)
from demesne_rules.systems.mandate.rounds.agendas import Agenda, OfANation, Sabotage
from demesne_rules.systems.mandate.rounds.records import Records, moving
from demesne_rules.systems.mandate.tables import MandateTables

GROWTH, DECLINE, CRUSH = "Increase Magnitude", "Lose Population", "Crush Dominion"
_STUNTED_TURNS = 5


class SizeChange(StrEnum):
    GROWS = "grows"
    SHRINKS = "shrinks"
    CRUSHED = "crushed"


class PendingChange(Entity, tag="mandate.fate"):
    id: str
    domain: DomainId
    change: SizeChange
    by: DomainId | None = None

    @property
    def key(self) -> str:
        return self.id


class GrowthUndone(DomainFact):
    pass


class Resized(DomainFact):
    """For its court. Everyone is told `MagnitudeChanged`."""

    grew: bool


class MagnitudeChanged(DomainFact):
    grew: bool
    magnitude: int


class Destroyed(DomainFact):
    """For its court. Everyone is told `NationFell`."""


class NationFell(DomainFact):
    pass


class PatronShrank(DomainFact):
    pass


class PatronFell(DomainFact):
    pass


class Rebuilt(DomainFact):
    pass


def schedule_change(
    game: Game, nation: DomainId, change: SizeChange, by: DomainId | None = None
) -> None:
    game.put(PendingChange(id=game.new_id(), domain=nation, change=change, by=by))


def change_sizes(records: Records) -> None:
    game = records.game
    # Read first, since a change of Magnitude can end a Limit Break.
    broken = {nation.domain for nation in game.all(Nation) if nation.in_break}
    for pending in game.all(PendingChange):
        game.remove(pending)
        if game.find(Nation, pending.domain) is None:
            continue
        if pending.change is SizeChange.GROWS and pending.domain in broken:
            records.note(GrowthUndone(pending.domain))
        elif pending.change is SizeChange.GROWS:
            grow(records, pending.domain)
        elif pending.change is SizeChange.SHRINKS or pending.by in broken:
            shrink(records, pending.domain)
        else:
            destroy(records, pending.domain)


def grow(records: Records, domain: DomainId, reason: str = "") -> None:
    game, size = records.game, magnitude(records.game, domain) + 1
    if size > MOST_MAGNITUDE:
        return
    tables = game.tables(MandateTables)
    with moving(game, "Growth", domain, working=reason) as changes:
        nation = credited(_rebuilt(game, domain, size), Pool.INTERNAL, tables.points.internal)
        if nation.standing.rebuy and patron_dots(game, domain):
            loose = nation.unspent[Pool.PATRON] + nation.lost[Pool.PATRON]
            nation = refinanced(nation, tables.points.patron - loose)
        nation = nation.with_(limit=tables.scales[size].limit, tested=False)
        game.put(nation.heartened(nation.most_willpower))
        cut_patronage(game, domain, 1)
    _announce(records, domain, changes, grew=True)


def shrink(records: Records, domain: DomainId, reason: str = "") -> None:
    game, size = records.game, magnitude(records.game, domain) - 1
    if size < 0:
        destroy(records, domain)
        return
    tables, clients = game.tables(MandateTables), clients_of(game, domain)
    why = f"The decline of {name_of(game, domain)}"
    with moving(game, why, domain, working=reason) as changes, moving(game, why, *clients) as felt:
        nation = withdrawn(_rebuilt(game, domain, size), Pool.INTERNAL, tables.points.internal)
        external = nation.unspent[Pool.EXTERNAL] + nation.spent(Pool.EXTERNAL)
        nation = withdrawn(nation, Pool.EXTERNAL, max(0, external - tables.points.external * size))
        nation = nation.unboosted(FORTIFICATIONS, max(0, nation.boost(FORTIFICATIONS) - size))
        game.put(
            nation.with_(
                limit=min(nation.limit, tables.scales[size].limit),
                willpower=min(nation.willpower, nation.most_willpower),
                stunted=_STUNTED_TURNS,
                tested=False,
            )
        )
        for client in clients:
            cut_patronage(game, client, 1)
    _announce(records, domain, changes, grew=False)
    for client in clients:
        records.note(PatronShrank(client, changes=felt))


def _rebuilt(game: Game, domain: DomainId, size: int) -> Nation:
    """At a new Magnitude, along the lines on which it was built."""
    old, growing = game.get(Nation, domain), size > magnitude(game, domain)
    game.put(game.get(Profile, domain).with_(magnitude=size))
    dots, usual = dict(old.dots), game.tables(MandateTables).leanings["quick"].abilities
    for budget in budgets(game, size, old.base(MIGHT)):
        room = {t: max(old.base(t), budget.most - old.bought(t)) for t in budget.traits}
        first = list(dict.fromkeys((old.flaw, *(strongest(old.dots, budget.traits) or usual))))
        spread = budget.spread(old.dots, first, room if growing else old.dots)
        dots |= {t: (max if growing else min)(n, old.base(t)) for t, n in spread.items()}
    cleared = DECLINE if growing else GROWTH
    ready = {name: season for name, season in old.ready.items() if name != cleared}
    nation = old.with_(ready=ready, bounds=Bounds(dots=old.dots, floor=growing))
    return within_cap(with_dots(nation, dots), ABILITIES, budgets(game, size).abilities.most)


def with_dots(nation: Nation, dots: dict[str, int]) -> Nation:
    """With new base ratings. Neither an Attribute's boost nor its damage can pass its base."""
    nation = nation.with_(dots=nation.dots | dots)
    for attribute in ATTRIBUTES:
        excess = max(0, nation.boost(attribute) - nation.base(attribute))
        nation = nation.unboosted(attribute, excess).weakened(attribute, 0)
    return nation


def _announce(records: Records, domain: DomainId, changes: list[Change], *, grew: bool) -> None:
    records.note(Resized(domain, grew, changes=changes))
    records.game.tell(EVERYONE, MagnitudeChanged(domain, grew, magnitude(records.game, domain)))


def destroy(records: Records, domain: DomainId) -> None:
    """The domain and its court remain, and can be given a new sheet."""
    game, name = records.game, name_of(records.game, domain)
    clients = clients_of(game, domain)
    with moving(game, f"The fall of {name}", domain, *clients) as changes:
        for client in clients:
            cut_patronage(game, client, LEGENDARY)
        end_wars_and_treaties(game, domain)
        for entity in (
            *consents_of(game, domain),
            *leaders_of(game, domain),
            *(spies for spies in game.all(Spies) if domain in (spies.domain, spies.host)),
            *(route for route in game.all(Route) if domain in route.ends),
        ):
            game.remove(entity)
        withdraw(game, lambda q: isinstance(q, OfANation) and q.concerns(domain))
        for kind in (Nation, Profile, Agenda, Sabotage, Patronage, Dossier):
            game.set(kind, domain, None)
    records.note(Destroyed(domain))
    for client in clients:
        records.note(PatronFell(client, changes=changes))
    game.tell(EVERYONE, NationFell(domain))


class Rebuild(RulerOrder, tag="mandate-rebuild"):
    """Place the dots of a nation that has just changed size, or has just been founded."""

    traits: TraitList

    def rule(self, game: Game, domain: Domain) -> str:
        nation = sheet_of(game, domain)
        if (bounds := nation.bounds) is None:
            raise Refusal(
                "A nation is rebuilt only in the round after it changes Magnitude. "
                "At other times, Reorganize Society moves dots."
            )
        ratings = read_ratings(self.traits, (*ATTRIBUTES, *VIRTUES, *ABILITIES))
        for budget in budgets(game, magnitude(game, domain.id), nation.base(MIGHT)):
            if changed := ratings.keys() & set(budget.traits):
                held = sum(map(nation.base, budget.traits))
                budget._replace(total=held).check(nation.dots | ratings)
            for trait in sorted(changed):
                rating, old = ratings[trait], bounds.dots.get(trait, 0)
                kept = rating >= old if bounds.floor else rating <= old
                demand(kept, f"{trait} cannot be {'below' if bounds.floor else 'above'} {old}.")
                fits = rating + nation.bought(trait) <= budget.most
                demand(fits, f"With its bought dots, {trait} would pass {budget.most}.")
        with moving(game, "Rebuilding", domain.id) as changes:
            nation = with_dots(nation, ratings)
            game.put(nation.with_(flaw=max((nation.flaw, *VIRTUES), key=nation.rating)))
        game.tell(court(domain.id), Rebuilt(domain.id, changes=changes))
        return f"{domain.name} placed its dots anew."
