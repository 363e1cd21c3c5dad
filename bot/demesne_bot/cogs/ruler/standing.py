"""Ruling from afar: standing orders, absence, and orders in the ruler's own words."""

from discord import app_commands

from demesne_bot.cogs.base import Cog, Interaction, begin, give, own_view, reply, show
from demesne_bot.cogs.options import Choices, for_a_domain, from_campaign
from demesne_bot.cogs.tree import subcommand
from demesne_bot.render.cards import cards
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.world import World
from demesne_rules.realm.desk.absence import ComeBack, GoAway
from demesne_rules.realm.desk.stances import (
    SetNpcStance,
    SetStance,
    answers_to,
    custom_meant,
    customs_of,
)
from demesne_rules.realm.incidents.free_orders import SendOrder
from demesne_rules.realm.views.standing import npc_report, standing_report

_decisions = from_campaign(lambda view, _: (custom.name for custom in customs_of(view)))


async def _answers(interaction: Interaction, typed: str) -> Choices:
    def names(view: World, _: object) -> list[str]:
        given = interaction.namespace
        return answers_to(custom_meant(view, given.decision or ""), npc=bool(given.all_npcs))

    suggestions: Choices = await from_campaign(names)(interaction, typed)
    return suggestions


class StandingCommands(Cog):
    @subcommand("domain standing-orders", "Show or set what is answered when you say nothing")
    @app_commands.describe(
        decision="Which kind of decision",
        answer="What silence should mean; default gives the rulebook's answer",
        all_npcs="DM: for every domain without a player",
    )
    @app_commands.autocomplete(decision=_decisions, answer=_answers)
    @for_a_domain
    async def standing_orders(
        self,
        interaction: Interaction,
        decision: str | None = None,
        answer: str | None = None,
        domain: str | None = None,
        all_npcs: bool = False,
    ) -> None:
        if all_npcs and domain is not None:
            raise Refusal("Name one domain or choose all_npcs, but not both.")
        if answer is not None:
            if decision is None:
                raise Refusal("Say which kind of decision should get that answer.")
            if all_npcs:
                await give(interaction, SetNpcStance(decision=decision, answer=answer))
            else:
                await give(interaction, SetStance(domain=domain, decision=decision, answer=answer))
        elif all_npcs:
            caller = await begin(interaction)
            caller.actor.must_be_dm()
            await reply(interaction, cards(npc_report(await own_view(interaction, caller))))
        else:
            await show(interaction, domain, standing_report)

    @subcommand("domain away", "Leave your domain to a caretaker for a while, or come back")
    @app_commands.describe(
        turns="For how many turns, counting this one; otherwise until further notice",
        back="End your absence",
        caretaker="Off leaves it to your standing orders alone",
    )
    @for_a_domain
    async def away(
        self,
        interaction: Interaction,
        turns: int | None = None,
        back: bool = False,
        caretaker: bool | None = None,
        domain: str | None = None,
    ) -> None:
        if back and turns is not None:
            raise Refusal("Give turns to go away, or back to return, but not both.")
        away = GoAway(domain=domain, turns=turns, caretaker=caretaker)
        await give(interaction, ComeBack(domain=domain) if back else away)

    @app_commands.command(description="Tell the DM, in your own words, what you want done")
    @app_commands.describe(text="Anything that no other command covers")
    @for_a_domain
    async def order(self, interaction: Interaction, text: str, domain: str | None = None) -> None:
        await give(interaction, SendOrder(domain=domain, text=text))
