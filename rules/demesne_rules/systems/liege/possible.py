"""The orders that a liege might give."""

from collections.abc import Iterator
from functools import partial

from demesne_rules.engine.words.text import with_article
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.candidates import (
    WORDS,
    Candidate,
    Group,
    Listed,
    Lists,
    choices,
    dealing,
    force_choices,
    neighbours,
)
from demesne_rules.realm.domains.domains import Domain, name_of
from demesne_rules.realm.incidents.uprisings import Suppress
from demesne_rules.realm.military.forces import forces_of
from demesne_rules.systems.liege.foraging.forage import Forage
from demesne_rules.systems.liege.foraging.recruit import Recruit, recruiting_grounds
from demesne_rules.systems.liege.foraging.standing_orders import StandingOrder
from demesne_rules.systems.liege.foraging.torch import Torch
from demesne_rules.systems.liege.pacts.offers import EndPact, ProposePact
from demesne_rules.systems.liege.pacts.pacts import PactKind, pacts_of
from demesne_rules.systems.liege.policy import SetPolicy
from demesne_rules.systems.liege.seasons.plague import Plague
from demesne_rules.systems.liege.seasons.quarantine import Quarantine, stricken_regions
from demesne_rules.systems.liege.unrest.relief import GiveRelief, regions_to_relieve
from demesne_rules.systems.liege.unrest.suppression import regions_in_revolt

_POLICY = "Asks the DM to let you pay for forage and levies, in place of unrest."
_FORAGING = "Gathers supplies for your troops, and can add unrest."
_TORCHING = "Burns the land around a force, so that it feeds nobody."
_RECRUITING = "Calls up all who can be spared as troops, and can add unrest."


def _at_court(view: World, domain: Domain) -> Iterator[Candidate]:
    policy = SetPolicy(text=WORDS)
    yield Candidate(Group.REALM, "Change your policy", policy, asks=("text",), effect=_POLICY)
    for region in stricken_regions(view, domain.id):
        lift = view.get(Plague, region.id).quarantined
        label = "Lift a quarantine" if lift else "Quarantine"
        yield Candidate(Group.REALM, label, Quarantine(region=region.name, lift=lift), region.name)
    for name in choices(region.name for region in regions_to_relieve(view, domain.id)):
        yield Candidate(Group.REALM, "Give relief", GiveRelief(region=name), name)
    for region in regions_to_relieve(view, domain.id, stores=True):
        relief = GiveRelief(region=region.name, stores=True)
        yield Candidate(Group.REALM, "Open the stores", relief, region.name)


def _proposal(kind: PactKind, partner: str) -> ProposePact:
    return ProposePact(partner=partner, kind=kind)


def _pacts(view: World, domain: Domain) -> Listed:
    others = neighbours(view, domain)
    for kind in PactKind:
        yield dealing(others, f"Propose {with_article(kind)}", partial(_proposal, kind))
    for pact in pacts_of(view, domain.id):
        other = name_of(view, pact.partner_of(domain.id))
        ending = EndPact(partner=other, kind=pact.kind)
        yield Candidate(Group.NEIGHBOURS, f"End {with_article(pact.kind)}", ending, other)


def _army(view: World, domain: Domain) -> Iterator[Candidate]:
    for name in force_choices(view, domain):
        yield Candidate(Group.ARMY, "Forage", Forage(force=name), name, effect=_FORAGING)
        yield Candidate(Group.ARMY, "Torch the fields", Torch(force=name), name, effect=_TORCHING)
    for force in forces_of(view, domain.id):
        label = "Stop foraging unbidden" if force.forages_when_low else "Forage when food is low"
        standing = StandingOrder(force=force.name, forage_when_low=not force.forages_when_low)
        yield Candidate(Group.ARMY, label, standing, force.name)
    for name in choices(region.name for region in recruiting_grounds(view, domain.id)):
        yield Candidate(Group.ARMY, "Recruit", Recruit(region=name), name, effect=_RECRUITING)
    for region in regions_in_revolt(view, domain.id):
        yield Candidate(Group.ARMY, "Suppress a revolt", Suppress(region=region.name), region.name)


candidates: Lists = {Group.REALM: _at_court, Group.ARMY: _army, Group.NEIGHBOURS: _pacts}
