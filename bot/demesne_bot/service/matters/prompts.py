"""Answers that arrive through a message: a button, a form or a reaction."""

from collections.abc import Callable

from demesne_bot.service.matters import summary
from demesne_bot.service.matters.asking import ask_again
from demesne_bot.service.orders import carry_out
from demesne_bot.service.store import Campaign, Sitting, Store
from demesne_bot.storage.tables import posts
from demesne_bot.storage.tables.posts import Post
from demesne_rules.engine.audience import Actor
from demesne_rules.engine.orders import Order
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.forms import Blank
from demesne_rules.realm.desk.answers import SETTLED, form_of, open_matter


async def answer(
    store: Store, campaign_id: int, actor: Actor, post_id: int, order_for: Callable[[str], Order]
) -> None:
    """Give the order that `order_for` makes from the id of the post's matter."""
    async with store.holding(campaign_id) as held:
        async with store.reading(campaign_id) as sitting:
            matter = await _matter_of(sitting, post_id)
        await carry_out(store, held, actor, order_for(matter), f"post:{post_id}")


async def check_answerable(store: Store, campaign_id: int, actor: Actor, post_id: int) -> None:
    """Refuse now, rather than after someone has filled in a form."""
    async with store.reading(campaign_id) as sitting:
        open_matter(sitting.world, actor, await _matter_of(sitting, post_id))


async def edit_form(store: Store, campaign_id: int, actor: Actor, post_id: int) -> list[Blank]:
    async with store.reading(campaign_id) as sitting:
        matter = open_matter(sitting.world, actor, await _matter_of(sitting, post_id))
        return form_of(sitting.world, matter)


async def reissue(store: Store, post: Post, why: str) -> None:
    """Ask on a fresh message, unless the matter or the summary's list has been settled."""
    async with store.changing(post.campaign_id) as sitting:
        if post.id == sitting.campaign.summary_id:
            await summary.post(sitting, None, calls_dms=False)
        for current in await posts.prompts_of(sitting.db, post.campaign_id, [post.matter or ""]):
            if current.id == post.id:
                await ask_again(sitting, current, why)


async def answerable(store: Store, campaign: Campaign) -> list[Post]:
    """The open prompts, and the desk's summary."""
    async with store.database.glance() as db:
        listing = await posts.find(db, campaign.summary_id) if campaign.summary_id else None
        return await posts.prompts(db, campaign.id) + ([listing] if listing else [])


async def prompt_on(store: Store, message_id: int) -> Post | None:
    async with store.database.glance() as db:
        post = await posts.by_message(db, message_id)
    return post if post and post.matter else None


async def _matter_of(sitting: Sitting, post_id: int) -> str:
    post = await posts.find(sitting.db, post_id)
    if post is None or post.campaign_id != sitting.campaign.id or post.matter is None:
        raise Refusal(SETTLED)
    return post.matter
