"""The Call to Arms."""

from collections.abc import Sequence

from demesne_rules.engine.audience import EVERYONE, DomainId, court
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import (
    Custom,
    Decision,
    Option,
    Stance,
    ask_ruler,
    waiting,
    withdraw,
)
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import Count, listed
from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.relations import under_arms
from demesne_rules.realm.diplomacy.war_and_peace import lay_down_arms, take_up_arms
from demesne_rules.realm.domains.domains import Domain, name_of, vassals_of
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.military.forces import forces_of, levied
from demesne_rules.systems.dominion.settings import DominionSettings
from demesne_rules.systems.dominion.vassals.lordship import own_vassal, ruler_of

ANSWER = Option("answer", "Answer the call")
STAY_HOME = Option("refuse", "Refuse")


def troops_of(world: World, domain: DomainId) -> int:
    return sum(force.troops for force in forces_of(world, domain))


def _war_wages(world: World) -> Line:
    return Line("Troops' wages", f"×{world.one(DominionSettings).war_wages}", "until /stand-down")


class CallToArms(RulerOrder, tag="call-to-arms"):
    """Go to war, and ask `troops` of one vassal or of each. To ask for 0 is to fight alone."""

    troops: Count | None = None
    vassal: str | None = None

    def rule(self, game: Game, domain: Domain) -> str:
        called = vassals_of(game, domain.id)
        if self.vassal is not None:
            called = [own_vassal(game, domain, self.vassal).id]
        if called and self.troops is None:
            raise Refusal("Say how many troops each vassal is to bring, or 0 to fight alone.")
        asked = {summons.domain for summons in waiting(game, Summons) if summons.liege == domain.id}
        called = [vassal for vassal in called if self.troops and vassal not in asked]
        at_war = under_arms(game, domain.id)
        if at_war and not called:
            raise Refusal(f"{domain.name} is at war already, and has nobody else to call.")
        lines = [_war_wages(game)]
        if called:
            names = listed(name_of(game, vassal) for vassal in called)
            lines.append(Line("Troops asked", f"{self.troops:,}", f"from {names}"))
        game.confirm(Report("Issue a Call to Arms?", "Everyone will hear of it.", lines))
        take_up_arms(game, domain.id)
        for vassal_id in called:
            ask_ruler(game, Summons(domain=vassal_id, liege=domain.id, troops=self.troops))
        title, news = f"{domain.name} calls to arms", "The war arrow goes from door to door."
        game.tell(court(domain.id), Report(title, news, lines))
        if not at_war:
            game.tell(EVERYONE, Report(title, news, tone="bad"))
        return f"{domain.name} issued a Call to Arms."


class Summons(Decision, tag="dominion.summons"):
    custom = Custom(
        "calls to arms",
        "answer if you have the troops",
        (Stance("answer", ANSWER.id), Stance("refuse", STAY_HOME.id)),
    )

    liege: DomainId
    troops: int

    def asked_by(self) -> DomainId:
        return self.liege

    def present(self, world: World) -> Report:
        text = f"Your liege, {ruler_of(world, self.liege)}, calls for troops, led and paid by you."
        own = f"you have {troops_of(world, self.domain):,}"
        lines = [Line("Troops asked", f"{self.troops:,}", own), _war_wages(world)]
        return Report(f"A Call to Arms for {name_of(world, self.domain)}", text, lines, tone="bad")

    def options(self, world: World) -> Sequence[Option]:
        return ANSWER, STAY_HOME

    def default(self, world: World) -> Option:
        return ANSWER if troops_of(world, self.domain) >= self.troops else STAY_HOME

    def resolve(self, game: Game, option: str, words: str) -> None:
        name = name_of(game, self.domain)
        report = Report(f"{name} refuses the Call to Arms", tone="bad")
        if option == ANSWER.id:
            # A vassal with too few can still come, and may then muster the rest.
            pledged = min(self.troops, troops_of(game, self.domain))
            take_up_arms(game, self.domain)
            line = Line("Troops pledged", f"{pledged:,}", f"of {self.troops:,} asked")
            report = Report(f"{name} answers the Call to Arms", lines=[line], tone="good")
        for party in (self.domain, self.liege):
            game.tell(court(party), report)


def recall_summonses(game: Game, liege: DomainId, vassal: DomainId | None = None) -> None:
    withdraw(
        game, lambda q: isinstance(q, Summons) and q.liege == liege and vassal in (None, q.domain)
    )


class StandDown(RulerOrder, tag="stand-down"):
    def rule(self, game: Game, domain: Domain) -> str:
        if not under_arms(game, domain.id):
            raise Refusal(f"{domain.name} is not at war.")
        if not game.plays("liege") and levied(game, domain.id):
            raise Refusal("A peasant army serves only in war. Send it home with /force disband.")
        lay_down_arms(game, domain.id)
        _release_vassals(game, domain)
        summary = f"{domain.name} is no longer at war."
        game.tell(EVERYONE, Report(f"{domain.name} stands down", "The banners are furled."))
        game.tell(court(domain.id), Report(summary, "Wages return to normal from next month."))
        return summary


def _release_vassals(game: Game, liege: Domain) -> None:
    """A player may have a war of their own, so only the DM's vassals stand down unasked."""
    recall_summonses(game, liege.id)
    for domain in game.where(Domain, "overlord", liege.id):
        if under_arms(game, domain.id) and domain.players:
            text = "Your troops are no longer needed. /stand-down ends your own war wages."
            game.tell(court(domain.id), Report(f"{liege.name} has stood down", text))
        elif under_arms(game, domain.id):
            lay_down_arms(game, domain.id)
            _release_vassals(game, domain)
