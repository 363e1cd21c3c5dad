"""/build: a domain's projects."""

from discord import app_commands

from demesne_bot.cogs.base import Cog, Interaction, give, show
from demesne_bot.cogs.encounters import own_hexes
from demesne_bot.cogs.options import for_a_domain, from_court
from demesne_rules.encounters.building import Build, CancelProject
from demesne_rules.encounters.projects import kinds_to_build, project_report, projects_of

_kinds = from_court(lambda view, own: kinds_to_build(view, own.id))
_under_way = from_court(lambda view, own: (each.name for each in projects_of(view, own.id)))


class BuildCommands(Cog):
    build = app_commands.Group(name="build", description="Your domain's projects")

    @build.command(description="Start a project, paid for with work in kind before coin")
    @app_commands.describe(
        project="One from the list, or anything else for the DM to price",
        hex="Where; by default your most peopled hex without one",
    )
    @app_commands.autocomplete(project=_kinds, hex=own_hexes)
    @for_a_domain
    async def project(
        self,
        interaction: Interaction,
        project: str,
        hex: str | None = None,
        domain: str | None = None,
    ) -> None:
        await give(interaction, Build(domain=domain, project=project, hex=hex))

    @build.command(name="list", description="Show what you are building, and what you could")
    @for_a_domain
    async def listing(self, interaction: Interaction, domain: str | None = None) -> None:
        await show(interaction, domain, project_report)

    @build.command(description="Stop a project, and get back what has not been used")
    @app_commands.describe(project="Which project, if you have several")
    @app_commands.autocomplete(project=_under_way)
    @for_a_domain
    async def cancel(
        self, interaction: Interaction, project: str | None = None, domain: str | None = None
    ) -> None:
        await give(interaction, CancelProject(domain=domain, project=project))
