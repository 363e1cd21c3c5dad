"""Reports from the wild, and what follows from each answer."""

from collections.abc import Sequence

from pydantic import Field

from demesne_rules.engine.audience import court
from demesne_rules.engine.calendar import date_name
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Custom, Option, Stance, ask_ruler
from demesne_rules.engine.model import CourtEntity
from demesne_rules.engine.money import gp
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.phrases import deal
from demesne_rules.engine.words.reports import Line, Report, Tone
from demesne_rules.engine.words.text import capital, counted
from demesne_rules.engine.world import World
from demesne_rules.realm.desk.approvals import propose
from demesne_rules.realm.desk.standing import shortfall
from demesne_rules.realm.land.hexes import Hex
from demesne_rules.realm.military.forces import forces_of
from demesne_rules.realm.money.treasury import spend
from demesne_rules.realm.signals import DeedDone
from demesne_rules.realm.views.rulebook import spoken
from demesne_rules.systems.encounters.draw import Draw, Wish
from demesne_rules.systems.encounters.encounter import Encounter
from demesne_rules.systems.encounters.news import announce
from demesne_rules.systems.encounters.places import holds
from demesne_rules.systems.encounters.rulings import Venture
from demesne_rules.systems.encounters.settings import EncounterSettings
from demesne_rules.systems.encounters.tables import EncounterTables
from demesne_rules.systems.encounters.wilderness.bestiary import challenge
from demesne_rules.systems.encounters.wilderness.threats import Threat, roll_threat, threat_of

TROOPS = Option("troops", "Send troops")
CAPTURE = Option("capture", "Capture")
STUDY = Option("study", "Study")
PARLEY = Option("parley", "Parley")
PAY = Option("pay", "Pay {them} off")
LURE = Option("pay", "Lure {them} off")
WATCH = Option("watch", "Keep watch")
IGNORE = Option("ignore", "Ignore")
OTHER = Option("other", "Other orders…", needs_words=True)


class WildReport(Encounter, tag="encounters.report"):
    custom = Custom(
        "raiders and other reports",
        "ignore",
        (
            Stance("pay off", PAY.id),
            Stance("keep watch", WATCH.id),
            Stance("send troops", TROOPS.id, needs_ruling=True),
            Stance("parley", PARLEY.id, needs_ruling=True),
            Stance("ignore", IGNORE.id),
        ),
    )
    tone = "bad"

    threat: Threat = Field(title="Threat")
    wording: str
    watched: bool = False

    def title(self, world: World) -> str:
        return self.threat.title(world)

    def story(self, world: World) -> str:
        return self.threat.worded(self.wording)

    def phrases(self, world: World) -> dict[str, str]:
        people = counted(self.threat.deaths, "person", "people")
        return self.threat.band.phrases | {"people": people}

    def publish(self, game: Game) -> None:
        # One of two reports is published when the ruler chooses it, perhaps after the hex is lost.
        struck = self.threat if self.overtaken(game) else self.threat.strike(game)
        Encounter.publish(self.with_(threat=struck), game)

    def gist(self, world: World) -> str:
        return f"{capital(str(self.threat.band))} in hex {self.threat.hex}."

    def details(self, world: World) -> list[Line]:
        """The desk's summary quotes those with a value, in this order and as far as they fit."""
        threat = self.threat
        # The stock story tells the ruler as much.
        unsaid = bool(self.words) or not self.published
        lines = [Line("Seen", str(threat.band), f"in hex {threat.hex}")] * unsaid
        lines += threat.first_blow(world, published=self.published)
        lines.append(threat.stakes(world, ignored=True))
        if threat.tribute:
            label = "To pay {them} off" if threat.band.creature.talks else "To lure {them} off"
            lines.append(Line(threat.worded(label), gp(threat.tribute)))
        if not self.watched:
            weeks = counted(world.one(EncounterSettings).watch_weeks, "week")
            odds = threat.row(world).leaves_in_6
            hope = threat.worded(f"{odds} chances in 6 that {{they}} [moves|move] on")
            lines.append(Line(f"A watch puts this off for {weeks}", working=hope * bool(odds)))
        return lines

    def in_short(self, world: World) -> str:
        return f"{spoken(self.threat.row(world))}, {self.threat.band}"

    def ratings(self) -> list[Line]:
        return [self.threat.band.rating()]

    def another(self, draw: Draw) -> "WildReport":
        return roll_report(draw)

    def overtaken(self, world: World) -> str:
        held = holds(world, self.domain, self.threat.hex)
        return "" if held else f"{self.realm(world)} no longer holds hex {self.threat.hex}."

    def options(self, world: World) -> Sequence[Option]:
        threat, talks = self.threat, self.threat.band.creature.talks
        offered = [
            *((CAPTURE, STUDY) if threat.row(world).helpless else (TROOPS,)),
            *[PARLEY] * talks,
            *[PAY if talks else LURE] * bool(threat.tribute),
            *[WATCH] * (not self.watched),
            IGNORE,
            OTHER,
        ]
        return [option._replace(label=threat.worded(option.label)) for option in offered]

    def default(self, world: World) -> Option:
        return IGNORE

    def hindrance(self, world: World, option: str) -> str:
        if option == TROOPS.id and not forces_of(world, self.domain):
            return "there are no troops to send"
        return shortfall(world, self.domain, self.threat.tribute * (option == PAY.id))

    def resolve(self, game: Game, option: str, words: str) -> None:
        if self.closed_if_overtaken(game):
            return
        if option == IGNORE.id:
            felt = game.signal(DeedDone(self.domain, "report_ignored"))
            lines = self.run_its_course(game) + [c.line("a report ignored") for c in felt]
            text = self.threat.say(game, self.threat.row(game).ignored)
            self.conclude(game, "left alone", text, lines, "bad" if lines else "plain")
        elif option == PAY.id:
            self._pay(game)
        elif option == WATCH.id:
            self._watch(game)
        else:
            self._refer(game, option, words)

    def closed_if_overtaken(self, game: Game) -> bool:
        if why := self.overtaken(game):
            self.conclude(game, "closed", f"{why} The trouble there is no longer yours.")
        return bool(why)

    def run_its_course(self, game: Game) -> list[Line]:
        threat, odds = self.threat, self.threat.row(game).raid_in_6
        lines = threat.do_harm(game)
        # The raid is the DM's to approve, so the ruler is not told how this die fell.
        if odds and game.roll("d6", "encounters.worse", self.domain).total <= odds:
            natures = game.tables(EncounterTables).wilderness
            same = Wish(rows={natures.id: "raid"}, hex=threat.hex, creature=threat.band.creature)
            draw = Draw(game, self.domain, same)
            raid = threat_of(draw, natures["raid"], game.get(Hex, threat.hex), threat.band)
            wording = draw.wording(draw.tables.sequels.struck)
            propose(game, WildReport(domain=self.domain, threat=raid, wording=wording).drawn(draw))
        return lines

    def conclude(
        self, game: Game, end: str, text: str, lines: Sequence[Line] = (), tone: Tone = "plain"
    ) -> None:
        announce(game, self.domain, Report(f"{self.title(game)}: {end}", text, lines, tone=tone))

    def _pay(self, game: Game) -> None:
        threat, sequels = self.threat, game.tables(EncounterTables).sequels
        talks = threat.band.creature.talks
        what = threat.worded("Paying off {the}" if talks else "Luring off {the}")
        working = threat.rolled_tribute.explains(threat.tribute)
        paid = [change.line() for change in spend(game, self.domain, threat.tribute, what, working)]
        text = threat.say(game, sequels.paid if talks else sequels.lured)
        self.conclude(game, "paid off" if talks else "lured off", text, paid)

    def _watch(self, game: Game) -> None:
        until = game.week + game.one(EncounterSettings).watch_weeks - 1
        game.put(Watch(id=game.new_id(), domain=self.domain, report=self, last_week=until))
        text = self.threat.say(game, game.tables(EncounterTables).sequels.watched)
        self.conclude(game, "under watch", text, [Line("Word is due", date_name(until))])

    def _refer(self, game: Game, option: str, words: str) -> None:
        if option == TROOPS.id and not forces_of(game, self.domain):
            raise Refusal("You have no troops to send. Raise some, or give another answer.")
        band = self.threat.band
        prizes = {
            CAPTURE.id: f"{capital(str(band))}, held captive",
            STUDY.id: f"Notes on the ways of {band.creature.plural}",
        }
        if words:
            game.log(self.domain, f"{self.title(game)}. Orders: {words}")
        Response(
            domain=self.domain,
            topic=game.new_id(),
            report=self,
            answer=option,
            orders=words or next(o.label for o in self.options(game) if o.id == option),
            prize=prizes.get(option, ""),
        ).send(game)


def roll_report(draw: Draw) -> WildReport:
    threat = roll_threat(draw)
    row = threat.row(draw.game)
    news = row.news + (row.of_talkers if threat.band.creature.talks else row.of_beasts)
    return WildReport(domain=draw.domain, threat=threat, wording=draw.wording(news)).drawn(draw)


class Response(Venture, tag="encounters.response"):
    """An answer to a report on which the DM rules."""

    report: WildReport
    answer: str

    def subject(self, world: World) -> str:
        return f"to deal with {self.report.threat.band} in hex {self.report.threat.hex}"

    def present(self, world: World) -> Report:
        threat = self.report.threat
        lost = self.report.overtaken(world)
        foe = f"{challenge(threat.band.creature)}, in hex {threat.hex}"
        return self.for_the_desk(
            world,
            f"Ruling: {threat.title(world)}",
            [Line("Against", str(threat.band), foe)],
            Line(lost) if lost else threat.stakes(world, ignored=False),
            Line("Approve if it works, and refuse if it fails. Edit first to set losses or loot."),
        )

    def worded(self, wording: str) -> str:
        return self.report.threat.worded(wording)

    def granted(self, game: Game) -> None:
        lines = self.settle(game, self.report.title(game), won=True)
        text = self.account(game, self.answer, won=True)
        self.report.conclude(game, "dealt with", text, lines, "good")

    def refused(self, game: Game) -> None:
        report = self.report
        lines = self.settle(game, report.title(game), won=False)
        if not report.overtaken(game):
            lines += report.run_its_course(game)
        text = self.account(game, self.answer, won=False)
        report.conclude(game, "your orders fail", text, lines, "bad")

    def called_off(self, game: Game) -> None:
        super().called_off(game)
        ask_ruler(game, self.report)

    def lapsed(self, game: Game) -> None:
        """The DM's silence neither ends the threat nor counts against the ruler."""
        if not self.report.closed_if_overtaken(game):
            text = "The DM gave no ruling in two turns, so the report is back with you."
            self.report.conclude(game, "no ruling", text)
            ask_ruler(game, self.report)


class Watch(CourtEntity, tag="encounters.watch"):
    id: str
    report: WildReport
    last_week: int

    @property
    def key(self) -> str:
        return self.id


def end_watches(game: Game) -> None:
    sequels = game.tables(EncounterTables).sequels
    for watch in game.all(Watch):
        if watch.last_week > game.week:
            continue
        game.remove(watch)
        report, odds = watch.report, watch.report.threat.row(game).leaves_in_6
        if report.closed_if_overtaken(game):
            continue
        if odds and game.roll("d6", "encounters.leaves", watch.domain).total <= odds:
            report.conclude(game, "moved on", report.threat.say(game, sequels.left), tone="good")
        else:
            wording = deal(game, court(watch.domain), sequels.stayed)
            ask_ruler(game, report.with_(watched=True, words="", wording=wording, rolls=()))
