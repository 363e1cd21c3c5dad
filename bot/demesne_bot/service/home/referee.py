"""The DM's panel: the desk, who is ready, the clock and the settings."""

from collections import Counter

from demesne_bot.render.cards import Card, cards, escape, section, written
from demesne_bot.render.screens import Button, Choice, Menu, Row, Screen, menus
from demesne_bot.service import undo as undoing
from demesne_bot.service.home.giving import Done
from demesne_bot.service.home.listings import (
    RULE_SYSTEMS,
    candidate_key,
    candidates_in,
    listed_in,
    setting_label,
)
from demesne_bot.service.home.ruler import domain_choices
from demesne_bot.service.home.visits import BACK, HOME, Visit
from demesne_bot.service.matters import desk as desks
from demesne_bot.service.turns import clock
from demesne_bot.service.turns.agenda import unready
from demesne_bot.service.turns.attendance import readiness
from demesne_rules.campaign.configuration import settings_of
from demesne_rules.campaign.systems import SYSTEMS
from demesne_rules.engine.audience import DM
from demesne_rules.engine.matters import Matter, Stage
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import capital, counted, listed, some
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.goals.campaign_end import has_ended

_MOST_WAITING = 5


async def main(visit: Visit) -> Screen:
    visit.actor.must_be_dm()
    world = visit.world
    async with visit.store.reading(visit.campaign_id) as sitting:
        when, late = await readiness(sitting), await unready(sitting)
    ready = [escape(each.name) for each in world.all(Domain) if each.players and each not in late]
    matters = world.where(Matter, "audience", DM)
    waits = [escape(matter.title(world)) for matter in matters[:_MOST_WAITING]]
    if more := len(matters[_MOST_WAITING:]):
        waits.append(f"and {more} more")
    blocks = [
        f"Turn {world.turn:,}. {when}",
        f"Ready or away: {some(ready)}." if ready else "",
        section("On your desk", waits) or "Your desk is clear.",
    ]
    title = f"The DM's panel · {world.today.name}"
    if has_ended(world):
        ways = [Button("Undo", "undo", "primary"), Button("Map", "map")]
        blocks = [
            f"{when} `/campaign end` publishes the standings, and `/campaign reopen` plays on."
        ]
        domains = menus("Open a domain's panel", domain_choices(visit), most=3)
        return Screen(written(title, blocks), [ways, *domains])
    is_paused = visit.at.campaign.next_turn_at is None
    rows: list[Row] = [
        [
            Button("Preview", "preview", "primary"),
            Button("Advance", "advance", "primary"),
            Button("Undo", "undo", "primary"),
        ],
        [
            Button(f"Desk ({len(matters)})" if matters else "Desk", "desk"),
            Button("Start the clock", "resume") if is_paused else Button("Pause", "pause"),
            Button("Settings", "settings"),
            Button("Map", "map"),
        ],
        *menus("Open a domain's panel", domain_choices(visit), most=3),
    ]
    return Screen(written(title, blocks), rows)


async def desk(visit: Visit) -> Screen:
    stack, docket = await desks.inbox(visit.store, visit.campaign_id, visit.actor)
    if docket is None:
        return Screen(stack, [[BACK]])
    titles = enumerate(docket.matters.items(), 1)
    choices = (Choice(f"{number}. {title}", f"bring:{key}") for number, (key, title) in titles)
    ways = [Button(label, route, "success") for route, label in docket.approvals.items()]
    return Screen(stack, [*menus("Open one to read, edit or drop", choices), [*ways, BACK]])


async def approve(visit: Visit, entry_id: str, newest: str, which: str) -> Done:
    done = await desks.approve_shown(
        visit.store,
        visit.campaign_id,
        visit.actor,
        visit.token,
        entry_id=int(entry_id),
        newest=newest,
        requests=which == "all",
    )
    return Done(done)


async def bring(visit: Visit, matter: str) -> Done:
    await desks.bring(visit.store, visit.campaign_id, visit.actor, [matter])
    return Done("It is now at the foot of the desk's channel.")


async def preview(visit: Visit) -> Screen:
    stack = await clock.preview(visit.store, visit.campaign_id, visit.actor)
    return Screen(stack, [[_run(visit), BACK]])


async def advance(visit: Visit) -> Screen:
    visit.actor.must_be_dm()
    async with visit.store.reading(visit.campaign_id) as sitting:
        blocks = [await readiness(sitting)]
    decisions = visit.world.where(Matter, "stage", Stage.DECISION)
    if due := sum(matter.last_turn <= visit.world.turn for matter in decisions):
        blocks.append(f"{counted(due, 'unanswered decision')} will take the default.")
    return Screen(written(f"Run turn {visit.world.turn:,} now?", blocks), [[_run(visit), BACK]])


def _run(visit: Visit) -> Button:
    return Button("Run the turn", f"run:{visit.world.turn}", "danger")


async def run(visit: Visit, turn: str) -> Done:
    store, campaign_id = visit.store, visit.campaign_id
    return Done(await clock.advance_anyway(store, campaign_id, visit.actor, visit.token, int(turn)))


async def pause(visit: Visit) -> Done:
    return Done(await clock.pause(visit.store, visit.campaign_id, visit.actor))


async def resume(visit: Visit) -> Done:
    return Done(await clock.resume(visit.store, visit.campaign_id, visit.actor))


async def undo(visit: Visit, reach: str = undoing.Reach.ORDER.name) -> Screen:
    first, last, has_turn, stack = await undoing.preview(
        visit.store, visit.campaign_id, visit.actor, undoing.Reach[reach]
    )
    ways = [Button("Take back", f"take-back:{first}:{last}:same", "danger")]
    if has_turn:
        ways.append(
            Button("Take back with fresh dice", f"take-back:{first}:{last}:fresh", "danger")
        )
    others = [Choice(capital(r), f"undo:{r.name}") for r in undoing.Reach if r.name != reach]
    return Screen(stack, [Menu("Take back something else", others), [*ways, BACK]])


async def take_back(visit: Visit, first: str, last: str, dice: str) -> Done:
    done = await undoing.undo(
        visit.store, visit.campaign_id, visit.actor, int(first), int(last), dice == "fresh"
    )
    return Done("", [done])


def settings(visit: Visit, group: str = "") -> Screen:
    visit.actor.must_be_dm()
    every = settings_of(visit.world)
    in_play = listed(
        [each.name for each in SYSTEMS if each in visit.world.in_play.systems] or ["none"]
    )
    if not group:
        sizes = Counter(setting.group for setting in every)
        lines = [Line("Rule systems", in_play)]
        lines += [Line(capital(name), counted(size, "setting")) for name, size in sizes.items()]
        groups = zip(lines, (RULE_SYSTEMS, *sizes), strict=True)
        choices = [Choice(line.label, f"settings:{name}") for line, name in groups]
        return Screen(
            cards(Report("Settings", lines=lines)), [Menu("Choose a group", choices), [BACK]]
        )
    if group == RULE_SYSTEMS:
        stack = [Card(title="Rule systems", body=f"In play: **{in_play}**.")]
    else:
        lines = [Line(setting_label(each), each.value) for each in every if each.group == group]
        stack = cards(Report(f"Settings · {capital(group)}", lines=lines))
    choices = [
        Choice(each.label, f"one:{group}:{candidate_key(each)}", each.effect)
        for each in candidates_in(listed_in(visit, group))
    ]
    return Screen(stack, [*menus("Change one", choices), [Button("Back", "settings"), HOME]])
