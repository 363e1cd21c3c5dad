"""A threat's course once it is published: the DM rules on the answer, or it does its harm."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from enum import Enum
from typing import ClassVar, NamedTuple

from demesne_rules.engine.facts import DomainFact, Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.ledger import Change
from demesne_rules.engine.matters import Option, ask_ruler
from demesne_rules.engine.model import Packed
from demesne_rules.engine.system import System
from demesne_rules.engine.world import World
from demesne_rules.realm.incidents.foes import Foe
from demesne_rules.realm.incidents.incidents import Incident, announce
from demesne_rules.realm.incidents.rulings import Ruled, Ruling
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.military.forces import Force, forces_of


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
    """The answer that lets it run its course. Any other goes to the DM."""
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

    def beaten(self, game: Game) -> None:
        """Lift whatever it was holding back."""

    def defenders(self, world: World) -> list[Force]:
        return forces_of(world, self.domain)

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
        else:
            self.answered(game, option, words)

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


class Response(Ruling, tag="response"):
    """An answer to a threat, on which the DM rules."""

    incident: Packed[Threat]
    answer: str

    def belongs_to(self, system: System) -> bool:
        return self.incident.belongs_to(system)

    def subject(self, world: World) -> str:
        return self.incident.aim

    def engaged(self, world: World) -> list[Force]:
        return self.incident.defenders(world)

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


class ThreatRuled(Ruled):
    ruling: Response
    further: Sequence[Fact] = ()


class ThreatClosed(DomainFact):
    threat: Threat
    cause: str


class ThreatReturned(DomainFact):
    threat: Threat
