"""The orders that a domain might give at the walls, and to end a war."""

from collections.abc import Iterator

from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.conquest import Surrender
from demesne_rules.realm.diplomacy.peace import OfferPeace
from demesne_rules.realm.diplomacy.relations import enemies_of
from demesne_rules.realm.domains.candidates import Candidate, Group
from demesne_rules.realm.domains.domains import Domain, name_of
from demesne_rules.realm.military.forces import at_home, forces_of
from demesne_rules.realm.military.sieges.orders import AttackWalls, LiftSiege, OpenGates, Relieve
from demesne_rules.realm.military.sieges.plunder import Plunder, prizes_of
from demesne_rules.realm.military.sieges.sieges import sieges_of, sieges_to_relieve


def siege_candidates(view: World, domain: Domain) -> Iterator[Candidate]:
    prizes = {prize.hex for prize in prizes_of(view, domain.id)}
    for force in forces_of(view, domain.id):
        name = force.name
        if not at_home(view, force):
            yield Candidate(Group.ARMY, "Besiege", AttackWalls(force=name), name)
            yield Candidate(Group.ARMY, "Assault", AttackWalls(force=name, assault=True), name)
        if force.hex in prizes:
            yield Candidate(Group.ARMY, "Plunder", Plunder(force=name), name)
    for siege in sieges_of(view, domain.id):
        if siege.besieger == domain.id:
            yield Candidate(Group.ARMY, "Lift a siege", LiftSiege(at=siege.hex), siege.hex)
        else:
            yield Candidate(Group.ARMY, "Open the gates", OpenGates(at=siege.hex), siege.hex)
    for siege in sieges_to_relieve(view, domain.id):
        for force in forces_of(view, domain.id):
            relief = Relieve(at=siege.hex, force=force.name)
            subject = f"{siege.hex} with {force.name}"
            yield Candidate(Group.ARMY, "Relieve a siege", relief, subject)


def peace_candidates(view: World, domain: Domain) -> Iterator[Candidate]:
    for enemy in (name_of(view, each) for each in enemies_of(view, domain.id)):
        yield Candidate(Group.NEIGHBOURS, "Offer peace", OfferPeace(to=enemy), enemy)
        yield Candidate(Group.NEIGHBOURS, "Surrender", Surrender(to=enemy), enemy)
