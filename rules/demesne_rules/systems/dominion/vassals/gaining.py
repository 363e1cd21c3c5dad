"""The five ways for a player to gain a dominion."""

from pydantic import Field

from demesne_rules.engine.audience import EVERYONE, Audience, DomainId, UserId
from demesne_rules.engine.facts import Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import ask_ruler, waiting
from demesne_rules.engine.model import Packed
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import Keyword, Words, capital, named, with_article
from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.offers import AGREE_OR_REFUSE, Offer
from demesne_rules.realm.domains.asking import Found
from demesne_rules.realm.domains.domains import Domain, name_of
from demesne_rules.realm.domains.petitions import Accession, Founding, OnTheMap, Petition
from demesne_rules.realm.domains.succession import outgoing, pass_the_seat
from demesne_rules.realm.land.hexes import Hex, hexes_of
from demesne_rules.systems.dominion.confidence.score import begin_confidence, roll_base
from demesne_rules.systems.dominion.confidence.succession import Abilities, meet_the_people
from demesne_rules.systems.dominion.founding import income_goes_to_old_holder
from demesne_rules.systems.dominion.tables import Alignment, Title
from demesne_rules.systems.dominion.vassals.dignities import Dignity, dignity_of, seated
from demesne_rules.systems.dominion.vassals.lordship import (
    Government,
    Lordship,
    Way,
    record_gain,
)
from demesne_rules.systems.dominion.vassals.titles import check_may_grant, record_conquests

_UNDER_A_LIEGE = (Way.LAND_GRANT, Way.COLONIZATION)


class GainDominion(Found, tag="gain-dominion"):
    way: Keyword[Way] = Way.FOUNDING
    liege: str | None = None
    alignment: Keyword[Alignment] = Alignment.NEUTRAL
    abilities: Abilities | None = None

    def petition(self, game: Game, user: UserId, holder: DomainId | None = None) -> Petition:
        if (self.liege is not None) != (self.way in _UNDER_A_LIEGE):
            raise Refusal("A land grant or a colonization needs a liege, and no other way has one.")
        liege = None if self.liege is None else named(game.all(Domain), self.liege, "domain").id
        if liege is not None:
            check_may_grant(game, liege, Title.BARON)
            if any(homage.investiture.user == user for homage in waiting(game, Homage)):
                raise Refusal("A liege has yet to answer your last request.")
        site = game.seen_by(EVERYONE).find(Hex, self.site(game) or "")
        if self.way is Way.LAND_GRANT:
            holder = liege
        elif self.way is Way.CONQUEST and site is not None:
            holder = site.holder
        petition = super().petition(game, user, holder)
        if isinstance(petition, Accession):
            if liege is not None:
                raise Refusal(f"{petition.name} exists already. Choose another name.")
            if self.way is Way.FOUNDING and self.abilities is not None:
                raise Refusal("To bring a ruler with scores of your own, set way to enfeoffment.")
        elif self.way in (Way.LAND_GRANT, Way.CONQUEST):
            if self.hex is None or holder is None or not isinstance(petition, OnTheMap):
                whose = "your liege" if liege else "another domain"
                way = capital(with_article(self.way))
                raise Refusal(f"{way} takes land that {whose} holds. Give its hex.")
            petition = petition.with_(conquest=self.way is Way.CONQUEST)
        investiture = Investiture(
            user=user,
            ruler=self.ruler,
            name=petition.name,
            petition=petition,
            way=self.way,
            liege=liege,
            alignment=self.alignment,
            abilities=self.abilities,
        )
        investiture.check_grant(game)
        return investiture


class Investiture(Petition, tag="dominion.investiture"):
    """A petition with this system's terms around it. A liege's consent follows the DM's."""

    note: Words = ""
    petition: Packed[Petition] = Field(title="Petition")
    way: Way
    liege: DomainId | None
    alignment: Alignment
    abilities: int | None

    @property
    def brings_a_ruler(self) -> bool:
        """By default, a player who asks for a whole domain steps into its old ruler's shoes."""
        return isinstance(self.petition, Founding) or self.way is not Way.FOUNDING

    def subject(self, world: World) -> str:
        return self.petition.subject(world)

    def veto(self, game: Game) -> None:
        self.petition.with_(note=self.note or self.petition.note).veto(game)

    def check_fair(self, world: World) -> None:
        if self.way is Way.CONQUEST:
            raise Refusal("With no DM, land is conquered only in war.")
        self.petition.check_fair(world)

    def judge(self, game: Game) -> None:
        """Nobody has seen the ruler's ability scores, so they are rolled."""
        Petition.judge(self.with_(abilities=None), game)

    def check_grant(self, world: World) -> None:
        if self.way is Way.LAND_GRANT and self.liege and isinstance(self.petition, OnTheMap):
            check_keeps_land(world, self.liege, self.petition.land(world))

    def approve(self, game: Game) -> None:
        if self.liege is None:
            super().approve(game)
        else:
            homage = Homage(domain=self.liege, investiture=self)
            ask_ruler(game, homage)
            game.tell(self.asker, PassedToLiege(homage))

    def conclude(self, game: Game) -> None:
        super().approve(game)

    def grant(self, game: Game) -> Domain:
        petition, dignity = self.petition, dignity_of(game, self.user)
        if not isinstance(petition, Founding):
            domain = petition.grant(game)
            self._take_over(game, domain.id, dignity)
            return domain
        self.check_grant(game)
        new = petition.id
        if game.find(Domain, new) is None:
            game.put(Government(domain=new, alignment=self.alignment))
            begin_confidence(game, new, *roll_base(game, new, self.abilities))
            game.put(seated(game, Lordship(domain=new, way=self.way, sworn=game.week), dignity))
            if isinstance(petition, OnTheMap) and petition.holder is not None:
                income_goes_to_old_holder(game, new)
        domain = petition.with_(overlord=self.liege).grant(game)
        if dignity is None:
            _spend_first_gain(game, new)
        if self.way is Way.COLONIZATION and self.liege is not None:
            record_gain(game, self.liege, self.way, new)
        return domain

    def _take_over(self, game: Game, domain: DomainId, dignity: Dignity | None) -> None:
        if not self.brings_a_ruler:
            game.put(game.get(Government, domain).with_(alignment=self.alignment))
            return
        old = outgoing(game, domain)
        game.put(seated(game, game.get(Lordship, domain).with_(way=self.way), dignity))
        if self.way is Way.CONQUEST:
            record_conquests(game, domain, [hex_.id for hex_ in hexes_of(game, domain)])
        if dignity is None:
            _spend_first_gain(game, domain)
        pass_the_seat(game, domain, old, self.character)
        meet_the_people(game, domain, self.alignment, self.abilities)


def _spend_first_gain(game: Game, domain: DomainId) -> None:
    """A ruler's first dominion, even a conquered one, earns no title beyond baron."""
    lordship = game.get(Lordship, domain)
    game.put(lordship.with_(gains_spent=min(1, len(lordship.gains))))


class Homage(Offer, tag="dominion.homage"):
    """It comes from a player who may have no domain yet."""

    custom = AGREE_OR_REFUSE.custom("new vassals")

    investiture: Investiture

    @property
    def asker(self) -> Audience:
        return self.investiture.asker

    def subject(self, world: World) -> str:
        return f"your request {self.investiture.subject(world)}"

    def take_effect(self, game: Game) -> None:
        self.investiture.conclude(game)


class PassedToLiege(Fact):
    homage: Homage


def check_keeps_land(world: World, domain: DomainId, given: list[Hex]) -> None:
    if len(given) >= len(hexes_of(world, domain)):
        raise Refusal(f"That is all the land of {name_of(world, domain)}, which must keep a seat.")
