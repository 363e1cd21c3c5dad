"""The one reminder before a turn ends, for those who have something to lose by silence."""

from demesne_bot.render.cards import Card, escape, first_page, timestamp, written
from demesne_bot.service.matters.asking import prompt_of
from demesne_bot.service.posts.posting import alert_dm, post_cards
from demesne_bot.service.store import Sitting
from demesne_bot.storage.tables import members
from demesne_rules.engine.audience import DM, court
from demesne_rules.engine.matters import Matter
from demesne_rules.engine.words.text import counted
from demesne_rules.realm.desk.standing import is_away
from demesne_rules.realm.domains.domains import Domain

_WAY_OUT = "/inbox leads to each. /reminders turns these off."


async def remind(sitting: Sitting) -> None:
    world, deadline = sitting.world, sitting.campaign.next_turn_at
    if deadline is None or deadline <= sitting.now:
        return
    ends = f"The turn ends {timestamp(deadline)}."
    reminded: set[int] = set()
    for domain in world.all(Domain):
        if not domain.players or is_away(world, domain.id):
            continue
        lines = [
            f"{escape(matter.title(world))}: **{escape(prompt.default)}**"
            for matter in world.where(Matter, "audience", court(domain.id))
            if (prompt := prompt_of(sitting, matter)).last_turn <= world.turn
        ]
        rulers = await members.of(sitting.db, sitting.campaign.id, domain.players if lines else ())
        willing = [user for user, r in rulers.items() if r.reminders and r.ready_turn != world.turn]
        if willing:
            blocks = [f"{ends} If you do nothing:", "\n".join(lines), _WAY_OUT]
            page = first_page(written("A reminder", blocks), "/inbox lists the rest.")
            pinged = tuple(user for user in willing if user not in reminded)
            await post_cards(sitting, court(domain.id), page, pinged=pinged)
            reminded.update(willing)
    if last := [m for m in world.where(Matter, "audience", DM) if m.last_turn <= world.turn]:
        text = (
            f"{ends} It is the last for {counted(len(last), 'matter')} on the desk: a request will "
            "lapse, and an event will pause the clock. /inbox lists them."
        )
        await alert_dm(sitting, Card(title="A reminder", body=text))
