"""What a forecast needs to know of a dominion's books."""

from collections.abc import Iterator

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.game import Game
from demesne_rules.engine.world import World
from demesne_rules.realm.books import foresight
from demesne_rules.realm.desk.approvals import AUTOMATIC, ApprovalSettings
from demesne_rules.realm.domains.domains import name_of, vassals_of
from demesne_rules.realm.money.arrears import owed
from demesne_rules.systems.dominion.confidence.score import band_of
from demesne_rules.systems.dominion.economy.dues import expected_account, tribute_of
from demesne_rules.systems.dominion.economy.government import SetTax, check_rate, tax_items
from demesne_rules.systems.dominion.economy.income import Assessment
from demesne_rules.systems.dominion.settings import DominionSettings
from demesne_rules.systems.dominion.vassals.lordship import Government, tax_rate

_SERVICES = "Services, after dues"


def _assume(game: Game) -> None:
    game.put(game.one(DominionSettings).with_(random_growth=False))
    game.put(game.one(ApprovalSettings).with_(confidence_check=AUTOMATIC))


def _in_kind(world: World, domain: DomainId) -> dict[str, int]:
    return {_SERVICES: expected_account(world, domain).services_left}


def _estimates(view: World, domain: DomainId) -> dict[str, str]:
    tribute = tribute_of(view, domain)
    payers = {*vassals_of(view, domain), *tribute.received} - set(tribute.withheld)
    if not payers:
        return {}
    resting = ["Salt tax", "Tithe", _SERVICES]
    if liege := view.get(Assessment, domain).liege:
        resting.append(f"Arrears to {name_of(view, liege)}")
    paid = {f"Salt tax from {name_of(view, each)}": "as it last paid" for each in tribute.expected}
    return paid | dict.fromkeys(resting, "it rests on what vassals pay")


def _left_out(view: World, domain: DomainId) -> Iterator[str]:
    yield "Holidays, guests and events are not counted."
    tribute, vassals = tribute_of(view, domain), vassals_of(view, domain)
    for vassal in vassals:
        name = name_of(view, vassal)
        if vassal in tribute.refusing:
            when = "" if vassal in tribute.withheld else " from next month"
            yield f"{name} withholds its salt tax{when}, so that is not counted."
        elif vassal in tribute.withheld:
            yield f"{name} withholds this month's salt tax, so that is not counted."
    paying = [vassal for vassal in vassals if vassal not in tribute.refusing]
    if any(vassal not in tribute.received for vassal in paying):
        yield "A vassal's salt tax is counted once it has been paid for a month."
    if any(owed(view, vassal, domain) for vassal in paying):
        yield "Arrears that vassals may pay off are not counted."


def _standings(world: World, domain: DomainId) -> dict[str, str]:
    return {"Confidence band": str(band_of(world, domain))}


def _other_tax(view: World, domain: DomainId, typed: str) -> foresight.OtherTax:
    old, rate = tax_rate(view, domain), SetTax(rate=typed).rate
    check_rate(view, rate)
    effects = {"Confidence a month": (sum(tax_items(view, old)), sum(tax_items(view, rate)))}
    government = view.get(Government, domain).with_(tax=rate)
    return foresight.OtherTax(old, rate, effects, lambda game: game.put(government))


FORESIGHT = (
    foresight.ASSUMPTIONS(_assume),
    foresight.IN_KIND(_in_kind),
    foresight.ESTIMATES(_estimates),
    foresight.LEFT_OUT(_left_out),
    foresight.STANDINGS(_standings),
    foresight.OTHER_TAX(_other_tax),
)
