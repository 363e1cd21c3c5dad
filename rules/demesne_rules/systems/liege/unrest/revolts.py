"""The roll for revolt, and a rising that waits for the DM's approval."""

from fractions import Fraction

from demesne_rules.engine.audience import DM, EVERYONE, DomainId, court
from demesne_rules.engine.game import Game
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import COUNT_LIMIT, counted, folded, read_number
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.land.hexes import Region, RegionId, hexes_in, holder_of, people_in
from demesne_rules.realm.signals import RevoltBroke
from demesne_rules.systems.liege.news import abridged, digests, say
from demesne_rules.systems.liege.regions import is_hidden, landholders
from demesne_rules.systems.liege.seasons.regional_events import Result, Tidings
from demesne_rules.systems.liege.settings import LiegeSettings
from demesne_rules.systems.liege.unrest.unrest import countryside

REVOLT_STEP, REBELS_STEP = "liege.revolt", "liege.rebels"
CALM = "0"

_DIE = 10


def yield_in_revolt(world: World) -> str:
    """What a region in revolt gives, under the rules in play."""
    builds = world.plays("encounters") or world.plays("holdings")
    nothing = "no projects or recruits" if builds else "no recruits"
    return f"half its income and {nothing}" if world.plays("dominion") else nothing


def _cost(world: World) -> Line:
    end = "until you /suppress it, or a fall's roll raises no new revolt"
    return Line(f"It gives {yield_in_revolt(world)} {end}.")


def revolt_chance(unrest: int) -> Fraction:
    return Fraction(max(0, min(unrest, _DIE)), _DIE)


def roll_revolt(game: Game, region: Region) -> tuple[Result, list[Line]]:
    """How many would rise, and how the holder would read of it. Nobody rises yet."""
    calm = Result(region.id, CALM)
    unrest, people = countryside(game, region).unrest, people_in(hexes_in(game, region))
    if not (unrest and people):
        return calm, [Line("Revolt", "none", "there is no unrest" if people else "nobody is left")]
    roll = game.roll(f"d{_DIE}", REVOLT_STEP, region.id)
    working = f"rolled {roll.total} against unrest {unrest}"
    if roll.total > unrest:
        return calm._replace(rolls=(roll,)), [Line("Revolt", "none", working)]
    rising = roll_rebels(game, region)
    working += f"; {rising.rolls[0].total}% of the people rise"
    lines = [Line("Revolt", counted(int(rising.value), "rebel"), working), _cost(game)]
    return rising._replace(rolls=(roll, *rising.rolls)), lines


def roll_rebels(game: Game, region: Region) -> Result:
    people, share = people_in(hexes_in(game, region)), game.roll("d20", REBELS_STEP, region.id)
    rebels = min(people, max(people * share.total // 100, game.one(LiegeSettings).fewest_rebels))
    return Result(region.id, str(rebels), (share,))


def end_revolt(game: Game, region: Region) -> None:
    """The rebels go home unbeaten, so the unrest stays as it is."""
    game.put(region.with_(rebels=0))
    title = f"The revolt in {region.name} is over"
    for domain in landholders(game, region):
        text = "The rebels have gone home for the planting. Nothing is done about their grievances."
        game.tell(court(domain), Report(title, text, tone="good"))
        game.log(domain, f"{title}.")
    if holder_of(game, region) and not is_hidden(game, region):
        game.tell(EVERYONE, Report(title, "The beacons have gone out."))


def announce_revolts(game: Game, risen: list[Region], words: str = "") -> None:
    """`words` are the DM's, in place of the stock story."""
    lawless = []
    for region in risen:
        if holder := holder_of(game, region):
            _announce(game, region, holder, words)
        else:
            lawless.append(Line(region.name, counted(region.rebels, "rebel")))
    if lawless:
        text = "No domain holds these regions. You can end a rising with /dm countryside."
        game.tell(DM, Report("Risings in unclaimed land", text, abridged(lawless)))


def _announce(game: Game, region: Region, holder: DomainId, words: str) -> None:
    if not is_hidden(game, region):
        name = name_of(game, holder)
        against = "their ruler" if name == region.name else name
        news = words or say(game, "revolt", region=region.name, domain=against)
        game.tell(EVERYONE, Report(f"Revolt in {region.name}", news, tone="bad"))


class Rising(Tidings, tag="liege.rising"):
    """A region's value is its number of rebels."""

    policy = "revolts"
    nothing = CALM

    certain: bool = False
    """The DM has called for the revolt itself, so that only its size is rolled."""
    renews: tuple[RegionId, ...] = ()
    """Regions whose revolt of last year goes on only if this one is approved."""

    def title(self, world: World) -> str:
        regions = self.roll_event(world) or self.standing(world)
        place = regions[0][0].name if len(regions) == 1 else counted(len(regions), "region")
        return f"Revolt in {place}"

    def roll_for(self, game: Game, region: Region) -> Result:
        if self._has_risen(region):
            return Result(region.id, CALM)
        if self.certain:
            return roll_rebels(game, region)
        return roll_revolt(game, region)[0]

    def read(self, world: World, typed: str) -> str:
        text = folded(typed).removesuffix("s").removesuffix("rebel").replace("none", CALM)
        try:
            rebels = read_number(text)
        except ValueError:
            raise Refusal("Give the number of rebels, such as 120, or none.") from None
        return str(min(int(rebels), COUNT_LIMIT))

    def shown(self, world: World, value: str) -> str:
        return counted(int(value), "rebel")

    def wording(self, game: Game) -> str:
        return "The beacons are lit, and the people have taken up arms."

    def _has_risen(self, region: Region) -> bool:
        return bool(region.rebels) and region.id not in self.renews

    def _end_old_revolts(self, game: Game, renewed: list[Region]) -> None:
        over = set(self.renews) - {region.id for region in renewed}
        for region, _ in self.standing(game):
            if region.rebels and region.id in over:
                end_revolt(game, region)

    def veto(self, game: Game) -> None:
        self._end_old_revolts(game, [])

    def approve(self, game: Game) -> None:
        courts, risen = digests(), []
        for region, result in self.roll_event(game):
            rebels = min(int(result.value), people_in(hexes_in(game, region)))
            if self._has_risen(region) or not rebels:
                text = "It has risen already, or nobody is left there to rise."
                game.tell(DM, Report(f"No new revolt in {region.name}", text))
                continue
            risen.append(game.put(region.with_(rebels=rebels)))
            if holder := holder_of(game, region):
                courts[holder].lines.append(Line(region.name, counted(rebels, "rebel")))
                courts[holder].rolls += result.rolls
        self._end_old_revolts(game, risen)
        announce_revolts(game, risen, self.words)
        for domain, digest in courts.items():
            title, lines = f"A rising against {name_of(game, domain)}", [*digest.lines, _cost(game)]
            game.tell(court(domain), Report(title, self.told(game), lines, (), digest.rolls, "bad"))
            game.signal(RevoltBroke(domain, of_the_fall=self.due))
