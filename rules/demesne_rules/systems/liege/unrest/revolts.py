"""The roll for revolt, and a rising that waits for the DM's approval."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from demesne_rules.engine.audience import DM, EVERYONE, DomainId, court
from demesne_rules.engine.dice import Roll
from demesne_rules.engine.facts import DomainFact, Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import COUNT_LIMIT, counted, folded, read_number
from demesne_rules.engine.world import World
from demesne_rules.realm.land.hexes import Region, RegionId, hexes_in, holder_of, people_in
from demesne_rules.realm.signals import RevoltBroke
from demesne_rules.systems.liege.regions import is_hidden, landholders
from demesne_rules.systems.liege.seasons.regional_events import RegionalEvent, Result, rolls_of
from demesne_rules.systems.liege.settings import LiegeSettings
from demesne_rules.systems.liege.unrest.unrest import countryside

REVOLT_STEP, REBELS_STEP = "liege.revolt", "liege.rebels"
CALM = "0"

_DIE = 10


class RevoltCheck(NamedTuple):
    unrest: int
    rolls: tuple[Roll, ...] = ()
    rebels: int = 0
    withheld: bool = False
    """The DM has yet to rule, so the holder is not shown the dice."""

    def result(self, region: Region) -> Result:
        return Result(region.id, str(self.rebels), self.rolls)


class RevoltBegan(Fact):
    region: str
    against: DomainId
    words: str
    """The DM's, if any."""


class RevoltsReported(DomainFact):
    regions: Sequence[Region]
    story: str


class UnclaimedLandRose(Fact):
    regions: Sequence[Region]


class NobodyRose(Fact):
    region: str


class RevoltEnded(Fact):
    """All that the world hears, however it came about."""

    region: str


class RebelsWentHome(Fact):
    region: str


def revolt_chance(unrest: int) -> Fraction:
    return Fraction(max(0, min(unrest, _DIE)), _DIE)


def roll_revolt(game: Game, region: Region) -> RevoltCheck:
    """How many would rise. Nobody rises yet."""
    unrest = countryside(game, region).unrest
    if not (unrest and people_in(hexes_in(game, region))):
        return RevoltCheck(unrest)
    roll = game.roll(f"d{_DIE}", REVOLT_STEP, region.id)
    if roll.total > unrest:
        return RevoltCheck(unrest, (roll,))
    rising = roll_rebels(game, region)
    return RevoltCheck(unrest, (roll, *rising.rolls), int(rising.value))


def roll_rebels(game: Game, region: Region) -> Result:
    people, share = people_in(hexes_in(game, region)), game.roll("d20", REBELS_STEP, region.id)
    rebels = min(people, max(people * share.total // 100, game.one(LiegeSettings).fewest_rebels))
    return Result(region.id, str(rebels), (share,))


def end_revolt(game: Game, region: Region) -> None:
    """The rebels go home unbeaten, so the unrest stays as it is."""
    game.put(region.with_(rebels=0))
    for domain in landholders(game, region):
        game.tell(court(domain), RebelsWentHome(region.name, place=region.seat))
        game.log(domain, f"The revolt in {region.name} is over.")
    if holder_of(game, region) and not is_hidden(game, region):
        game.tell(EVERYONE, RevoltEnded(region.name, place=region.seat))


def announce_revolts(game: Game, risen: list[Region], words: str = "") -> None:
    for region in risen:
        if (holder := holder_of(game, region)) and not is_hidden(game, region):
            game.tell(EVERYONE, RevoltBegan(region.name, holder, words, place=region.seat))
    if unclaimed := [region for region in risen if not holder_of(game, region)]:
        game.tell(DM, UnclaimedLandRose(unclaimed))


class Rising(RegionalEvent, tag="liege.rising"):
    """A region's value is its number of rebels."""

    policy = "revolts"
    nothing = CALM

    certain: bool = False
    """The DM has called for the revolt itself, so that only its size is rolled."""
    renews: tuple[RegionId, ...] = ()
    """Regions whose revolt of last year goes on only if this one is approved."""

    def title(self, world: World) -> str:
        regions = self.affected(world) or self.standing(world)
        place = regions[0][0].name if len(regions) == 1 else counted(len(regions), "region")
        return f"Revolt in {place}"

    def roll_for(self, game: Game, region: Region) -> Result:
        if self._has_risen(region):
            return Result(region.id, CALM)
        if self.certain:
            return roll_rebels(game, region)
        return roll_revolt(game, region).result(region)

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
        courts: dict[DomainId, list[tuple[Region, Result]]] = defaultdict(list)
        risen = []
        for region, result in self.affected(game):
            rebels = min(int(result.value), people_in(hexes_in(game, region)))
            if self._has_risen(region) or not rebels:
                game.tell(DM, NobodyRose(region.name, place=region.seat))
                continue
            risen.append(game.put(region.with_(rebels=rebels)))
            if holder := holder_of(game, region):
                courts[holder].append((risen[-1], result))
        self._end_old_revolts(game, risen)
        announce_revolts(game, risen, self.words)
        for domain, own in courts.items():
            regions = [region for region, _ in own]
            fact = RevoltsReported(domain, regions, self.told(game), rolls=rolls_of(own))
            game.tell(court(domain), fact)
            game.signal(RevoltBroke(domain, of_the_fall=self.due))
