"""The DM's overrides, and the facts that only the DM records."""

from abc import abstractmethod
from enum import StrEnum

from pydantic import Field

from demesne_rules.engine.audience import EVERYONE, DomainId, court
from demesne_rules.engine.facts import DomainFact, Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.orders import DmOrder
from demesne_rules.engine.words.text import Keyword, Name, counted
from demesne_rules.engine.world import World
from demesne_rules.realm.books.dials import RULING
from demesne_rules.realm.diplomacy.treaties import Sides
from demesne_rules.realm.diplomacy.war_and_peace import end_treaty, end_war, start_war
from demesne_rules.realm.domains.domains import called, name_of
from demesne_rules.realm.signals import DomainEnded
from demesne_rules.systems.mandate.actions.deeds import demand
from demesne_rules.systems.mandate.actions.warfare import MOST_FORTIFICATIONS
from demesne_rules.systems.mandate.events.events import show_events
from demesne_rules.systems.mandate.nations.backgrounds import (
    Patronage,
    dots_from,
    set_patronage,
    with_might,
)
from demesne_rules.systems.mandate.nations.nations import (
    BREAKING_POINT,
    MOST_WILLPOWER,
    Nation,
    Pool,
    Profile,
    magnitude,
    nation_named,
    whereabouts,
)
from demesne_rules.systems.mandate.nations.relations import (
    MOST_SPIES,
    TREATY_TURNS,
    Route,
    Spies,
    Tie,
    Way,
    bind,
    lose_spies,
    treaties,
)
from demesne_rules.systems.mandate.nations.size_changes import destroy, grow, shrink, with_dots
from demesne_rules.systems.mandate.nations.traits import (
    ABILITIES,
    ATTRIBUTES,
    BACKGROUNDS,
    FORTIFICATIONS,
    LEGENDARY,
    LIMIT,
    MAGNITUDE,
    MIGHT,
    MOST_MAGNITUDE,
    VIRTUES,
    WEALTH,
    WILLPOWER,
    TraitList,
    background_name,
    check_rating,
    items,
    one_of,
    read_ratings,
)
from demesne_rules.systems.mandate.rounds.records import Played, Records, moving
from demesne_rules.systems.mandate.tables import MandateTables

_POINTS = {pool.figure: pool for pool in Pool}
_BOOSTS = {f"{attribute} boost": attribute for attribute in ATTRIBUTES}
SETTABLE = {
    MAGNITUDE: (0, MOST_MAGNITUDE),
    LIMIT: (0, BREAKING_POINT),
    WILLPOWER: (0, 2 * MOST_WILLPOWER),
    FORTIFICATIONS: (0, MOST_FORTIFICATIONS),
    **dict.fromkeys(BACKGROUNDS, (0, LEGENDARY)),
    **dict.fromkeys((*ATTRIBUTES, *VIRTUES), (1, 10)),
    **dict.fromkeys(ABILITIES, (0, 10)),
    **dict.fromkeys(_POINTS, (0, 99)),
    **dict.fromkeys(_BOOSTS, (0, 10)),
}


class RuledOn(Played):
    pass


class TraitsSet(DomainFact):
    pass


class PatronSet(DomainFact):
    patronage: Patronage | None


class WealthGiven(DomainFact):
    pass


class NationToBeDestroyed(DomainFact):
    pass


class Ruling(DmOrder):
    """On one nation, whose court is told what moved."""

    nation: str

    def decree(self, game: Game) -> str:
        domain = nation_named(game, self.nation)
        return self.rule(game, domain, name_of(game, domain))

    @abstractmethod
    def rule(self, game: Game, domain: DomainId, name: str) -> str: ...


class SetTraits(Ruling, tag="mandate-set"):
    traits: TraitList = ""
    flaw: str = ""
    background: bool | None = None
    refresh: bool = False

    def rule(self, game: Game, domain: DomainId, name: str) -> str:
        ratings = read_ratings(self.traits, SETTABLE)
        asked = ratings or self.flaw or self.refresh or self.background is not None
        demand(asked, "Say what should change.")
        for trait, rating in ratings.items():
            check_rating(trait, rating, *SETTABLE[trait])
        records, size = Records(game), ratings.pop(MAGNITUDE, magnitude(game, domain))
        while (now := magnitude(game, domain)) != size:
            (grow if size > now else shrink)(records, domain)
        with moving(game, RULING, domain) as changes:
            # Might goes first, since it moves the Virtues.
            for trait in sorted(ratings, key=lambda trait: trait != MIGHT):
                game.put(with_rating(game, game.get(Nation, domain), trait, ratings[trait]))
        if self.refresh:
            game.put(game.get(Nation, domain).with_(ready={}, stunted=0))
        if self.flaw:
            game.put(game.get(Nation, domain).with_(flaw=one_of(VIRTUES, self.flaw, "Virtue")))
        if self.background is not None:
            game.put(game.get(Profile, domain).with_(background=self.background))
        records.note_if_moved(TraitsSet(domain, changes=changes))
        records.publish(RuledOn)
        show_events(game, domain)
        return f"The sheet of {name} is changed."


def with_rating(world: World, nation: Nation, trait: str, rating: int) -> Nation:
    """A rated trait gets a new base, and an Attribute is mended too."""
    if trait in (LIMIT, WILLPOWER):
        return nation.with_(**{trait.lower(): rating})
    if trait in _POINTS:
        return nation.with_(unspent=nation.unspent | {_POINTS[trait]: rating})
    if trait == MIGHT:
        return with_might(world, nation, rating)
    if attribute := _BOOSTS.get(trait):
        turns = world.tables(MandateTables).entry(f"Improve {attribute}").duration
        check_rating(trait, rating, 0, nation.base(attribute))
        return nation.improved(attribute, rating, turns, most=rating)
    if trait == FORTIFICATIONS:
        turns = world.tables(MandateTables).entry("Establish Fortifications").duration
        return nation.improved(trait, rating, turns, most=rating)
    damage = {each: harm for each, harm in nation.damage.items() if each != trait}
    return with_dots(nation.with_(damage=damage), {trait: rating})


class SetPatron(Ruling, tag="mandate-patron"):
    """Without `dots`, they follow from the two Magnitudes."""

    patron: Name | None = None
    dots: int | None = Field(None, ge=0, le=LEGENDARY)
    direct: bool = False

    def rule(self, game: Game, domain: DomainId, name: str) -> str:
        patronage = game.find(Patronage, domain) or Patronage(domain=domain, dots=0)
        if self.patron is not None:
            other = called(game, self.patron)
            patron = other.id if other and game.find(Profile, other.id) else None
            demand(patron != domain, "A nation cannot be its own patron.")
            patronage = patronage.with_(patron=patron, offstage="" if patron else self.patron)
        dots = self.dots
        if dots is None and patronage.patron:
            dots = dots_from(game, patronage.patron, domain, direct=self.direct)
            demand(dots > 0, "That patron is too small to be worth a dot. Give dots, or direct.")
        demand(dots is not None, "Give the dots, or name a patron that has a sheet.")
        parties = [party for party in (domain, patronage.patron) if party]
        with moving(game, RULING, *parties) as changes:
            set_patronage(game, patronage.with_(dots=dots))
        held = game.find(Patronage, domain)
        for party in parties:
            game.tell(court(party), PatronSet(domain, held, changes=changes))
        return patronage_summary(game, domain, held)


def patronage_summary(world: World, client: DomainId, held: Patronage | None) -> str:
    name = name_of(world, client)
    if held is None:
        return f"{name} has no patron."
    return f"{name} has Patron {background_name(held.dots)} from {held.patron_name(world)}."


def enrich(game: Game, domain: DomainId, means: str, rating: int) -> int:
    """Returns its new Wealth."""
    table = game.tables(MandateTables).wealth[means]
    demand(rating >= min(table), f"{means} makes no Wealth below {min(table)}.")
    wealth, nation = (
        max(n for needed, n in table.items() if needed <= rating),
        game.get(Nation, domain),
    )
    demand(
        wealth > nation.base(WEALTH), f"That makes Wealth {wealth}, which the nation has already."
    )
    game.put(nation.with_(dots=nation.dots | {WEALTH: wealth}))
    return wealth


class BuyWealth(Ruling, tag="mandate-wealth"):
    means: str
    rating: int

    def rule(self, game: Game, domain: DomainId, name: str) -> str:
        means = one_of(game.tables(MandateTables).wealth, self.means, "means")
        with moving(game, f"A gift of {means}", domain) as changes:
            wealth = enrich(game, domain, means, self.rating)
        game.tell(court(domain), WealthGiven(domain, changes=changes))
        return f"{name} now has Wealth {wealth}."


class Place(Ruling, tag="mandate-place"):
    tongues: str = Field("", max_length=200)
    realm: Name | None = None
    coastal: bool | None = None
    supernatural: bool | None = None

    def rule(self, game: Game, domain: DomainId, name: str) -> str:
        facts = self.model_dump(include={"realm", "coastal", "supernatural"}, exclude_none=True)
        profile = game.get(Profile, domain)
        tongues = tuple(items(self.tongues)) or profile.tongues
        profile = game.put(profile.with_(tongues=tongues, **facts))
        return f"{name}: {'; '.join(whereabouts(profile))}."


class Footing(StrEnum):
    WAR = "war"
    PEACE = "peace"
    PACT = "pact"
    ALLIANCE = "alliance"
    NO_TREATY = "no treaty"


class FootingSet(Fact):
    sides: Sides
    footing: Footing


class Relate(Ruling, tag="mandate-relate"):
    other: str
    route: Keyword[Way] | None = None
    footing: Keyword[Footing] | None = None
    turns: int = Field(TREATY_TURNS, ge=1, le=99)
    spies: int | None = Field(None, ge=0, le=MOST_SPIES)

    def rule(self, game: Game, domain: DomainId, name: str) -> str:
        other, news = nation_named(game, self.other), []
        demand(other != domain, "Name two different nations.")
        if self.route:
            game.put(Route(ends=(domain, other), way=self.route))
            news.append(f"route: {self.route}")
        if self.footing:
            self._set_footing(game, domain, other, self.footing)
            news.append(self.footing.value)
        if self.spies is not None:
            lose_spies(game, domain, other, MOST_SPIES)
            if self.spies:
                game.put(Spies(domain=domain, host=other, count=self.spies, timer=self.turns))
            news.append(f"{counted(self.spies, 'Spy')} of {name}")
        demand(news, "Give a route, a footing or a number of spies.")
        return f"{name} and {name_of(game, other)}: {'; '.join(news)}."

    def _set_footing(self, game: Game, one: DomainId, other: DomainId, footing: Footing) -> None:
        if footing in (Footing.PEACE, Footing.ALLIANCE):
            end_war(game, one, other)
        if footing is Footing.PEACE:
            return
        if footing is Footing.WAR:
            start_war(game, one, other)
        else:
            for treaty in treaties(game, one, other):
                end_treaty(game, treaty)
            if footing is not Footing.NO_TREATY:
                bind(game, Tie(footing), one, other, self.turns)
        for audience in [EVERYONE] if footing is Footing.WAR else [court(one), court(other)]:
            game.tell(audience, FootingSet((one, other), footing))


class Destroy(Ruling, tag="mandate-destroy"):
    def rule(self, game: Game, domain: DomainId, name: str) -> str:
        game.confirm(NationToBeDestroyed(domain))
        records = Records(game)
        destroy(records, domain)
        records.publish(RuledOn)
        return f"{name} has fallen."


def fall_with_the_domain(game: Game, ended: DomainEnded) -> None:
    if game.find(Profile, ended.domain):
        records = Records(game)
        destroy(records, ended.domain)
        records.publish(RuledOn)
