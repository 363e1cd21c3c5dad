"""Where each route of the panel leads."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from demesne_bot.render.cards import escape, pages
from demesne_bot.render.screens import Screen
from demesne_bot.service.home import choosing, giving, groups, referee, ruler
from demesne_bot.service.home.choosing import Stale
from demesne_bot.service.home.giving import Done
from demesne_bot.service.home.visits import Visit, key_of
from demesne_bot.service.reading import inbox
from demesne_rules.engine.audience import EVERYONE, Actor
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import domains_of, ruled_domain


def first_place(world: World, actor: Actor, name: str | None) -> str:
    """The named domain, or a player's only one. Anyone else starts at none."""
    public = world.seen_by(EVERYONE)
    if name is None and (actor.is_dm or len(domains_of(public, actor)) != 1):
        return ""
    return key_of(ruled_domain(public, actor, name).id)


async def main(visit: Visit) -> Screen:
    if visit.place:
        return await ruler.main(visit)
    if visit.actor.is_dm:
        return await referee.main(visit)
    if domains_of(visit.world.seen_by(EVERYONE), visit.actor):
        return ruler.which_domain(visit)
    page = await inbox.of(visit.store, visit.campaign_id, visit.actor, None)
    return Screen(page.cards, [])


_DRAWN: dict[str, Callable[..., Screen]] = {
    "group": groups.group,
    "order": choosing.order,
    "one": choosing.one,
    "decision": ruler.decision,
    "sheet": ruler.sheet,
    "goals": ruler.goals,
    "settings": referee.settings,
}
_AWAITED: dict[str, Callable[..., Awaitable[Screen | Done]]] = {
    "main": main,
    "give": giving.give,
    "filled": giving.filled,
    "confirm": giving.confirm,
    "cancel": giving.cancel,
    "news": ruler.news,
    "ready": ruler.ready,
    "desk": referee.desk,
    "approve": referee.approve,
    "bring": referee.bring,
    "preview": referee.preview,
    "advance": referee.advance,
    "run": referee.run,
    "pause": referee.pause,
    "resume": referee.resume,
    "undo": referee.undo,
    "take-back": referee.take_back,
}


async def take(visit: Visit, step: str, *arguments: object) -> Screen | Done:
    try:
        if step in _DRAWN:
            return await visit.work(lambda: _DRAWN[step](visit, *arguments))
        return await _AWAITED[step](visit, *arguments)
    except Stale as stale:
        return (await main(visit))._replace(note=escape(str(stale)))


async def after(visit: Visit, done: Done) -> Screen:
    """The first screen as it now stands, under the order's report if both fit in one message."""
    visit = replace(visit, at=await visit.store.snapshot(visit.campaign_id))
    home = await main(visit)
    stack = [*done.cards, *home.cards]
    if done.cards and len(pages(stack)) == 1:
        return home._replace(cards=stack)
    return home._replace(note=done.note)
