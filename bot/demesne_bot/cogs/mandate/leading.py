"""/mandate: what a ruler does with savants and sorcerers."""

from discord import app_commands

from demesne_bot.cogs.base import Cog, Interaction, give
from demesne_bot.cogs.mandate import suggestions as suggest
from demesne_bot.cogs.mandate.forwarding import forward
from demesne_bot.cogs.options import choices, for_a_domain, from_campaign
from demesne_bot.cogs.tree import subcommand
from demesne_rules.systems.mandate.leaders.leaders import EXCELLENCIES, OWN_ABILITIES, OWN_TRAITS
from demesne_rules.systems.mandate.leaders.leading import LeadAction
from demesne_rules.systems.mandate.leaders.legitimacy import Guard, RecordLeader, threats
from demesne_rules.systems.mandate.nations.traits import VIRTUES


class MandateLeaderCommands(Cog):
    @subcommand(
        "mandate leader",
        "Record a character who can lead your actions (a savant or sorcerer), or change them",
    )
    @app_commands.describe(
        name="The character's name",
        traits="Such as Backing 4, Influence 4, War 3, Socialize 3, Melee 5, Motes 30",
        excellencies="The traits in which they have an Excellency Charm, such as War, Charisma",
        curse="Their primary Virtue, if they bear the Great Curse",
        dismiss="Remove this leader from your nation",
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
        stunt="Describe how they do it; the DM awards 1 to 3 dice",
        ability="With a stunt: another Ability to use",
        excellency="Which Excellency they use; at first that of the Ability rolled",
        dice="Dice that the Excellency adds, at 1 mote each",
        successes="Successes that the Excellency adds, at 2 motes each",
        limiters="What Excellencies add to the Abilities that cap the roll, such as War 2",
        motes="Motes committed until the round ends; at first what the Excellencies cost",
        artifact="Bring their Artifact to a Military action, as an Arsenal of its dots less 2",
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

    @subcommand(
        "mandate guard",
        "Have your legitimate sorcerer's Virtue resist one action or Event this round",
    )
    @app_commands.describe(
        against="Which action or Event; at first the next one in which it helps",
        stand_down="Call the guard off",
    )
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
