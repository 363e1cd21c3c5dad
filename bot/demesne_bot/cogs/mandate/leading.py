"""/mandate: what a ruler does with savants and sorcerers."""

from discord import app_commands

from demesne_bot.cogs.base import Cog, Interaction, give
from demesne_bot.cogs.mandate import suggestions as suggest
from demesne_bot.cogs.mandate.forwarding import forward
from demesne_bot.cogs.options import choices, for_a_domain, from_campaign
from demesne_bot.cogs.tree import subcommand
from demesne_rules.mandate.leaders import EXCELLENCIES, OWN_ABILITIES, OWN_TRAITS
from demesne_rules.mandate.leading import LeadAction
from demesne_rules.mandate.legitimacy import Guard, RecordLeader, threats
from demesne_rules.mandate.traits import VIRTUES


class MandateLeaderCommands(Cog):
    @subcommand("mandate leader", "Record a savant or sorcerer, or change their ratings")
    @app_commands.describe(
        name="The character's name",
        traits="Such as Backing 4, Influence 4, War 3, Socialize 3, Melee 5, Motes 30",
        excellencies="Such as War, Charisma",
        curse="Their primary Virtue, if they bear the Great Curse",
        dismiss="Strike them off",
    )
    @app_commands.choices(curse=choices(VIRTUES))
    @app_commands.autocomplete(
        name=suggest.leaders,
        traits=suggest.list_of(OWN_TRAITS),
        excellencies=suggest.list_of(EXCELLENCIES),
    )
    @for_a_domain
    async def leader(
        self,
        interaction: Interaction,
        name: str,
        traits: str = "",
        excellencies: str = "",
        curse: str = "",
        dismiss: bool = False,
        domain: str | None = None,
    ) -> None:
        await forward(interaction, RecordLeader)

    @subcommand("mandate lead", "Have a savant or sorcerer lead a queued action")
    @app_commands.describe(
        position=suggest.POSITION,
        leader="Who, if you have several",
        stunt="Describe it, for the DM to rate",
        ability="With a stunt: another Ability to use",
        excellency="At first that of the Ability used",
        dice="Dice that the Excellency adds",
        successes="Successes that the Excellency adds",
        limiters="Limiters raised by Excellencies, such as War 2",
        motes="Motes committed until the round ends",
        artifact="Their Artifact goes along, as an Arsenal",
    )
    @app_commands.autocomplete(
        leader=suggest.leaders,
        ability=suggest.fixed(OWN_ABILITIES),
        excellency=suggest.fixed(EXCELLENCIES),
    )
    @for_a_domain
    async def lead(
        self,
        interaction: Interaction,
        position: int | None = None,
        leader: str | None = None,
        stunt: str = "",
        ability: str = "",
        excellency: str = "",
        dice: int = 0,
        successes: int = 0,
        limiters: str = "",
        motes: int = 0,
        artifact: bool = False,
        domain: str | None = None,
    ) -> None:
        await forward(interaction, LeadAction)

    @subcommand("mandate guard", "Hold your legitimate sorcerer's Virtue ready against one threat")
    @app_commands.describe(against="At first any that it would help with", stand_down="Stop")
    @app_commands.autocomplete(
        against=from_campaign(lambda view, _: (entry.name for entry in threats(view)))
    )
    @for_a_domain
    async def guard(
        self,
        interaction: Interaction,
        against: str | None = None,
        stand_down: bool = False,
        domain: str | None = None,
    ) -> None:
        await give(interaction, Guard(domain=domain, against=against, stand_down=stand_down))
