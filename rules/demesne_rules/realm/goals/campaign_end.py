"""The end of a campaign: its date, its coming, and taking it back."""

from demesne_rules.engine.audience import DM, EVERYONE, court
from demesne_rules.engine.calendar import SEASON, YEAR
from demesne_rules.engine.facts import DomainFact, Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.model import PublicEntity
from demesne_rules.engine.orders import DmOrder
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import Keyword, folded, listed
from demesne_rules.engine.world import Charter, World
from demesne_rules.realm import ways_out
from demesne_rules.realm.desk.approvals import has_no_dm
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.goals.goals import goals_of
from demesne_rules.realm.goals.standings import Reveal, Standings, standings_of

_MOST_YEARS = 1000


class CampaignEnd(PublicEntity, tag="campaign-end"):
    week: int | None = None
    """The first that is not played."""
    reveal: Reveal = Reveal.NOTHING
    has_come: bool = False
    standings: Standings | None = None
    """Once they are published."""


def has_ended(world: World) -> bool:
    return world.one(CampaignEnd).has_come


def must_go_on(world: World) -> None:
    if has_ended(world):
        raise Refusal("The campaign has ended, and can now only be read.", ways_out.REOPEN)


def last_month(world: World, end: int) -> str:
    """“late summer, year 3”, for a campaign that stops at this week."""
    return world.calendar.month_name(end - 1)


class EndDateSet(Fact):
    end: CampaignEnd


class WouldEnd(Fact):
    standings: Standings
    reveal: Reveal


class EndHasCome(Fact):
    """The standings wait for the DM."""


class StandingsWait(Fact):
    standings: Standings
    reveal: Reveal


class StandingsPublished(Fact):
    standings: Standings


class GoalsJudged(DomainFact):
    """A court hears how it did in all its goals, whatever is published."""


class Reopened(Fact):
    had_ended: bool


def end_if_due(game: Game) -> None:
    end = game.one(CampaignEnd)
    if end.week is None or game.week < end.week:
        return
    standings = standings_of(game, end.reveal)
    if has_no_dm(game):
        _publish(game, standings, end.reveal)
    else:
        game.put(end.with_(has_come=True))
        game.tell(EVERYONE, EndHasCome())
        game.tell(DM, StandingsWait(standings, end.reveal))


def _publish(game: Game, standings: Standings, reveal: Reveal) -> None:
    game.put(game.one(CampaignEnd).with_(has_come=True, standings=standings, reveal=reveal))
    game.tell(EVERYONE, StandingsPublished(standings))
    for domain in game.all(Domain):
        if domain.players and goals_of(game, domain.id):
            game.tell(court(domain.id), GoalsJudged(domain.id))


class SetEndDate(DmOrder, tag="set-end-date"):
    year: int
    season: str | None = None
    """The last to be played; otherwise the year's last."""
    reveal: Keyword[Reveal] | None = None

    def decree(self, game: Game) -> str:
        week, old = self._week(game), game.one(CampaignEnd)
        if week <= game.week:
            raise Refusal(f"That has passed: it is {game.calendar.date_name(game.week)}.")
        if week > game.week + _MOST_YEARS * YEAR:
            raise Refusal(f"An end can be at most {_MOST_YEARS:,} years away.")
        end = game.put(old.with_(week=week, reveal=self.reveal or old.reveal))
        game.tell(EVERYONE, EndDateSet(end))
        shown = "published at once" if has_no_dm(game) else "shown to you before anyone else"
        return (
            f"The campaign will end after {last_month(game, week)}. "
            f"The standings will reveal {end.reveal}, and be {shown}."
        )

    def _week(self, world: World) -> int:
        calendar, now = world.calendar, world.week
        first = now - calendar.week_of_year(now) + (self.year - calendar.year(now)) * YEAR
        if self.season is None:
            return first + YEAR
        for week in range(first + SEASON - first % SEASON, first + YEAR + 1, SEASON):
            if folded(calendar.season_name(week - 1)) == folded(self.season):
                return week
        raise Refusal(f"The seasons are {listed(season_names(world))}.")


def season_names(world: World) -> list[str]:
    return [world.calendar.season_name(week) for week in range(0, YEAR, SEASON)]


class EndCampaign(DmOrder, tag="end-campaign"):
    """Now. After the end it publishes the standings, or publishes them anew."""

    after_the_end = True

    reveal: Keyword[Reveal] | None = None

    def decree(self, game: Game) -> str:
        end = game.one(CampaignEnd)
        reveal = self.reveal or end.reveal
        standings = standings_of(game, reveal)
        if standings == end.standings:
            raise Refusal("The campaign has ended, and those standings are published already.")
        game.confirm(WouldEnd(standings, reveal))
        _publish(game, standings, reveal)
        return f"{game.get(Charter).name} has ended, and its standings are published."


class Reopen(DmOrder, tag="reopen"):
    """Play on, with no end date."""

    after_the_end = True

    def decree(self, game: Game) -> str:
        end = game.find(CampaignEnd)
        if end is None:
            raise Refusal("The campaign has not ended, and has no end date.")
        game.remove(end)
        game.tell(EVERYONE, Reopened(end.has_come))
        if end.has_come:
            return f"The campaign is open again. {ways_out.START_THE_CLOCK}"
        return "The campaign no longer has an end date."
