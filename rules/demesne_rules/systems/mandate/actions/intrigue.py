"""Spies, and what is done in the dark."""

from collections.abc import Mapping, Sequence

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.realm.domains.domains import Domain, name_of
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.military.sightings.spying import dossier_on, unmask
from demesne_rules.systems.mandate.actions.caveats import Caveat, SpiesAreFull
from demesne_rules.systems.mandate.actions.deeds import Deed, Rule, demand
from demesne_rules.systems.mandate.actions.results import (
    InVain,
    Result,
    SpiesCaught,
    SpiesRenewed,
    SpyPlanted,
)
from demesne_rules.systems.mandate.actions.warfare import RAID
from demesne_rules.systems.mandate.nations.nations import Nation, nation_named, sheet_of
from demesne_rules.systems.mandate.nations.relations import MOST_SPIES, Spies, lose_spies, spies_in
from demesne_rules.systems.mandate.nations.traits import (
    ABILITIES,
    ATTRIBUTES,
    GOVERNMENT,
    LIMIT,
    VIRTUES,
    WILLPOWER,
    one_of,
)


def _plant_spies(deed: Deed) -> Result:
    full = _only_renews(deed)
    count = min(MOST_SPIES, spies_in(deed.game, deed.actor, deed.target) + 1)
    timer = deed.entry.duration
    deed.game.put(Spies(domain=deed.actor, host=deed.target, count=count, timer=timer))
    return SpiesRenewed(timer) if full else SpyPlanted(count)


def _spies_can_gain(deed: Deed) -> None:
    """A full network can still be renewed, since all of it lapses at once."""
    fresh = any(
        spies.host == deed.target and spies.timer >= deed.entry.duration
        for spies in deed.game.where(Spies, "domain", deed.actor)
    )
    refusal = f"You have {MOST_SPIES} Spies in {deed.other_name}, with all their turns to run."
    demand(not (fresh and _only_renews(deed)), refusal)


def _only_renews(deed: Deed) -> Caveat | None:
    full = spies_in(deed.game, deed.actor, deed.target) >= MOST_SPIES
    return SpiesAreFull(deed.entry.duration) if full else None


def _uncover_agents(deed: Deed) -> Result:
    most = deed.one_and_per(3)
    if caught := lose_spies(deed.game, deed.target, deed.actor, most):
        deed.heard[deed.target] = SpiesCaught(caught)
    if caught < most and (dossier := dossier_on(deed.game, deed.target, deed.actor)).agent:
        unmask(deed.game, dossier)
        caught += 1
    return SpiesCaught(caught) if caught else InVain()


def _spread_propaganda(deed: Deed) -> Result:
    deed.weaken_target(GOVERNMENT, deed.one_and_per(3))
    return Result()


def _incite_discontent(deed: Deed) -> Result:
    deed.strain_target(deed.one_and_per(1))
    return Result()


class SpyToBeRecalled(DomainFact):
    host: DomainId
    spies: int
    traits: Sequence[str]


class SpyReturned(DomainFact):
    host: DomainId
    spies: int
    """How many were there before."""
    ratings: Mapping[str, int]


class RecallSpy(RulerOrder, tag="mandate-spy"):
    """Give up a Spy for a look at the host's sheet."""

    target: str
    attribute: str
    ability: str
    virtue: str

    def rule(self, game: Game, domain: Domain) -> str:
        sheet_of(game, domain)
        host = game.get(Nation, nation_named(game, self.target))
        name, count = name_of(game, host.domain), spies_in(game, domain.id, host.domain)
        demand(count, f"You have no Spy in {name}. Plant Spies places one.")
        traits = [
            one_of(ATTRIBUTES, self.attribute, "Attribute"),
            one_of(ABILITIES, self.ability, "Ability"),
            one_of(VIRTUES, self.virtue, "Virtue"),
        ]
        found = {trait: host.rating(trait) for trait in traits}
        found |= {WILLPOWER: host.willpower, LIMIT: host.limit}
        game.confirm(SpyToBeRecalled(domain.id, host.domain, count, list(found)))
        lose_spies(game, domain.id, host.domain, 1)
        game.tell(court(domain.id), SpyReturned(domain.id, host.domain, count, found))
        return f"A Spy came home from {name}, and has reported to your court."


RULES = {
    "Plant Spies": Rule(_plant_spies, _spies_can_gain, caveat=_only_renews),
    "Uncover Agents": Rule(_uncover_agents),
    "Steal Resources": RAID,
    "Spread Propaganda": Rule(_spread_propaganda),
    "Incite Discontent": Rule(_incite_discontent),
}
