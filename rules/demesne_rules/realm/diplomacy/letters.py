"""Private letters between rulers, which may take weeks on the road."""

from math import ceil
from typing import NamedTuple

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.facts import Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.model import CourtEntity, Entity
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import Words
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain, name_of, other_domain
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.land.hexes import hexes_of, home_of
from demesne_rules.realm.settings import CampaignSettings

LETTERS_A_TURN = 50


class Letter(Entity, tag="letter"):
    """One that is on the road."""

    id: str
    sender: DomainId
    to: DomainId
    words: str
    sent: int
    due: int

    @property
    def key(self) -> str:
        return self.id


class Postbag(CourtEntity, tag="postbag"):
    """How many letters a domain has sent in one turn."""

    turn: int
    sent: int


class Journey(NamedTuple):
    """From seat to seat, as the crow flies."""

    miles: int
    miles_a_week: int

    @property
    def weeks(self) -> int:
        return ceil(self.miles / self.miles_a_week)


class LetterSent(Fact):
    to: DomainId
    words: str
    on_the_road: bool
    journey: Journey | None


class LetterCame(Fact):
    letter: Letter


class SendLetter(RulerOrder, tag="send-letter"):
    to: str
    words: Words

    def rule(self, game: Game, domain: Domain) -> str:
        reader = other_domain(game, domain, self.to)
        if not self.words:
            raise Refusal("The letter is empty. Write something in it.")
        bag = game.find(Postbag, domain.id)
        sent = bag.sent if bag and bag.turn == game.turn else 0
        if sent >= LETTERS_A_TURN:
            raise Refusal(f"A domain sends at most {LETTERS_A_TURN} letters a turn.")
        game.put(Postbag(domain=domain.id, turn=game.turn, sent=sent + 1))
        journey = _journey(game, domain.id, reader.id)
        weeks = journey.weeks if journey else 0
        letter = Letter(
            id=game.new_id(),
            sender=domain.id,
            to=reader.id,
            words=self.words,
            sent=game.week,
            due=game.week + weeks,
        )
        # The time on the road would give away how far off a hidden seat is.
        known = journey if weeks and not home_of(game, reader.id).hidden else None
        game.tell(court(domain.id), LetterSent(reader.id, self.words, weeks > 0, known))
        if weeks:
            game.put(letter)
        else:
            _hand_over(game, letter)
        return f"{domain.name} wrote to {reader.name}."


def deliver_letters(game: Game) -> None:
    for letter in game.all(Letter):
        if letter.due <= game.week:
            game.remove(letter)
            _hand_over(game, letter)


def _journey(world: World, sender: DomainId, reader: DomainId) -> Journey | None:
    settings = world.one(CampaignSettings)
    if not (settings.letter_miles and hexes_of(world, sender) and hexes_of(world, reader)):
        return None
    miles = home_of(world, sender).place.steps_to(home_of(world, reader).place) * settings.hex_miles
    return Journey(miles, settings.letter_miles)


def _hand_over(game: Game, letter: Letter) -> None:
    game.tell(court(letter.to), LetterCame(letter))
    game.log(letter.to, f"A letter came from {name_of(game, letter.sender)}.")
