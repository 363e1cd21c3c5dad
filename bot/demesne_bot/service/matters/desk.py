"""The DM's inbox, and what its buttons and menus do."""

from collections.abc import Sequence

from demesne_bot.render.cards import Card, escape
from demesne_bot.service.matters import summary
from demesne_bot.service.matters.asking import ask_again, post_prompts, posts_asking
from demesne_bot.service.matters.summary import Summary
from demesne_bot.service.orders import carry_out
from demesne_bot.service.posts.posting import destination
from demesne_bot.service.store import Store
from demesne_bot.service.turns.attendance import readiness
from demesne_bot.storage.tables import journal
from demesne_rules.engine.audience import DM, Actor
from demesne_rules.engine.matters import Matter, Stage
from demesne_rules.engine.refusal import Refusal
from demesne_rules.realm.desk.answers import SETTLED, ApproveAll


async def inbox(store: Store, campaign_id: int, actor: Actor) -> Summary:
    actor.must_be_dm()
    async with store.reading(campaign_id) as sitting:
        stack, docket = await summary.of(sitting)
        title = f"Turn {sitting.world.turn} · {escape(sitting.world.today.name)}"
        return Summary([*stack, Card(title=title, body=await readiness(sitting))], docket)


async def approve_shown(
    store: Store,
    campaign_id: int,
    actor: Actor,
    token: str,
    *,
    entry_id: int,
    newest: str,
    requests: bool,
) -> str:
    """Approve what still waits of a list that was drawn up when `entry_id` was the last entry.

    A matter that came later, or was edited since, has a higher id than the `newest` on that list.
    Only undo hands out an id again, and it cannot without taking that entry back.
    """
    actor.must_be_dm()
    async with store.holding(campaign_id) as held:
        async with store.database.glance() as db:
            if await journal.find(db, campaign_id, entry_id) is None:
                raise Refusal("Something has been undone since that list was made. Type /inbox.")
        matters = [
            matter.id
            for matter in held.world.where(Matter, "audience", DM)
            if matter.id <= newest and (requests or matter.stage is Stage.EVENT)
        ]
        if not matters:
            raise Refusal("All of those have already been settled.")
        receipt = await carry_out(store, held, actor, ApproveAll(matters=matters), token)
        return escape(receipt.summary[:900])


async def bring(store: Store, campaign_id: int, actor: Actor, matters: Sequence[str]) -> None:
    """Give each of these a prompt of its own at the foot of the desk."""
    actor.must_be_dm()
    async with store.changing(campaign_id) as sitting:
        world = sitting.world
        found = filter(None, (world.find(Matter, matter) for matter in sorted(set(matters))))
        waiting = [matter for matter in found if destination(world, matter.audience) == DM]
        if not waiting:
            raise Refusal(SETTLED)
        asked = await posts_asking(sitting, waiting)
        for matter in waiting:
            if matter.id in asked:
                await ask_again(sitting, asked[matter.id], "Asked again below")
            else:
                await post_prompts(sitting, [matter])
