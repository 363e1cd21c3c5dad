"""News in people's own words: the DM's, now or later, and the rulers' under their own names."""

from pydantic import Field

from demesne_rules.engine.audience import EVERYONE, DomainId, court
from demesne_rules.engine.facts import DomainFact, Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.model import CourtEntity, Entity
from demesne_rules.engine.orders import DmOrder
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.dates import read_later_date
from demesne_rules.engine.words.lookalikes import visible
from demesne_rules.engine.words.text import Words, counted, folded, listed, named, some
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain, called, name_of, still_standing
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.settings import CampaignSettings

MOST_PENDING = 25


class Proclamation(Entity, tag="proclamation"):
    """One of the DM's that waits for its date."""

    number: int
    text: Words
    courts: tuple[DomainId, ...] = ()
    """With none, it is for everyone."""
    due: int

    @property
    def key(self) -> str:
        return str(self.number)


class Herald(CourtEntity, tag="herald"):
    """How many proclamations a ruler has made in one turn."""

    turn: int
    made: int


class NewsProclaimed(Fact):
    text: str


class RumourCame(Fact):
    text: str


class RulerProclaimed(DomainFact):
    text: str


class Proclaim(DmOrder, tag="proclaim"):
    after_the_end = True

    text: Words
    to: str | None = Field(None, max_length=500)
    """Domains, with commas between them."""
    when: str | None = None

    def is_news(self) -> bool:
        return True

    def decree(self, game: Game) -> str:
        _must_say_something(self.text)
        courts = _courts(game, self.to or "")
        what = f"A rumour for {readers(game, courts)}" if courts else "A proclamation to everyone"
        if self.when is None or folded(self.when) in ("now", "today"):
            _publish(game, self.text, courts)
            return f"{what} has gone out."
        due, waiting = read_later_date(game.calendar, game.week, self.when), pending(game)
        if len(waiting) >= MOST_PENDING:
            raise Refusal(f"At most {MOST_PENDING} proclamations can wait. Withdraw one first.")
        number = max((each.number for each in waiting), default=0) + 1
        game.put(Proclamation(number=number, text=self.text, courts=courts, due=due))
        return f"{what} will go out on {game.calendar.date_name(due)}. It is number {number}."


class WithdrawProclamation(DmOrder, tag="withdraw-proclamation"):
    number: int

    def decree(self, game: Game) -> str:
        if (waiting := game.find(Proclamation, str(self.number))) is None:
            raise Refusal(f"No proclamation with the number {self.number} is waiting.")
        game.remove(waiting)
        return f"Proclamation {self.number} is withdrawn, and nobody will hear of it."


class ProclaimAsRuler(RulerOrder, tag="proclaim-as-ruler"):
    text: Words

    def rule(self, game: Game, domain: Domain) -> str:
        most, herald = game.one(CampaignSettings).proclamations, game.find(Herald, domain.id)
        made = herald.made if herald and herald.turn == game.turn else 0
        if not most:
            raise Refusal("Rulers make no proclamations in this campaign.")
        if made >= most:
            raise Refusal(f"A ruler makes at most {counted(most, 'proclamation')} a turn.")
        _must_say_something(self.text)
        game.put(Herald(domain=domain.id, turn=game.turn, made=made + 1))
        game.tell(EVERYONE, RulerProclaimed(domain.id, self.text))
        return f"{domain.name} made a proclamation to everyone."


def pending(world: World) -> list[Proclamation]:
    return sorted(world.all(Proclamation), key=lambda each: (each.due, each.number))


def readers(world: World, courts: tuple[DomainId, ...]) -> str:
    names = [name_of(world, each) for each in courts]
    return some(names, 5) if names[5:] else listed(names or ["everyone"])


def publish_proclamations(game: Game) -> None:
    for each in pending(game):
        if each.due <= game.week:
            game.remove(each)
            _publish(game, each.text, each.courts)


def _publish(game: Game, text: str, courts: tuple[DomainId, ...]) -> None:
    if not courts:
        game.tell(EVERYONE, NewsProclaimed(text))
    for domain in courts:
        if not game.get(Domain, domain).ended:
            game.tell(court(domain), RumourCame(text))


def _must_say_something(text: str) -> None:
    if not visible(text).strip():
        raise Refusal("The proclamation is empty. Write something in it.")


def _courts(world: World, typed: str) -> tuple[DomainId, ...]:
    """A name may hold commas of its own, so the longest run of parts that is a name comes first."""
    if not typed or (folded(typed) == "everyone" and not called(world, typed)):
        return ()
    parts, found = [part for part in typed.split(",") if part.strip()], []
    if not parts:
        raise Refusal("Name the domains that are to hear it, with commas between them.")
    while parts:
        ends = range(len(parts), 1, -1)
        end = next((n for n in ends if called(world, ",".join(parts[:n]).strip())), 1)
        name, parts = ",".join(parts[:end]).strip(), parts[end:]
        found.append(still_standing(named(world.all(Domain), name, "domain")).id)
    return tuple(dict.fromkeys(found))
