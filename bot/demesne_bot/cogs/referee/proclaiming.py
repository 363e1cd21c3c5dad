"""/dm proclaim."""

from discord import app_commands

from demesne_bot.cogs.base import Cog, Interaction, begin, give, own_view, reply
from demesne_bot.cogs.options import from_campaign, own_domains
from demesne_bot.cogs.tree import subcommand
from demesne_bot.render.cards import cards
from demesne_rules.engine.refusal import Refusal
from demesne_rules.realm.chronicle.proclamations import Proclaim, WithdrawProclamation, pending
from demesne_rules.realm.views.chronicle.proclamations import pending_report

_waiting = from_campaign(
    lambda view, _: (f"{each.number}. {' '.join(each.text.split())}" for each in pending(view))
)


class DmProclaimCommands(Cog):
    @subcommand("dm proclaim", "Add news of your own, or list what is still to come")
    @app_commands.describe(
        text="The news; without it, those that wait are listed",
        to="Domains that hear it as a rumour, with commas; otherwise everyone",
        when="A later date, such as: next spring, in 3 weeks",
        withdraw="The number of one that is still to come",
    )
    @app_commands.autocomplete(to=own_domains, withdraw=_waiting)
    async def proclaim(
        self,
        interaction: Interaction,
        text: str | None = None,
        to: str | None = None,
        when: str | None = None,
        withdraw: str | None = None,
    ) -> None:
        if withdraw is not None:
            if text or to or when:
                raise Refusal("Give withdraw by itself.")
            await give(interaction, WithdrawProclamation(number=withdraw.partition(".")[0]))
        elif text is not None or to or when:
            await give(interaction, Proclaim(text=text or "", to=to, when=when))
        else:
            caller = await begin(interaction)
            caller.actor.must_be_dm()
            await reply(interaction, cards(pending_report(await own_view(interaction, caller))))
