"""Crises within, which stop a fort's settlements from growing until the DM closes them."""

from collections.abc import Sequence
from types import MappingProxyType

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.dice import Roll
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import (
    Custom,
    Option,
    Question,
    Stance,
    ask_ruler,
    waiting,
    withdraw,
)
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.phrases import deal
from demesne_rules.engine.world import World
from demesne_rules.realm.desk.approvals import propose
from demesne_rules.realm.incidents.at_large import AtLarge, State, at_large
from demesne_rules.realm.incidents.incidents import announce
from demesne_rules.realm.incidents.threats import Ending, Harm, Response
from demesne_rules.realm.land.grid import HexId
from demesne_rules.systems.holdings.building.progress import finish_projects_of
from demesne_rules.systems.holdings.forts.forts import Fort, crisis_at
from demesne_rules.systems.holdings.hazards.prompts import ORDERS, Prompted, draw_scene
from demesne_rules.systems.holdings.settings import HoldingsSettings
from demesne_rules.systems.holdings.tables import HoldingsTables

IN_PERSON = Option("in-person", "Hear it in person")
DELEGATE = Option("delegate", "Leave it to the reeve")


class Crisis(Prompted, tag="holdings.crisis"):
    custom = Custom(
        "crises",
        "leave to the reeve",
        (
            Stance("hear in person", IN_PERSON.id, "You hear it yourself, and the DM rules"),
            Stance("leave to the reeve", DELEGATE.id, "The reeve hears it, and the DM rules"),
        ),
    )
    policy = "crises"
    endings = MappingProxyType({Ending.BEATEN: "resolved", Ending.FAILED: "not resolved"})

    id: str
    failed_turn: int | None = None
    """That of the last failure to end it."""

    @property
    def place(self) -> HexId:
        return self.fort

    @property
    def aim(self) -> str:
        return f"to end a crisis ({self.heading})"

    def overtaken(self, world: World) -> str:
        # A fort that was lost and won back has shed its crisis.
        shed = self.published and world.find(AtLarge, self.id) is None
        lost = shed or self.own_fort(world) is None
        return f"The fort in hex {self.fort} has been lost since." if lost else ""

    def reroll(self, game: Game) -> "Crisis":
        return roll_crisis(game, self.domain, self.fort, self.rolls)

    def publish(self, game: Game) -> None:
        game.put(
            AtLarge(
                id=self.id,
                domain=self.domain,
                state=State.CRISIS,
                hex=self.fort,
                title=self.heading,
                week=game.week,
            )
        )
        super().publish(game)

    def options(self, world: World) -> Sequence[Option]:
        return ORDERS, IN_PERSON, DELEGATE

    def default(self, world: World) -> Option:
        return DELEGATE

    def run_its_course(self, game: Game) -> Harm:
        ask_ruler(game, self.with_(failed_turn=game.turn))
        return Harm()

    def can_be_settled(self, world: World) -> bool:
        return self.failed_turn != world.turn

    def check_attempt(self, world: World) -> None:
        if not self.can_be_settled(world):
            raise Refusal("With no DM, a crisis is heard once a turn.")

    def beaten(self, game: Game) -> None:
        _lift(game, self.domain, self.id)


class CrisisEnded(DomainFact):
    """Other than by its ruler's orders."""

    title: str
    blew_over: bool


def roll_crisis(game: Game, domain: DomainId, fort: HexId, rolls: tuple[Roll, ...]) -> Crisis:
    prompt = deal(game, court(domain), game.tables(HoldingsTables).crises, "holdings.crisis")
    text = prompt.text.format(**draw_scene(game, domain, fort)[1])
    return Crisis(
        id=game.new_id(), domain=domain, fort=fort, heading=prompt.title, text=text, rolls=rolls
    )


def has_crisis(world: World, fort: Fort) -> bool:
    """A fort has one at a time, counting one that the DM has yet to see to."""
    proposed = (crisis.fort for crisis in waiting(world, Crisis, fort.domain))
    return crisis_at(world, fort) is not None or fort.hex in proposed


def propose_crisis(game: Game, fort: Fort, roll: Roll) -> None:
    if not has_crisis(game, fort):
        propose(game, roll_crisis(game, fort.domain, fort.hex, (roll,)))


def end_crisis(game: Game, fort: Fort) -> None:
    """By the DM's word."""
    if (crisis := crisis_at(game, fort)) is None:
        raise Refusal(f"There is no crisis at {fort.name}.")
    _end(game, crisis, blew_over=False)


def expire_crises(game: Game) -> None:
    settings = game.one(HoldingsSettings)
    weeks = settings.crisis_spans * settings.span_weeks
    for crisis in at_large(game, State.CRISIS):
        if weeks and game.week + 1 - crisis.week >= weeks:
            _end(game, crisis, blew_over=True)


def _end(game: Game, crisis: AtLarge, *, blew_over: bool) -> None:
    def is_about_it(question: Question) -> bool:
        about = question.incident if isinstance(question, Response) else question
        return isinstance(about, Crisis) and about.id == crisis.id

    for response in filter(is_about_it, waiting(game, Response)):
        response.strike_from_sheet(game)
    withdraw(game, is_about_it)
    fact = CrisisEnded(crisis.domain, crisis.title, blew_over, place=crisis.hex)
    announce(game, fact, f"{crisis.title}: resolved")
    _lift(game, crisis.domain, crisis.id)


def _lift(game: Game, domain: DomainId, crisis: str) -> None:
    """Lets the work that waited for it finish."""
    game.set(AtLarge, crisis, None)
    finish_projects_of(game, domain)
