"""The orders that the holder of forts might give."""

from collections.abc import Iterator
from functools import partial

from demesne_rules.engine.money import GP
from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.trade import agreement_of
from demesne_rules.realm.domains.candidates import (
    WORDS,
    Candidate,
    Group,
    Listed,
    Lists,
    choices,
    dealing,
    neighbours,
    partners,
    vassal_names,
)
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.land.hexes import FortKind, Settlement, hexes_of
from demesne_rules.realm.military.forces import forces_of
from demesne_rules.realm.subjects import Subject
from demesne_rules.systems.holdings.building.orders import BuildFort, BuildRoad, BuildSettlement
from demesne_rules.systems.holdings.forts.entrusting import Entrust
from demesne_rules.systems.holdings.forts.forts import forts_of
from demesne_rules.systems.holdings.forts.maintenance import Maintain
from demesne_rules.systems.holdings.forts.manning import Levy, PostGarrison
from demesne_rules.systems.holdings.settlements.requisition import Requisition
from demesne_rules.systems.holdings.settlements.trading import EndTrade, OfferTrade
from demesne_rules.systems.holdings.territory.claims import ClaimHex, disputed


def _at_court(view: World, domain: Domain) -> Iterator[Candidate]:
    yield Candidate(Group.REALM, "Pay maintenance", Maintain())
    goods = Requisition(what=WORDS, value=GP)
    asking = "Asks your settlements for goods or services. Dice decide."
    yield Candidate(Group.REALM, "Requisition", goods, asks=("what", "value"), effect=asking)
    for hex_ in choices(disputed(view, domain.id)):
        yield Candidate(Group.REALM, "Claim a hex", ClaimHex(hex=hex_), hex_)


def _army(view: World, domain: Domain) -> Iterator[Candidate]:
    for fort in forts_of(view, domain.id):
        at, name = fort.hex, fort.name
        yield Candidate(Group.ARMY, "Levy at a fort", Levy(count=1, fort=at), name, ("count",))
        for force in forces_of(view, domain.id):
            if force.hex != at:
                post = PostGarrison(fort=at, force=force.name)
                yield Candidate(Group.ARMY, "Post a garrison", post, f"{force.name} to {name}")


def _dealings(view: World, domain: Domain) -> Listed:
    heir = [*vassal_names(view, domain), "A new vassal"][0]
    heirs = {"to": [*vassal_names(view, domain), WORDS]}
    for fort in forts_of(view, domain.id):
        entrust = Entrust(to=heir, fort=fort.hex)
        yield Candidate(Group.NEIGHBOURS, "Entrust a fort", entrust, fort.name, ("to",), heirs)
    others = neighbours(view, domain)
    # Where pacts make these, one order is enough to be told so.
    asked = others[:1] if view.has_rules_for(Subject.PACTS) else others
    yield dealing(asked, "Offer trade", lambda to: OfferTrade(partner=to))
    trading = partners(view, domain, partial(agreement_of, view, domain.id))
    yield dealing(trading, "End trade", lambda to: EndTrade(partner=to))


def _building(view: World, domain: Domain) -> Iterator[Candidate]:
    land = hexes_of(view, domain.id)
    for fort in forts_of(view, domain.id):
        yield Candidate(Group.BUILD, "Enlarge a fort", BuildFort(hex=fort.hex), fort.name)
    if bare := [hex_.id for hex_ in land if hex_.cleared and not hex_.fort]:
        for kind in FortKind:
            order, menus = BuildFort(kind=kind, hex=bare[0]), {"hex": bare}
            yield Candidate(Group.BUILD, f"Build a {kind.title()}", order, None, ("hex",), menus)
    for size in Settlement:
        yield Candidate(Group.BUILD, f"Build a {size.title()}", BuildSettlement(kind=size))
    for hex_ in choices(hex_.id for hex_ in land if not hex_.road):
        yield Candidate(Group.BUILD, "Build a road", BuildRoad(hex=hex_), hex_)


candidates: Lists = {
    Group.REALM: _at_court,
    Group.ARMY: _army,
    Group.BUILD: _building,
    Group.NEIGHBOURS: _dealings,
}
