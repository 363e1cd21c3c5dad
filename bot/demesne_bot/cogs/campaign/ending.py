"""/campaign: its goals and its end."""

from discord import app_commands

from demesne_bot.cogs.base import Cog, Interaction, begin, give
from demesne_bot.cogs.options import from_campaign, own_domains
from demesne_bot.cogs.tree import subcommand
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import WORDS_LIMIT
from demesne_rules.realm.books.measures import measures_in_play
from demesne_rules.realm.goals.campaign_end import EndCampaign, Reopen, SetEndDate, season_names
from demesne_rules.realm.goals.goals import AwardGoal, DropGoal, SetGoal, listed_goals
from demesne_rules.realm.goals.standings import Reveal
from demesne_rules.realm.land.places import place_names

_measures = from_campaign(lambda view, _: (measure.name for measure in measures_in_play(view)))
_places = from_campaign(lambda view, _: place_names(view))
_seasons = from_campaign(lambda view, _: season_names(view))
_goals = from_campaign(lambda view, _: (each.name for each in listed_goals(view)))
_to_award = from_campaign(
    lambda view, _: (name for name, goal in listed_goals(view) if goal.is_the_dms_to_award)
)
_REVEALS = {
    Reveal.NOTHING: "nothing that is not public already",
    Reveal.RESULTS: "results: who met the goals set for everyone",
    Reveal.SECRET_GOALS: "secret goals, and all results",
    Reveal.FIGURES: "figures: people, treasury and XP, with all goals",
}


class EndingCommands(Cog):
    @subcommand("campaign goal", "Set a goal: a figure to reach, a place to hold, or your own")
    @app_commands.describe(
        measure="A figure that the books judge, such as land or treasury",
        target="How much of it, such as 12, 50,000 or duke",
        place="A hex, settlement or region to hold at the end",
        text="A goal in your own words, which you award with /campaign award",
        domain="Make it this court's secret; otherwise it is for everyone",
        points="What it is worth in the standings; 1 unless you say",
    )
    @app_commands.autocomplete(measure=_measures, place=_places, domain=own_domains)
    async def goal(
        self,
        interaction: Interaction,
        measure: str | None = None,
        target: str | None = None,
        place: str | None = None,
        text: app_commands.Range[str, 1, WORDS_LIMIT] = "",
        domain: str | None = None,
        points: app_commands.Range[int, 1, 100] = 1,
    ) -> None:
        order = SetGoal(
            measure=measure, target=target, place=place, text=text, domain=domain, points=points
        )
        await give(interaction, order)

    @subcommand("campaign award", "Say that a domain has met a goal in your own words")
    @app_commands.describe(
        goal="Which goal", domain="Who met it, if it is for everyone", met="False takes it back"
    )
    @app_commands.autocomplete(goal=_to_award, domain=own_domains)
    async def award(
        self, interaction: Interaction, goal: str, domain: str | None = None, met: bool = True
    ) -> None:
        await give(interaction, AwardGoal(goal=goal, domain=domain, met=met))

    @subcommand("campaign drop-goal", "Withdraw a goal")
    @app_commands.describe(goal="Which goal")
    @app_commands.autocomplete(goal=_goals)
    async def drop_goal(self, interaction: Interaction, goal: str) -> None:
        await give(interaction, DropGoal(goal=goal))

    @subcommand("campaign end", "Set an end date, or end now; you see the standings first")
    @app_commands.describe(
        year="The last year to be played; leave it out to end now",
        season="The last season of that year; otherwise all of it is played",
        reveal="What the standings give away; at first, nothing that is not public",
    )
    @app_commands.autocomplete(season=_seasons)
    @app_commands.choices(
        reveal=[app_commands.Choice(name=name, value=str(each)) for each, name in _REVEALS.items()]
    )
    async def end(
        self,
        interaction: Interaction,
        year: int | None = None,
        season: str | None = None,
        reveal: str | None = None,
    ) -> None:
        if year is not None:
            await give(interaction, SetEndDate(year=year, season=season, reveal=reveal))
        elif season is None:
            await give(interaction, EndCampaign(reveal=reveal))
        else:
            (await begin(interaction)).actor.must_be_dm()
            raise Refusal("Give the year of that season too.")

    @subcommand("campaign reopen", "Play on after the end, or call off the end date")
    async def reopen(self, interaction: Interaction) -> None:
        await give(interaction, Reopen())
