"""A threat's course once it is published: it is fought, the DM rules, or it does its harm."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from enum import Enum
from typing import ClassVar, NamedTuple, Self

from demesne_rules.engine.audience import court
from demesne_rules.engine.dice import Roll
from demesne_rules.engine.facts import DomainFact, Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.ledger import Change
from demesne_rules.engine.matters import Matter, Option, Stage, ask_ruler, withdraw
from demesne_rules.engine.model import Packed
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.system import System
from demesne_rules.engine.world import World
from demesne_rules.realm.desk.approvals import attempt_succeeds
from demesne_rules.realm.incidents.effects import Belonging
from demesne_rules.realm.incidents.foes import Foe, side_of_foes
from demesne_rules.realm.incidents.incidents import Incident, announce
from demesne_rules.realm.incidents.rulings import Ruled, Ruling
from demesne_rules.realm.incidents.sorties import (
    JUDGED_ALONE,
    Quarry,
    odds_against,
    sally,
    why_none_go,
)
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.military.combat.sides import Fight, Side
from demesne_rules.realm.military.forces import Force, forces_of, musters_of
from demesne_rules.realm.signals import LandChanged

_HOPELESS = "the troops could not win"


class Ending(Enum):
    IGNORED = "left alone"
    BEATEN = "dealt with"
    FAILED = "your orders fail"
    OVERTAKEN = "closed"
    UNRULED = "no ruling"


class Harm(NamedTuple):
    changes: Sequence[Change] = ()
    further: Sequence[Fact] = ()
    """What else it brought about, such as a lair. Their ledger lines are among `changes`."""


class Threat(Incident):
    """A system adds its own terms: what it offers the ruler, and what harm it does."""

    giving_way: ClassVar[Option | None] = None
    """The answer that lets it run its course. """
    fighting: ClassVar[tuple[Option, ...]] = ()
    """The answers that send troops against its foe. Any other goes to the DM."""
    talking: ClassVar[Option | None] = None
    """The answer that cannot come to a fight."""
    endings: ClassVar[Mapping[Ending, str]] = {}
    """Where the usual name of one would not suit it."""

    @property
    @abstractmethod
    def place(self) -> HexId: ...

    @property
    def foe(self) -> Foe | None:
        """None if it is nothing that troops could fight, such as a flood."""
        return None

    @property
    @abstractmethod
    def aim(self) -> str:
        """What orders against it are for, to follow “Your request”."""

    @abstractmethod
    def run_its_course(self, game: Game) -> Harm:
        """It has been ignored, or the orders against it have failed."""

    def ignored(self, game: Game) -> Harm:
        return self.run_its_course(game)

    def check_attempt(self, world: World) -> None:
        """Refuse one that, with no DM, would be another throw of the same die."""

    def beaten(self, game: Game) -> None:
        """Lift whatever it was holding back."""

    def thinned(self, losses: int) -> Self:
        """After a fight that its foe has won."""
        return self

    def quarry(self, answer: str = "") -> "ThreatAtBay":
        """Only for one with a foe."""
        return ThreatAtBay(domain=self.domain, hex=self.place, threat=self, answer=answer)

    def is_fought_by(self, option: str) -> bool:
        return self.foe is not None and any(option == each.id for each in self.fighting)

    def hindrance(self, world: World, option: str) -> str:
        if not self.is_fought_by(option) or self.overtaken(world):
            return ""
        odds = odds_against(world.seen_by(court(self.domain)), self.quarry())
        return why_none_go(world, odds) or ("" if odds.chance else _HOPELESS)

    def defenders(self, world: World) -> list[Force]:
        return forces_of(world, self.domain)

    def open_of(self, world: World, options: Iterable[Option]) -> list[Option]:
        """Without those that send troops, if it has none and none are on their way."""
        armed = any(force.troops for force in forces_of(world, self.domain))
        if armed or musters_of(world, self.domain):
            return list(options)
        sending = {option.id for option in self.fighting}
        return [option for option in options if option.id not in sending]

    def prize(self, answer: str) -> str:
        """For the sheet, if that answer works."""
        return ""

    def heading_for(self, world: World, ending: Ending) -> str:
        return f"{self.title(world)}: {self.endings.get(ending, ending.value)}"

    def resolve(self, game: Game, option: str, words: str) -> None:
        if self.closed_if_overtaken(game):
            return
        if self.giving_way and option == self.giving_way.id:
            changes, further = self.ignored(game)
            fact = ThreatIgnored(self.domain, self, further, place=self.place, changes=changes)
            announce(game, fact, self.heading_for(game, Ending.IGNORED))
        elif self.is_fought_by(option):
            odds = odds_against(game.seen_by(court(self.domain)), self.quarry(option))
            # A button asks for no confirmation, so one slip would otherwise cost a whole force.
            if odds.going and not odds.chance:
                raise Refusal(f"As they stand, {_HOPELESS}. Raise more, or answer another way.")
            sally(game, odds)
        else:
            self.answered(game, option, words)

    def met(self, game: Game, answer: str, *, won: bool, rolls: Sequence[Roll] = ()) -> None:
        """End it without the DM."""
        harm = Harm() if won or self.overtaken(game) else self.run_its_course(game)
        if won and (prize := self.prize(answer)):
            Belonging(name=prize).apply(game, self.domain, self.title(game))
        fact = ThreatMet(
            self.domain,
            self,
            answer,
            won,
            harm.further,
            place=self.place,
            changes=harm.changes,
            rolls=rolls,
        )
        announce(game, fact, self.heading_for(game, Ending.BEATEN if won else Ending.FAILED))
        if won:
            self.beaten(game)

    def answered(self, game: Game, option: str, words: str) -> None:
        if words:
            game.log(self.domain, f"{self.title(game)}. Orders: {words}")
        Response(
            domain=self.domain,
            topic=game.new_id(),
            incident=self,
            answer=option,
            orders=words or next(o.label for o in self.options(game) if o.id == option),
            prize=self.prize(option),
        ).send(game)

    def closed_if_overtaken(self, game: Game) -> bool:
        if cause := self.overtaken(game):
            fact = ThreatClosed(self.domain, self, cause, place=self.place)
            announce(game, fact, self.heading_for(game, Ending.OVERTAKEN))
        return bool(cause)


def close_lost_threats(game: Game, change: LandChanged) -> None:
    """One that the DM has yet to publish is left alone, since its court must not hear of it."""
    asked = (matter.question for matter in game.where(Matter, "stage", Stage.DECISION))
    threats = (each for each in asked if isinstance(each, Threat) and each.domain in change.losers)
    if lost := [threat for threat in threats if threat.closed_if_overtaken(game)]:
        withdraw(game, lambda question: question in lost, "The land is lost")


class ThreatAtBay(Quarry, tag="threat-at-bay"):
    threat: Packed[Threat]
    answer: str

    def belongs_to(self, system: System) -> bool:
        return self.threat.belongs_to(system)

    def enemy(self, world: World) -> Side:
        return side_of_foes(world, [self.threat.foe] if self.threat.foe else [])

    def on_call(self, world: World) -> list[Force]:
        return self.threat.defenders(world)

    def stands(self, world: World) -> bool:
        return not self.threat.overtaken(world)

    def thinned(self, game: Game, losses: Sequence[int]) -> Self:
        return self.with_(threat=self.threat.thinned(sum(losses)))

    def decided(self, game: Game, fight: Fight, *, attacker_won: bool) -> None:
        self.threat.met(game, self.answer, won=attacker_won)

    def called_off(self, game: Game, fight: Fight) -> None:
        if not self.threat.closed_if_overtaken(game):
            ask_ruler(game, self.threat)


class Response(Ruling, tag="response"):
    """An answer to a threat, on which the DM rules."""

    incident: Packed[Threat]
    answer: str

    def belongs_to(self, system: System) -> bool:
        return self.incident.belongs_to(system)

    def subject(self, world: World) -> str:
        return self.incident.aim

    def engaged(self, world: World) -> list[Force]:
        threat = self.incident
        return (
            odds_against(world, threat.quarry()).forces if threat.foe else threat.defenders(world)
        )

    def gap(self, world: World) -> str:
        threat = self.incident
        talks = threat.talking is not None and self.answer == threat.talking.id
        return JUDGED_ALONE if threat.foe and not talks else ""

    def needs_a_person(self, world: World) -> bool:
        return any(o.needs_words for o in self.incident.options(world) if o.id == self.answer)

    def judge(self, game: Game) -> None:
        self.incident.check_attempt(game)
        if attempt_succeeds(game, self.domain):
            self.approve(game)
        else:
            self.veto(game)

    def granted(self, game: Game) -> None:
        threat = self.incident
        changes = self.settle(game, threat.title(game), won=True)
        fact = ThreatRuled(self.domain, self, True, place=threat.place, changes=changes)
        announce(game, fact, threat.heading_for(game, Ending.BEATEN))
        threat.beaten(game)

    def refused(self, game: Game) -> None:
        threat = self.incident
        changes = self.settle(game, threat.title(game), won=False)
        harm = Harm() if threat.overtaken(game) else threat.run_its_course(game)
        changes += harm.changes
        fact = ThreatRuled(
            self.domain, self, False, harm.further, place=threat.place, changes=changes
        )
        announce(game, fact, threat.heading_for(game, Ending.FAILED))

    def called_off(self, game: Game) -> None:
        super().called_off(game)
        ask_ruler(game, self.incident)

    def lapsed(self, game: Game) -> None:
        """The DM's silence neither ends the threat nor counts against the ruler."""
        threat = self.incident
        if not threat.closed_if_overtaken(game):
            fact = ThreatReturned(self.domain, threat, place=threat.place)
            announce(game, fact, threat.heading_for(game, Ending.UNRULED))
            ask_ruler(game, threat)


class ThreatIgnored(DomainFact):
    threat: Threat
    further: Sequence[Fact]


class ThreatMet(DomainFact):
    threat: Threat
    answer: str
    won: bool
    further: Sequence[Fact]


class ThreatRuled(Ruled):
    ruling: Response
    further: Sequence[Fact] = ()


class ThreatClosed(DomainFact):
    threat: Threat
    cause: str


class ThreatReturned(DomainFact):
    threat: Threat
