"""Reports from the wild, and what follows from each answer."""

from collections.abc import Sequence
from typing import Self, cast

from pydantic import Field

from demesne_rules.engine.audience import court
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Custom, Option, Stance, ask_ruler
from demesne_rules.engine.words.phrases import deal
from demesne_rules.engine.words.text import capital, counted
from demesne_rules.engine.world import World
from demesne_rules.realm.desk.approvals import propose
from demesne_rules.realm.desk.standing import shortfall
from demesne_rules.realm.incidents.at_large import AtLarge, State, at_large
from demesne_rules.realm.incidents.foes import Foe
from demesne_rules.realm.incidents.incidents import announce
from demesne_rules.realm.incidents.threats import Harm, Threat
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.land.hexes import Hex
from demesne_rules.realm.land.places import holds
from demesne_rules.realm.money.treasury import spend
from demesne_rules.realm.signals import DeedDone
from demesne_rules.systems.encounters.draw import Draw, Wish
from demesne_rules.systems.encounters.encounter import Encounter
from demesne_rules.systems.encounters.settings import EncounterSettings
from demesne_rules.systems.encounters.tables import EncounterTables
from demesne_rules.systems.encounters.wilderness.bestiary import Band
from demesne_rules.systems.encounters.wilderness.incursions import (
    Incursion,
    incursion_of,
    roll_incursion,
)

TROOPS = Option("troops", "Send troops")
CAPTURE = Option("capture", "Capture")
STUDY = Option("study", "Study")
PARLEY = Option("parley", "Parley")
PAY = Option("pay", "Pay {them} off")
LURE = Option("pay", "Lure {them} off")
WATCH = Option("watch", "Keep watch")
IGNORE = Option("ignore", "Ignore")
OTHER = Option("other", "Other orders…", needs_words=True)


class WildReport(Encounter, Threat, tag="encounters.report"):
    custom = Custom(
        "raiders and other reports",
        "ignore",
        (
            Stance("pay off", PAY.id, "Pay them to go away"),
            Stance("keep watch", WATCH.id, "Put it off, to see if they move on"),
            Stance("send troops", TROOPS.id, "Send troops to fight them"),
            Stance("parley", PARLEY.id, "Talk to them, and the DM rules", needs_ruling=True),
            Stance("ignore", IGNORE.id, "Do nothing, and bear any harm"),
        ),
    )
    giving_way = IGNORE
    fighting = TROOPS, CAPTURE
    talking = PARLEY

    threat: Incursion = Field(title="Threat")
    wording: str
    watched: bool = False

    @property
    def place(self) -> HexId:
        return self.threat.hex

    @property
    def foe(self) -> Foe:
        return self.threat.band.foe

    @property
    def aim(self) -> str:
        return f"to deal with {self.foe} in hex {self.place}"

    def title(self, world: World) -> str:
        return self.threat.title(world)

    def story(self, world: World) -> str:
        return self.threat.worded(self.wording)

    def phrases(self, world: World) -> dict[str, str]:
        people = counted(self.threat.deaths, "person")
        return self.threat.band.phrases | {"people": people}

    def is_routine(self, world: World) -> bool:
        """A raid that follows a sighting is an event of its own."""
        nature = self.threat.row(world)
        return not (nature.harm or nature.lair or nature.talkers_only)

    def publish(self, game: Game) -> None:
        # One of two reports is published when the ruler chooses it, perhaps after the hex is lost.
        struck = self.threat if self.overtaken(game) else self.threat.strike(game)
        Encounter.publish(self.with_(threat=struck), game)

    def gist(self, world: World) -> str:
        return f"{capital(str(self.foe))} in hex {self.place}"

    def in_short(self, world: World) -> str:
        return f"{capital(self.threat.nature.replace('-', ' '))}, {self.foe}"

    def bands(self) -> list[Band]:
        return [self.threat.band]

    def another(self, draw: Draw) -> "WildReport":
        return roll_report(draw)

    def overtaken(self, world: World) -> str:
        held = holds(world, self.domain, self.threat.hex)
        return "" if held else f"{self.realm(world)} no longer holds hex {self.threat.hex}."

    def options(self, world: World) -> Sequence[Option]:
        threat, talks = self.threat, self.threat.band.creature.talks
        offered = [CAPTURE, STUDY] if threat.row(world).helpless else [TROOPS]
        if talks:
            offered.append(PARLEY)
        if threat.tribute:
            buying = PAY if talks else LURE
            offered.append(buying._replace(label=threat.worded(buying.label)))
        if not self.watched:
            offered.append(WATCH)
        offered += IGNORE, OTHER
        return self.open_of(world, offered)

    def default(self, world: World) -> Option:
        return IGNORE

    def hindrance(self, world: World, option: str) -> str:
        if option == PAY.id:
            return shortfall(world, self.domain, self.threat.tribute)
        return super().hindrance(world, option)

    def thinned(self, losses: int) -> Self:
        band = self.threat.band
        left = band.with_(count=max(1, band.count - losses))
        return self.with_(threat=self.threat.with_(band=left))

    def answered(self, game: Game, option: str, words: str) -> None:
        if option == PAY.id:
            self._pay(game)
        elif option == WATCH.id:
            self._watch(game)
        elif option == STUDY.id:
            self.met(game, option, won=True)
        else:
            super().answered(game, option, words)

    def prize(self, answer: str) -> str:
        prizes = {
            CAPTURE.id: f"{capital(str(self.foe))}, held captive",
            STUDY.id: f"Notes on the ways of {self.foe.plural}",
        }
        return prizes.get(answer, "")

    def ignored(self, game: Game) -> Harm:
        felt = game.signal(DeedDone(self.domain, "report_ignored"))
        changes, further = self.run_its_course(game)
        return Harm([*changes, *felt], further)

    def run_its_course(self, game: Game) -> Harm:
        threat, odds = self.threat, self.threat.row(game).raid_in_6
        harm = threat.do_harm(game)
        # The raid is the DM's to approve, so the ruler is not told how this die fell.
        if odds and game.roll("d6", "encounters.worse", self.domain).total <= odds:
            natures = game.tables(EncounterTables).wilderness
            same = Wish(rows={natures.id: "raid"}, hex=threat.hex, creature=threat.band.creature)
            draw = Draw(game, self.domain, same)
            raid = incursion_of(draw, natures["raid"], game.get(Hex, threat.hex), threat.band)
            wording = draw.wording(draw.tables.sequels.struck)
            propose(game, WildReport(domain=self.domain, threat=raid, wording=wording).drawn(draw))
        return harm

    def _pay(self, game: Game) -> None:
        threat, talks = self.threat, self.threat.band.creature.talks
        what = threat.worded("Paying off {the}" if talks else "Luring off {the}")
        working = threat.rolled_tribute.explains(threat.tribute)
        paid = spend(game, self.domain, threat.tribute, what, working)
        fact = PaidOff(self.domain, threat, place=self.place, changes=paid)
        announce(game, fact, f"{self.title(game)}: {threat.bought_off}")

    def _watch(self, game: Game) -> None:
        until = game.week + game.one(EncounterSettings).watch_weeks - 1
        game.put(
            AtLarge(
                id=game.new_id(),
                domain=self.domain,
                state=State.WATCHED,
                hex=self.place,
                foe=self.foe,
                week=until,
                threat=self,
            )
        )
        fact = WatchSet(self.domain, self.threat, until, place=self.place)
        announce(game, fact, f"{self.title(game)}: under watch")


class PaidOff(DomainFact):
    threat: Incursion


class WatchSet(DomainFact):
    threat: Incursion
    last_week: int


class MovedOn(DomainFact):
    threat: Incursion


def roll_report(draw: Draw) -> WildReport:
    threat = roll_incursion(draw)
    row = threat.row(draw.game)
    news = row.news + (row.of_talkers if threat.band.creature.talks else row.of_beasts)
    return WildReport(domain=draw.domain, threat=threat, wording=draw.wording(news)).drawn(draw)


def end_watches(game: Game) -> None:
    sequels = game.tables(EncounterTables).sequels
    for watch in at_large(game, State.WATCHED):
        if watch.week > game.week:
            continue
        game.remove(watch)
        report = cast(WildReport, watch.threat)
        odds = report.threat.row(game).leaves_in_6
        if report.closed_if_overtaken(game):
            continue
        if odds and game.roll("d6", "encounters.leaves", watch.domain).total <= odds:
            fact = MovedOn(watch.domain, report.threat, place=watch.hex)
            announce(game, fact, f"{report.title(game)}: moved on")
        else:
            wording = deal(game, court(watch.domain), sequels.stayed, secretly=True)
            ask_ruler(game, report.with_(watched=True, words="", wording=wording, rolls=()))
