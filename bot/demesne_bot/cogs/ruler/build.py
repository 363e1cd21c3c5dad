"""/build: a domain's projects."""

from discord import app_commands

from demesne_bot.cogs.base import Cog, Interaction, give, show
from demesne_bot.cogs.encounters.suggestions import own_hexes
from demesne_bot.cogs.guide import needs
from demesne_bot.cogs.options import for_a_domain, from_court
from demesne_bot.cogs.tree import subcommand
from demesne_rules.realm.projects.building import Build, kinds_to_build
from demesne_rules.realm.projects.ending import CancelProject
from demesne_rules.realm.projects.projects import projects_of
from demesne_rules.realm.projects.weeks import Weeks
from demesne_rules.realm.subjects import Subject
from demesne_rules.realm.views.money.projects import building_report

_kinds = from_court(lambda view, own: kinds_to_build(view, own.id))
_under_way = from_court(lambda view, own: (each.name for each in projects_of(view, own.id)))


class BuildCommands(Cog):
    @subcommand(
        "build project",
        "Build a shrine, mill or the like. Your people's work pays first, then coin",
    )
    @app_commands.describe(
        project="One from the list, or anything else for the DM to price",
        hex="Where to build it; by default the most peopled hex of yours that has none yet",
        count="How many, each at the best site left; 1 by default",
    )
    @app_commands.autocomplete(project=_kinds, hex=own_hexes)
    @for_a_domain
    @needs(Subject.LAND)
    async def project(
        self,
        interaction: Interaction,
        project: str,
        hex: str | None = None,
        count: app_commands.Range[int, 1, Weeks.limit] = 1,
        domain: str | None = None,
    ) -> None:
        await give(interaction, Build(domain=domain, project=project, hex=hex, count=count))

    @subcommand("build list", "Show what you are building, and what you could")
    @for_a_domain
    @needs(Subject.LAND)
    async def listing(self, interaction: Interaction, domain: str | None = None) -> None:
        await show(interaction, domain, building_report)

    @subcommand("build cancel", "Stop a project, and get back part of its cost")
    @app_commands.describe(project="Which project, if you have several")
    @app_commands.autocomplete(project=_under_way)
    @for_a_domain
    @needs(Subject.LAND)
    async def cancel(
        self, interaction: Interaction, project: str | None = None, domain: str | None = None
    ) -> None:
        await give(interaction, CancelProject(domain=domain, project=project))
