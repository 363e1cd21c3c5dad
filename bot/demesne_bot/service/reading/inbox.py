"""A ruler's inbox: what they must decide, by when, and what happened since they last read it."""

from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple

from demesne_bot.render.cards import Card, escape, section, written
from demesne_bot.service.matters.asking import posts_asking, prompt_of
from demesne_bot.service.reading import recap
from demesne_bot.service.reading.recap import Linker
from demesne_bot.service.store import Sitting, Store
from demesne_bot.service.turns.clock import outlook
from demesne_bot.storage.tables import bookmarks, journal, news
from demesne_bot.storage.tables.bookmarks import Bookmark
from demesne_rules.engine.audience import EVERYONE, Actor, Audience, court, player
from demesne_rules.engine.matters import Matter, Request, Stage, waiting
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import counted
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.corulers import Invitation
from demesne_rules.realm.domains.domains import Domain, name_of, ruled_domain

_UNRULED_POSTS = 4


class Turning(NamedTuple):
    """A way from one page to a turn of a domain's news."""

    label: str
    handle: str
    turn: int


class Page(NamedTuple):
    cards: list[Card]
    turnings: Sequence[Turning] = ()


async def of(store: Store, campaign_id: int, actor: Actor, name: str | None) -> Page:
    """For the named domain, or else for each that the actor plays."""
    async with store.reading(campaign_id) as sitting:
        world = sitting.world
        asked = _requests(world, [player(actor.user)] if actor.user else [])
        invited = _invitations(world, actor)
        if (asked or invited) and name is None and not _own(world, actor):
            blocks = [*invited, section("With the DM", asked)]
            return Page(written("You rule no domain yet", blocks))
        domains = _meant(world, actor, name)
        link, stack = await recap.linker(sitting), []
        if invited:
            stack += written("You are invited", invited)
        read: list[Bookmark] = []
        starts = []
        for domain in domains:
            # A DM who looks in is shown all that any of its rulers would be.
            users = [user for user in domain.players if user == actor.user] or domain.players
            marks = await bookmarks.of(sitting.db, campaign_id, domain.id, users)
            read += (mark for mark in marks if mark.user_id == actor.user)
            starts.append(min((mark.start(world.turn) or 0 for mark in marks), default=0))
            stack += await _to_decide(sitting, domain, actor, link)
            if domain.players:
                stack += await recap.since(sitting, domain, starts[-1], link)
            else:
                filed = await news.latest(sitting.db, campaign_id, court(domain.id), _UNRULED_POSTS)
                stack += [card for post in filed for card in post.body.shown]
        stack += await recap.meanwhile(sitting, min(starts), link)
        latest = await journal.last(sitting.db, campaign_id)
    if any(mark.turn > world.turn for mark in read):
        now = f"It is {escape(world.today.name)} again, in turn {world.turn:,}."
        stack.insert(0, Card(title="The date has gone back", body=now))
    await _mark_read(store, read, world.turn, latest.id)
    return Page(stack, _earlier(domains, world.turn))


async def of_turn(
    store: Store, campaign_id: int, actor: Actor, name: str | None, turn: int
) -> Page:
    """Looking back moves no bookmark."""
    async with store.reading(campaign_id) as sitting:
        world = sitting.world
        domain = ruled_domain(world.seen_by(EVERYONE), actor, name)
        if turn > world.turn:
            raise Refusal(f"Turn {turn:,} has not come: this is turn {world.turn:,}.")
        ways = (("Earlier", turn - 1), ("Later", turn + 1))
        return Page(
            await recap.of_turn(sitting, domain, turn),
            [Turning(label, _handle(domain), to) for label, to in ways if 1 <= to <= world.turn],
        )


async def turned_to(store: Store, campaign_id: int, actor: Actor, handle: str, turn: int) -> Page:
    for domain in (await store.snapshot(campaign_id)).world.all(Domain):
        if _handle(domain) == handle:
            return await of_turn(store, campaign_id, actor, domain.name, turn)
    raise Refusal("That domain is no more.")


def _handle(domain: Domain) -> str:
    """A domain's id holds a name, which may not fit in a button's id."""
    return sha256(domain.id.encode()).hexdigest()[:16]


def _own(world: World, actor: Actor) -> list[Domain]:
    return [each for each in world.seen_by(EVERYONE).all(Domain) if actor.user in each.players]


def _meant(world: World, actor: Actor, name: str | None) -> list[Domain]:
    own = _own(world, actor)
    return own if own and name is None else [ruled_domain(world.seen_by(EVERYONE), actor, name)]


def _earlier(domains: Sequence[Domain], turn: int) -> list[Turning]:
    if turn == 1:
        return []
    if len(domains) == 1:
        return [Turning("Earlier turns", _handle(domains[0]), turn - 1)]
    return [Turning(f"Earlier turns: {each.name}", _handle(each), turn - 1) for each in domains]


async def _mark_read(store: Store, marks: Sequence[Bookmark], turn: int, latest: int) -> None:
    for mark in marks:
        moved = mark.with_(turn=turn, read_after=mark.start(turn), read_through=latest)
        if moved != mark:
            async with store.changing(mark.campaign_id) as sitting:
                await bookmarks.save(sitting.db, moved)


async def _to_decide(sitting: Sitting, domain: Domain, actor: Actor, link: Linker) -> list[Card]:
    world, own = sitting.world, court(domain.id)
    matters = world.where(Matter, "audience", own)
    asked = await posts_asking(sitting, matters)
    decisions = [
        f"{link(asked.get(matter.id), escape(matter.title(world)))}\n"
        + prompt_of(sitting, matter).guidance
        for matter in matters
    ]
    requests = _requests(world, [own, *(player(u) for u in domain.players if u == actor.user)])
    state = f"{counted(len(decisions), 'decision')} to make" if decisions else "nothing to decide"
    blocks = [*decisions, section("With the DM", requests), outlook(sitting.campaign)]
    return written(f"{domain.name}: {state}", blocks)


def _invitations(world: World, actor: Actor) -> list[str]:
    return [
        f"You may share the rule of **{escape(name_of(world, matter.question.domain))}**. "
        f"`/domain join` accepts, until the end of turn {matter.last_turn:,}."
        for matter in world.where(Matter, "stage", Stage.REQUEST)
        if isinstance(matter.question, Invitation) and matter.question.user == actor.user
    ]


def _requests(world: World, askers: Sequence[Audience]) -> list[str]:
    return [
        f"Your request {escape(request.subject(world))}"
        for request in waiting(world, Request)
        if request.asker in askers
    ]
