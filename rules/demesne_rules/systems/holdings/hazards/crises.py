"""Crises within, which stop a fort's settlements from growing until the DM closes them."""

from collections.abc import Sequence

from demesne_rules.engine.audience import DM, DomainId, court
from demesne_rules.engine.dice import Roll
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Custom, Matter, Option, Stance, ask_dm, ask_ruler, waiting
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.phrases import deal
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.world import World
from demesne_rules.realm.desk.approvals import propose
from demesne_rules.realm.land.grid import HexId
from demesne_rules.systems.holdings.building.progress import finish_projects_of
from demesne_rules.systems.holdings.forts.forts import Fort, Trouble, own_fort
from demesne_rules.systems.holdings.hazards.incidents import ORDERS, Incident, Ruling
from demesne_rules.systems.holdings.hazards.prompts import draw_scene
from demesne_rules.systems.holdings.settings import HoldingsSettings
from demesne_rules.systems.holdings.tables import HoldingsTables

IN_PERSON = Option("in-person", "Hear it in person")
DELEGATE = Option("delegate", "Leave it to the reeve")


class Crisis(Incident, tag="holdings.crisis"):
    custom = Custom(
        "crises",
        "leave to the reeve",
        (Stance("hear in person", IN_PERSON.id), Stance("leave to the reeve", DELEGATE.id)),
    )
    policy = "crises"

    id: str

    def stricken(self, world: World) -> Fort | None:
        """Its fort, for as long as this crisis is open there."""
        fort = own_fort(world, self.domain, self.fort)
        return fort if fort and fort.crisis and fort.crisis.id == self.id else None

    def stakes(self, world: World) -> Line:
        fort = own_fort(world, self.domain, self.fort)
        if fort is None:
            return Line(f"The fort in hex {self.fort} has been lost since.")
        return Line("Until it is resolved", f"no settlement of {fort.name} is begun or finished")

    def reroll(self, game: Game) -> "Crisis":
        return roll_crisis(game, self.domain, self.fort, self.rolls)

    def approve(self, game: Game) -> None:
        if (fort := own_fort(game, self.domain, self.fort)) is None:
            game.tell(
                DM, Report(self.title(game), "The fort has been lost. Nothing was published.")
            )
            return
        game.put(fort.with_(crisis=Trouble(id=self.id, title=self.heading, since=game.week)))
        ask_ruler(game, self)

    def options(self, world: World) -> Sequence[Option]:
        return ORDERS, IN_PERSON, DELEGATE

    def default(self, world: World) -> Option:
        return DELEGATE

    def resolve(self, game: Game, option: str, words: str) -> None:
        if self.stricken(game):
            orders = words or next(o.label for o in self.options(game) if o.id == option)
            ask_dm(game, Remedy(domain=self.domain, fort=self.fort, orders=orders, crisis=self))


def roll_crisis(game: Game, domain: DomainId, fort: HexId, rolls: tuple[Roll, ...]) -> Crisis:
    prompt = deal(game, court(domain), game.tables(HoldingsTables).crises, "holdings.crisis")
    text = prompt.text.format(**draw_scene(game, domain, fort)[1])
    return Crisis(
        id=game.new_id(), domain=domain, fort=fort, heading=prompt.title, text=text, rolls=rolls
    )


def has_crisis(world: World, fort: Fort) -> bool:
    """A fort has one at a time, counting one that the DM has yet to see to."""
    proposed = (crisis.fort for crisis in waiting(world, Crisis, fort.domain))
    return bool(fort.crisis) or fort.hex in proposed


def propose_crisis(game: Game, fort: Fort, roll: Roll) -> None:
    if not has_crisis(game, fort):
        propose(game, roll_crisis(game, fort.domain, fort.hex, (roll,)))


class Remedy(Ruling, tag="holdings.remedy"):
    crisis: Crisis

    def subject(self, world: World) -> str:
        return f"to end a crisis ({self.crisis.heading})"

    def present(self, world: World) -> Report:
        how = Line("Approve to close the crisis. If you refuse, it goes back to the ruler.")
        title = f"Ruling: {self.crisis.title(world)}"
        return Report(title, self.crisis.told(world), [*self.terms(world), how])

    def approve(self, game: Game) -> None:
        if fort := self.crisis.stricken(game):
            text = self.note or "The matter is settled, and people go back to their work."
            end_crisis(game, fort, text, self.exact(game, self.crisis.heading))

    def veto(self, game: Game) -> None:
        if self.crisis.stricken(game):
            text = self.note or "That has not mended it. Something else must be tried."
            lines = self.exact(game, self.crisis.heading)
            self.crisis.conclude(game, "not resolved", text, lines, "bad")
            ask_ruler(game, self.crisis)

    def called_off(self, game: Game) -> None:
        if self.crisis.stricken(game):
            ask_ruler(game, self.crisis)

    def lapse(self, game: Game) -> None:
        if self.crisis.stricken(game):
            super().lapse(game)
            ask_ruler(game, self.crisis)


def end_crisis(game: Game, fort: Fort, text: str, lines: Sequence[Line] = ()) -> None:
    """Takes its open matter away too, and lets the work that waited for it finish."""
    if fort.crisis is None:
        raise Refusal(f"There is no crisis at {fort.name}.")
    game.put(fort.with_(crisis=None))
    for matter in game.all(Matter):
        crisis = matter.question.crisis if isinstance(matter.question, Remedy) else matter.question
        if isinstance(crisis, Crisis) and crisis.id == fort.crisis.id:
            game.remove(matter)
    title = f"{fort.crisis.title}: resolved"
    game.tell(court(fort.domain), Report(title, text, lines, tone="good"))
    game.log(fort.domain, f"{title}.")
    finish_projects_of(game, fort.domain)


def expire_crises(game: Game) -> None:
    settings = game.one(HoldingsSettings)
    weeks = settings.crisis_spans * settings.span_weeks
    for fort in game.all(Fort):
        if weeks and fort.crisis and game.week + 1 - fort.crisis.since >= weeks:
            end_crisis(game, fort, "People have tired of it, and it has blown over.")
