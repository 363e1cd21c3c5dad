"""The orders that a dominion's ruler might give."""

from collections.abc import Iterator

from demesne_rules.engine.money import gp
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.candidates import (
    WORDS,
    Candidate,
    Group,
    Listed,
    Lists,
    dealing,
    neighbours,
    vassal_names,
)
from demesne_rules.realm.domains.domains import Domain, name_of
from demesne_rules.realm.incidents.uprisings import Suppress
from demesne_rules.realm.land.hexes import regions_of
from demesne_rules.realm.money.arrears import Arrears
from demesne_rules.systems.dominion.confidence.militia import can_be_fought
from demesne_rules.systems.dominion.court.holidays import DeclareHoliday
from demesne_rules.systems.dominion.court.tournaments import HoldTournament
from demesne_rules.systems.dominion.court.visits import Entertain, PayVisit
from demesne_rules.systems.dominion.economy.arrears import Forgive
from demesne_rules.systems.dominion.economy.collection import Collect
from demesne_rules.systems.dominion.economy.government import AppointSteward, SetTax, SetTithe
from demesne_rules.systems.dominion.economy.peasant_army import Muster
from demesne_rules.systems.dominion.tables import DominionTables, Title
from demesne_rules.systems.dominion.vassals.fealty import DemandCoin, OfferFealty, Renounce, SetDues
from demesne_rules.systems.dominion.vassals.grants import GrantLand
from demesne_rules.systems.dominion.vassals.lordship import Dues, Government, Lordship, tax_rate
from demesne_rules.systems.dominion.vassals.titles import ClaimTitle, Ennoble
from demesne_rules.systems.dominion.vassals.war import CallToArms, StandDown

_DUES = {
    Dues.COIN: "Pay salt tax in coin",
    Dues.TROOPS: "Offer troops for salt tax",
    Dues.WITHHELD: "Withhold salt tax",
}


def _army(view: World, domain: Domain) -> Iterator[Candidate]:
    yield Candidate(Group.ARMY, "Call to arms", CallToArms(troops=1), asks=("troops",))
    yield Candidate(Group.ARMY, "Muster peasants", Muster(peasants=1), asks=("peasants",))
    yield Candidate(Group.ARMY, "Stand down", StandDown())
    yield Candidate(Group.ARMY, "Collect income by force", Collect())
    if can_be_fought(view, domain.id):
        yield Candidate(Group.ARMY, "Fight the militia", Suppress())


def _government(view: World, domain: Domain) -> Iterator[Candidate]:
    government = view.get(Government, domain.id)
    rate = 0 if tax_rate(view, domain.id) else view.tables(DominionTables).normal_tax
    now = f"It is now {gp(tax_rate(view, domain.id))} a family."
    yield Candidate(Group.REALM, "Set the tax", SetTax(rate=rate), asks=("rate",), effect=now)
    tithe = "Withhold the tithe" if government.tithe else "Pay the tithe"
    unpaid = "Unpaid, it costs confidence, and no cleric will serve you."
    yield Candidate(Group.REALM, tithe, SetTithe(pay=not government.tithe), effect=unpaid)
    if government.steward:
        needed = gp(view.tables(DominionTables).steward_threshold)
        saves = f"It saves the wage, but an income above {needed} a month needs a steward."
        yield Candidate(Group.REALM, "Dismiss the steward", AppointSteward(), effect=saves)
    else:
        yield Candidate(
            Group.REALM, "Appoint a steward", AppointSteward(name=WORDS), asks=("name",)
        )
    holiday = DeclareHoliday(name=WORDS)
    in_public = "Everyone will read its name in the chronicle."
    yield Candidate(Group.REALM, "Declare a holiday", holiday, asks=("name",), effect=in_public)
    yield Candidate(Group.REALM, "Hold a tournament", HoldTournament())
    guest = Entertain(title=Title.BARON)
    yield Candidate(Group.REALM, "Keep a guest", guest, asks=("title", "days"))
    claim = ClaimTitle(title=_next_title(view, domain))
    yield Candidate(Group.REALM, "Claim a title", claim, asks=("title",))


def _next_title(view: World, domain: Domain) -> Title:
    held = view.get(Lordship, domain.id).title
    return next((title for title in Title if title.rank > held.rank), held)


def _fealty(view: World, domain: Domain) -> Listed:
    group, others = Group.NEIGHBOURS, neighbours(view, domain)
    yield dealing(others, "Pay a visit", lambda other: PayVisit(host=other))
    yield dealing(others, "Offer your oath", lambda other: OfferFealty(liege=other))
    yield dealing(others, "Ask for an oath", lambda other: OfferFealty(vassal=other))
    if domain.overlord:
        yield Candidate(group, "Renounce your oath", Renounce())
        for how, label in _DUES.items():
            if how is not view.get(Government, domain.id).dues:
                yield Candidate(group, label, SetDues(how=how))
    for vassal in view.where(Domain, "overlord", domain.id):
        name, title = vassal.name, _next_title(view, vassal)
        yield Candidate(group, "Ennoble", Ennoble(vassal=name, title=title), name, ("title",))
        yield Candidate(group, "Release a vassal", Renounce(vassal=name), name)
        yield Candidate(group, "Demand coin for troops", DemandCoin(vassal=name), name)
    for debt in view.where(Arrears, "creditor", domain.id):
        name = name_of(view, debt.debtor)
        yield Candidate(group, "Forgive arrears", Forgive(debtor=name), name)
    heir = [*vassal_names(view, domain), "A new barony"][0]
    heirs = {"to": [*vassal_names(view, domain), WORDS]}
    for region in regions_of(view, domain.id):
        grant = GrantLand(region=region.name, to=heir)
        yield Candidate(group, "Grant land", grant, region.name, ("to",), heirs)


candidates: Lists = {Group.REALM: _government, Group.ARMY: _army, Group.NEIGHBOURS: _fealty}
