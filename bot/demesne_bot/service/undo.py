"""Taking back the last order, from the images of what it overwrote."""

from dataclasses import replace
from typing import NamedTuple

from demesne_bot.render.cards import Card, cards, escape, timestamp
from demesne_bot.render.contents import WITHDRAWN
from demesne_bot.service.campaigns import new_secret
from demesne_bot.service.clock import reschedule
from demesne_bot.service.orders import commit, opened_by, prompts_closed_by
from demesne_bot.service.posting import post_cards, post_prompts, refresh_prompts
from demesne_bot.service.store import Sitting, Store
from demesne_bot.storage import journal, posts
from demesne_bot.storage.journal import Entry
from demesne_rules.beginning import Begin
from demesne_rules.core.audience import DM, Actor
from demesne_rules.core.domains import name_of
from demesne_rules.core.game import Game
from demesne_rules.core.ledger import Change, moved
from demesne_rules.core.refusal import Refusal
from demesne_rules.core.reports import Line, Report, Section
from demesne_rules.core.text import counted
from demesne_rules.core.world import World
from demesne_rules.turn import Advance

_DOMAINS_SHOWN = 6


class Preview(NamedTuple):
    entry_id: int
    is_turn: bool
    card: Card


async def preview(store: Store, campaign_id: int, actor: Actor) -> Preview:
    async with store.reading(campaign_id) as sitting:
        entry = await _last(sitting, actor)
        changes = await journal.ledger_of(sitting.db, entry.id)
        withdrawn = len(await posts.of_entry(sitting.db, entry.id))
    is_turn = entry.tag == Advance.tag
    lines = [Line(f"{counted(withdrawn, 'post')} will be withdrawn.")] * bool(withdrawn)
    if is_turn:
        lines.append(
            Line("The clock will pause. Unless you take fresh dice, the turn will repeat.")
        )
    report = Report("Take this back?", entry.summary, lines)
    sections = _reversed(sitting.world, changes)
    if rest := len(sections[_DOMAINS_SHOWN:]):
        sections[_DOMAINS_SHOWN:] = [Section("And", [Line(counted(rest, "more domain"))])]
    card = cards(replace(report, sections=sections), entry.week)[0]
    who = f"<@{entry.user_id}>" if entry.user_id else "The clock"
    return Preview(entry.id, is_turn, card.with_(body=f"{who}, {timestamp(entry.at)}\n{card.body}"))


async def undo(
    store: Store, campaign_id: int, actor: Actor, entry_id: int, fresh_dice: bool
) -> Card:
    """Take back the entry that was previewed, provided that it is still the last."""
    async with store.changing(campaign_id) as sitting:
        db = sitting.db
        entry = await _last(sitting, actor)
        if entry.id != entry_id:
            raise Refusal("That is no longer the last order. Type /dm undo to see what is.")
        game = Game(sitting.world, actor, sitting.dice)
        for kind, key, entity in await journal.strike(db, entry.id):
            game.set(kind, key, entity)
        outcome = game.finish(entry.summary)
        withdrawn = await posts.of_entry(db, entry.id)
        withdrawn += await prompts_closed_by(sitting, outcome.edits)
        for post in await posts.closed_by(db, entry.id):
            await posts.rewrite(db, post, post.body.closed("Taken back, and asked again below"))
        for post in withdrawn:
            await posts.rewrite(db, post, WITHDRAWN)
        await commit(sitting, outcome)

        card = Card(title="Taken back", body=f"{escape(entry.summary)}\nUndone by <@{actor.user}>.")
        await post_cards(sitting, DM, [card])
        if fresh_dice:
            sitting.campaign = sitting.campaign.with_(secret=new_secret())
        if entry.tag == Advance.tag and sitting.campaign.next_turn_at is not None:
            await reschedule(sitting, None)
        await post_prompts(sitting, opened_by(outcome.edits), unpinged=[DM])
        await refresh_prompts(sitting)
        return card


async def _last(sitting: Sitting, actor: Actor) -> Entry:
    actor.must_be_dm()
    entry = await journal.last(sitting.db, sitting.campaign.id)
    if entry.tag == Begin.tag:
        raise Refusal("There is nothing to take back: no order has been given.")
    return entry


def _reversed(world: World, changes: list[Change]) -> list[Section]:
    """Each figure that moved, from what it is now to what it will be again."""
    figures: dict[str, dict[str, tuple[int, int]]] = {}
    for change in changes:
        of_domain = figures.setdefault(name_of(world, change.domain), {})
        _, first = of_domain.get(change.figure, (0, change.before))
        of_domain[change.figure] = change.after, first
    return [
        Section(name, [moved(figure, *values) for figure, values in of_domain.items()][:8])
        for name, of_domain in figures.items()
    ]
