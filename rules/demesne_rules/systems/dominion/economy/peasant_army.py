"""The peasant army."""

from demesne_rules.engine.audience import court
from demesne_rules.engine.game import Game
from demesne_rules.engine.money import gp
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import Count
from demesne_rules.realm.diplomacy.relations import is_at_war
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.land.country import Country
from demesne_rules.realm.land.hexes import hexes_of, people_in
from demesne_rules.realm.military.forces import Arm, Unit, levied, levy_room, raise_force
from demesne_rules.systems.dominion.confidence.score import band_of
from demesne_rules.systems.dominion.economy.income import Assessment
from demesne_rules.systems.dominion.economy.levies import charge_for_levies
from demesne_rules.systems.dominion.settings import DominionSettings


class Muster(RulerOrder, tag="muster"):
    peasants: Count | None = None

    def rule(self, game: Game, domain: Domain) -> str:
        if game.plays("liege"):
            raise Refusal("This campaign raises its levies with /recruit.")
        if not is_at_war(game, domain.id):
            raise Refusal("Peasants muster only in war. Go to war with /fealty call-to-arms.")
        if not (band := band_of(game, domain.id)).income:
            raise Refusal(f"{domain.name} is {band.name}: its peasants are in arms against you.")
        room = levy_room(game, domain.id)
        count = room if self.peasants is None else self.peasants
        if not 0 < count <= room:
            raise Refusal(f"At most a tenth of the people can muster, which leaves {room:,} more.")
        unit = Unit(arm=Arm.PEASANTS, count=count, levy=True, wages_from=game.week)
        force = raise_force(game, domain.id, "Peasant army", unit)
        share = levied(game, domain.id) / people_in(hexes_of(game, domain.id))
        wages = count * game.tables(Country).wages[unit.arm] * game.one(DominionSettings).war_wages
        lines = [
            Line(force.name, force.strength, f"in hex {force.hex}; troop class Poor"),
            Line("All income", f"−{share:.1%}", "for this month, and each in which they stand"),
            Line("Wages", f"{gp(wages)} a month"),
        ]
        purse = charge_for_levies(game, [domain.id]).get(domain.id)
        if purse and purse.amount:
            lines.append(purse.line())
        if overspent := game.get(Assessment, domain.id).overspent:
            lines.append(
                Line("Services already spent", gp(overspent), "owed in coin at the month's end")
            )
        game.confirm(Report("Muster the peasants?", lines=lines))
        text = "They come with billhooks, and a loaf each."
        game.tell(court(domain.id), Report(f"The muster of {domain.name}", text, lines))
        return f"{domain.name} mustered {count:,} peasants."
