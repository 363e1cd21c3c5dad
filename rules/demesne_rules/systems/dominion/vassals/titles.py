"""Titles: who qualifies, and who may grant them."""

from collections.abc import Sequence

from pydantic import Field

from demesne_rules.engine.audience import EVERYONE, Audience, DomainId, court
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Request, ask_dm, waiting
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import Keyword, capital, counted, listed
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import (
    Domain,
    lieges_of,
    name_of,
    other_domain,
    overlord_of,
    vassals_of,
)
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.land.hexes import Hex, Region, families_of
from demesne_rules.realm.signals import LandChanged
from demesne_rules.systems.dominion.settings import DominionSettings
from demesne_rules.systems.dominion.tables import DominionTables, Title
from demesne_rules.systems.dominion.vassals.lordship import (
    Lordship,
    Way,
    address,
    publish_address,
    record_gain,
    ruler_of,
    styled,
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
        own, needed = world.get(Lordship, domain).dominion_title, _grantor(world, title)
        raise Refusal(f"The {own.shown} cannot appoint {title.one}: that takes {needed}.")


def _grantor(world: World, title: Title) -> str:
    ranks = world.tables(DominionTables).titles.items()
    able = (own for own, rank in ranks if rank.appoints and rank.appoints.rank >= title.rank)
    return next((f"{own.one} or higher" for own in able), "the DM's word")


def bestow(game: Game, domain: DomainId, title: Title, text: str) -> None:
    lordship = game.get(Lordship, domain)
    spent = earned_titles(game, domain).get(title, len(lordship.gains))
    if title.princely:
        lordship = lordship.with_(title=title, landed=lordship.dominion_title)
    elif lordship.title.princely and title.rank < lordship.title.rank:
        lordship = lordship.with_(landed=title, gains_spent=spent)
    else:
        lordship = lordship.with_(title=title, gains_spent=spent)
    game.put(lordship)
    publish_address(game, domain)
    news = f"The ruler of {name_of(game, domain)} is now {title.shown}"
    game.tell(EVERYONE, Report(news, text, tone="good"))
    greeting = f"{address(game, domain)}, you rule {styled(game, domain)}."
    game.tell(court(domain), Report(news, f"{text} {greeting}", tone="good"))


def note_conquest(game: Game, signal: LandChanged) -> None:
    if signal.conquest and signal.gainer is not None and game.find(Lordship, signal.gainer):
        record_conquests(game, signal.gainer, signal.hexes)


def record_conquests(game: Game, domain: DomainId, taken: Sequence[HexId]) -> None:
    """Each seat of a region adds a dominion."""
    for hex_ in taken:
        region = game.get(Region, game.get(Hex, hex_).region)
        if region.seat == hex_:
            record_gain(game, domain, Way.CONQUEST, region.id)


def standing(view: World, domain: Domain) -> Report:
    view.require("dominion")
    lordship = view.get(Lordship, domain.id)
    earned = earned_titles(view, domain.id)
    lines = [
        Line("Title", lordship.title.shown, f"addressed as {address(view, domain.id)}"),
        Line("Gained by", lordship.way),
    ]
    if gains := lordship.gains[lordship.gains_spent :]:
        lines.append(Line("Added under this title", listed(gain.way for gain in gains)))
    for title in earned:
        able = [name_of(view, d) for d in lieges_of(view, domain.id) if may_grant(view, d, title)]
        who = f"{listed(able, 'or')} may grant it" if able else f"it takes {_grantor(view, title)}"
        if domain.overlord is None:
            who = "ask the DM with /title claim"
        lines.append(Line("Qualifies as", title.shown, who))
    # A crown needs none of the rungs below it, which can still be climbed.
    rungs = [title for title in earned if title is not Title.KING]
    reached = max([lordship.dominion_title, *rungs], key=lambda title: title.rank)
    if following := next((title for title in Title if title.rank > reached.rank), None):
        lines.append(Line("Next", following.shown, requirement(view, following)))
    grants = [title.shown for title in Title if may_grant(view, domain.id, title)]
    lines.append(Line("May appoint", ", ".join(["Seneschal", *grants])))
    return Report(capital(styled(view, domain.id)), lines=lines)


class Ennoble(RulerOrder, tag="ennoble"):
    vassal: str
    title: Keyword[Title]

    def rule(self, game: Game, domain: Domain) -> str:
        check_may_grant(game, domain.id, self.title)
        if self.title is Title.BARON:
            raise Refusal("A baron is made by giving land. Use /fealty grant.")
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
        summary = f"{domain.name} made the ruler of {vassal.name} {self.title.shown}."
        game.confirm(
            Report(f"Grant {vassal.name} the title of {self.title.shown}?", "It is for life.")
        )
        bestow(game, vassal.id, self.title, f"It is the gift of {ruler_of(game, domain.id)}.")
        return summary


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

    def present(self, world: World) -> Report:
        text = "An independent ruler may take any title, though the neighbours may take it badly."
        lines = [Line("Usually needs", requirement(world, self.title))]
        if self.title is Title.KING:
            lines.append(Line("Vassals", str(len(vassals_of(world, self.domain)))))
        return Report(
            f"{name_of(world, self.domain)} claims the title of {self.title.shown}", text, lines
        )

    def approve(self, game: Game) -> None:
        liege = overlord_of(game, self.domain)
        if liege not in (None, self.liege):
            raise Refusal("The claimant has sworn fealty since, and must be granted any title.")
        bestow(game, self.domain, self.title, "The heralds have been told to say so.")
        if self.note:
            game.tell(self.asker, Report("From the DM", self.note))
