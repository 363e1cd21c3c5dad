"""Titles: who qualifies, and who may grant them."""

from collections.abc import Sequence

from pydantic import Field

from demesne_rules.engine.audience import EVERYONE, Audience, DomainId, court
from demesne_rules.engine.facts import DomainFact, Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Request, ask_dm, waiting
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import Keyword, counted
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import (
    Domain,
    lieges_of,
    other_domain,
    overlord_of,
    vassals_of,
)
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.land.hexes import Hex, Region, families_of
from demesne_rules.realm.signals import LandChanged
from demesne_rules.systems.dominion import ways_out
from demesne_rules.systems.dominion.settings import DominionSettings
from demesne_rules.systems.dominion.tables import DominionTables, Title
from demesne_rules.systems.dominion.vassals.lordship import (
    Lordship,
    Way,
    record_gain,
)

_REQUIREMENTS = {
    Title.BARON: "a stronghold and the people to support it",
    Title.VISCOUNT: "a second barony, held through a vassal",
    Title.COUNT: "a viscount who has added a barony by conquest",
    Title.MARQUIS: "a count who has added another dominion by conquest",
    Title.DUKE: "a marquis who has added another dominion in any way",
    Title.ARCHDUKE: "a duke who is kin to a king or emperor",
    Title.PRINCE: "a child of a king or emperor",
    Title.CROWN_PRINCE: "the heir of a king or emperor",
    Title.KING: "a large dominion with {vassals}",
    Title.EMPEROR: "rule over several independent dominions",
}
_NEXT = {Title.VISCOUNT: Title.COUNT, Title.COUNT: Title.MARQUIS, Title.MARQUIS: Title.DUKE}


class WouldEnnoble(Fact):
    vassal: DomainId
    title: Title


class TitleBestowed(DomainFact):
    title: Title
    giver: DomainId | None
    note: str = ""
    """The DM's, for the court alone."""


def requirement(world: World, title: Title) -> str:
    vassals = counted(world.one(DominionSettings).kings_vassals, "vassal")
    return _REQUIREMENTS[title].format(vassals=vassals)


def earned_titles(world: World, domain: DomainId) -> dict[Title, int]:
    """Each higher title whose deeds are done, with the number of gains that it uses up."""
    lordship = world.get(Lordship, domain)
    title, earned = lordship.dominion_title, {}
    if title is Title.BARON and vassals_of(world, domain) and families_of(world, domain):
        title = Title.VISCOUNT
        earned[title] = lordship.gains_spent
    for spent, gain in enumerate(lordship.gains, start=1):
        counts = gain.way is Way.CONQUEST or title is Title.MARQUIS
        if spent > lordship.gains_spent and title in _NEXT and counts:
            title = _NEXT[title]
            earned[title] = spent
    kingly = len(vassals_of(world, domain)) >= world.one(DominionSettings).kings_vassals
    if kingly and lordship.title.rank < Title.KING.rank:
        earned[Title.KING] = len(lordship.gains)
    return earned


def qualifies(world: World, domain: DomainId, title: Title) -> bool:
    """Kinship is not on record, so for that the granting king's word is taken."""
    held = world.get(Lordship, domain).dominion_title
    match title:
        case Title.ARCHDUKE:
            return held is Title.DUKE
        case Title.PRINCE | Title.CROWN_PRINCE:
            return True
        case _:
            return title in earned_titles(world, domain)


def may_grant(world: World, domain: DomainId, title: Title) -> bool:
    own = world.get(Lordship, domain).dominion_title
    highest = world.tables(DominionTables).titles[own].appoints
    return highest is not None and title.rank <= highest.rank


def check_may_grant(world: World, domain: DomainId, title: Title) -> None:
    if not may_grant(world, domain, title):
        own, needed = world.get(Lordship, domain).dominion_title, grantor(world, title)
        raise Refusal(f"The {own.shown} cannot appoint {title.one}: that takes {needed}.")


def grantor(world: World, title: Title) -> str:
    ranks = world.tables(DominionTables).titles.items()
    able = (own for own, rank in ranks if rank.appoints and rank.appoints.rank >= title.rank)
    return next((f"{own.one} or higher" for own in able), "the DM's word")


def bestow(
    game: Game, domain: DomainId, title: Title, giver: DomainId | None, note: str = ""
) -> None:
    lordship = game.get(Lordship, domain)
    spent = earned_titles(game, domain).get(title, len(lordship.gains))
    if title.princely:
        lordship = lordship.with_(title=title, landed=lordship.dominion_title)
    elif lordship.title.princely and title.rank < lordship.title.rank:
        lordship = lordship.with_(landed=title, gains_spent=spent)
    else:
        lordship = lordship.with_(title=title, gains_spent=spent)
    game.put(lordship)
    game.tell(EVERYONE, TitleBestowed(domain, title, giver))
    game.tell(court(domain), TitleBestowed(domain, title, giver, note))


def note_conquest(game: Game, signal: LandChanged) -> None:
    if signal.conquest and signal.gainer is not None and game.find(Lordship, signal.gainer):
        record_conquests(game, signal.gainer, signal.hexes)


def record_conquests(game: Game, domain: DomainId, taken: Sequence[HexId]) -> None:
    """Each seat of a region adds a dominion."""
    for hex_ in taken:
        region = game.get(Region, game.get(Hex, hex_).region)
        if region.seat == hex_:
            record_gain(game, domain, Way.CONQUEST, region.id)


class Ennoble(RulerOrder, tag="ennoble"):
    vassal: str
    title: Keyword[Title]

    def rule(self, game: Game, domain: Domain) -> str:
        check_may_grant(game, domain.id, self.title)
        if self.title is Title.BARON:
            raise Refusal("A baron is made by giving land.", ways_out.GRANT_LAND)
        vassal = other_domain(game, domain, self.vassal)
        if domain.id not in lieges_of(game, vassal.id):
            raise Refusal(f"{vassal.name} is not sworn to you, or to any vassal of yours.")
        lordship = game.get(Lordship, vassal.id)
        held = lordship.title if self.title.princely else lordship.dominion_title
        if held.rank >= self.title.rank:
            raise Refusal(f"The ruler of {vassal.name} is already {held.shown}.")
        if not qualifies(game, vassal.id, self.title):
            needs = requirement(game, self.title)
            raise Refusal(f"{vassal.name} does not qualify as {self.title.shown}: {needs}.")
        game.confirm(WouldEnnoble(vassal.id, self.title))
        bestow(game, vassal.id, self.title, domain.id)
        return f"{domain.name} made the ruler of {vassal.name} {self.title.shown}."


class ClaimTitle(RulerOrder, tag="claim-title"):
    title: Keyword[Title]

    def rule(self, game: Game, domain: Domain) -> str:
        lordship = game.get(Lordship, domain.id)
        if domain.overlord is not None and not game.actor.is_dm:
            raise Refusal(
                "Only an independent ruler can take a title. A vassal must be granted one."
            )
        if lordship.title is self.title:
            raise Refusal(f"You are already {self.title.shown}.")
        if any(claim.domain == domain.id for claim in waiting(game, Claim)):
            raise Refusal("Your last claim is still on the DM's desk.")
        ask_dm(game, Claim(domain=domain.id, title=self.title, liege=domain.overlord))
        return f"The claim of {domain.name} to the title of {self.title.shown} awaits the DM."


class Claim(Request, tag="dominion.claim"):
    domain: DomainId
    title: Keyword[Title] = Field(title="Title")
    liege: DomainId | None

    @property
    def asker(self) -> Audience:
        return court(self.domain)

    def subject(self, world: World) -> str:
        return f"to be called {self.title.shown}"

    def judge(self, game: Game) -> None:
        is_humbler = self.title.rank < game.get(Lordship, self.domain).title.rank
        if not (is_humbler or self.title in earned_titles(game, self.domain)):
            raise Refusal(f"With no DM, a title must be earned, and {self.title.shown} is not.")
        self.approve(game)

    def approve(self, game: Game) -> None:
        liege = overlord_of(game, self.domain)
        if liege not in (None, self.liege):
            raise Refusal("The claimant has sworn fealty since, and must be granted any title.")
        bestow(game, self.domain, self.title, None, self.note)
