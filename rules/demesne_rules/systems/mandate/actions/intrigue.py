"""Spies, and what is done in the dark."""

from demesne_rules.engine.audience import court
from demesne_rules.engine.game import Game
from demesne_rules.engine.ledger import moved
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import counted, listed
from demesne_rules.realm.domains.domains import Domain, name_of
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.systems.mandate.actions.deeds import Deed, Rule, demand
from demesne_rules.systems.mandate.actions.warfare import raid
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


def _plant_spies(deed: Deed) -> str:
    renewal = _only_renews(deed)
    count = min(MOST_SPIES, spies_in(deed.game, deed.actor, deed.target) + 1)
    timer = deed.entry.duration
    deed.game.put(Spies(domain=deed.actor, host=deed.target, count=count, timer=timer))
    return (
        renewal or f"{deed.own_name} now has {counted(count, 'Spy', 'Spies')} in {deed.other_name}."
    )


def _spies_can_gain(deed: Deed) -> None:
    """A full network can still be renewed, since all of it lapses at once."""
    fresh = any(
        spies.host == deed.target and spies.timer >= deed.entry.duration
        for spies in deed.game.where(Spies, "domain", deed.actor)
    )
    refusal = f"You have {MOST_SPIES} Spies in {deed.other_name}, with all their turns to run."
    demand(not (fresh and _only_renews(deed)), refusal)


def _only_renews(deed: Deed) -> str:
    if spies_in(deed.game, deed.actor, deed.target) < MOST_SPIES:
        return ""
    return f"It adds no Spy, and only gives those there {deed.entry.duration} turns again."


def _uncover_agents(deed: Deed) -> str:
    caught = lose_spies(deed.game, deed.target, deed.actor, deed.one_and_per(3))
    if not caught:
        return deed.came_to_nothing(f"The search finds no agent of {deed.other_name}.")
    deed.word[deed.target] = f"{deed.own_name} has caught {caught} of your Spies."
    return f"The search turns up {counted(caught, 'Spy', 'Spies')} of {deed.other_name}."


def _spread_propaganda(deed: Deed) -> str:
    deed.weaken_target(GOVERNMENT, deed.one_and_per(3))
    return f"Nobody in {deed.other_name} believes its ministers any more."


def _incite_discontent(deed: Deed) -> str:
    deed.strain_target(deed.one_and_per(1))
    return f"Angry crowds gather in {deed.other_name}."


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
        spies = moved("Spies", count, count - 1)
        text = f"You will learn its {listed([*traits, WILLPOWER, LIMIT])}."
        game.confirm(Report(f"Recall a Spy from {name}?", text, [spies]))
        lose_spies(game, domain.id, host.domain, 1)
        found = {trait: host.rating(trait) for trait in traits}
        found |= {WILLPOWER: host.willpower, LIMIT: host.limit}
        lines = [Line(trait, str(rating)) for trait, rating in found.items()]
        game.tell(court(domain.id), Report(f"A Spy returns from {name}", lines=[*lines, spies]))
        return f"A Spy came home from {name}, and has reported to your court."


RULES = {
    "Plant Spies": Rule(_plant_spies, _spies_can_gain, caveat=_only_renews),
    "Uncover Agents": Rule(_uncover_agents),
    "Steal Resources": raid("Thieves find their way into the vaults of {}."),
    "Spread Propaganda": Rule(_spread_propaganda),
    "Incite Discontent": Rule(_incite_discontent),
}
