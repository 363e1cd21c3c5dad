"""A ruler's panel: how things stand, what waits, what is advised, and the ways to every order."""

from collections import Counter

from demesne_bot.render.cards import Card, cards, escape, markdown, section, timestamp, written
from demesne_bot.render.screens import Button, Choice, Row, Screen, menus
from demesne_bot.service.home.choosing import Stale, button_for, route_to
from demesne_bot.service.home.giving import Done
from demesne_bot.service.home.listings import ADVICE, ANSWERS, advice, answers, decisions
from demesne_bot.service.home.quoting import offered
from demesne_bot.service.home.visits import BACK, Visit, key_of
from demesne_bot.service.matters.asking import prompt_of
from demesne_bot.service.matters.wording import report_of
from demesne_bot.service.reading import inbox
from demesne_bot.service.turns import attendance
from demesne_bot.storage.tables import journal, members
from demesne_rules.campaign.possible import groups_of
from demesne_rules.campaign.turn import Advance
from demesne_rules.campaign.views.home import at_a_glance
from demesne_rules.engine.audience import EVERYONE, court, player
from demesne_rules.engine.ledger import Change
from demesne_rules.engine.matters import Request, waiting
from demesne_rules.engine.words.reports import Report
from demesne_rules.engine.words.text import counted
from demesne_rules.realm.domains.domains import domains_of
from demesne_rules.realm.goals.campaign_end import CampaignEnd, has_ended
from demesne_rules.realm.goals.goals import goals_of
from demesne_rules.realm.land.hexes import hex_numbers
from demesne_rules.realm.views.chronicle.campaign_end import standings_report
from demesne_rules.realm.views.chronicle.goals import court_goals, goals_in_brief
from demesne_rules.realm.views.sheet import domain_sheet

_MOST_WAITING = 5
_IN_A_ROW = 5


async def main(visit: Visit) -> Screen:
    if has_ended(visit.world):
        return await visit.work(lambda: _after_the_end(visit))
    domain, user = visit.domain, visit.actor.user or 0
    async with visit.store.database.glance() as db:
        turn = await journal.last_tagged(db, visit.campaign_id, Advance.tag)
        moves = (
            await journal.ledger_since(db, visit.campaign_id, turn.id, domain.id) if turn else []
        )
        member = (await members.of(db, visit.campaign_id, [user]))[user]
    return await visit.work(lambda: _main(visit, moves, member.ready_turn == visit.world.turn))


def _main(visit: Visit, moves: list[Change], is_ready: bool) -> Screen:
    world, view, domain = visit.world, visit.view, visit.domain
    open_ = [(matter, matter.title(world)) for matter in decisions(visit)]
    waits = [escape(title) for _, title in open_[:_MOST_WAITING]]
    if more := len(open_[_MOST_WAITING:]):
        waits.append(f"and {more} more")
    askers = {court(domain.id), *map(player, domain.players)}
    asked = sum(request.asker in askers for request in waiting(world, Request))
    advised = advice(visit)
    reasons = (f"**{escape(c.label)}**: {escape(c.effect)}." for c, _ in advised)
    blocks = [
        _when(visit),
        escape(goals_in_brief(view, domain.id)),
        "\n".join(map(markdown, at_a_glance(view, domain, moves))),
        section("Waiting for your answer", waits),
        f"With the DM: {counted(asked, 'request')}." if asked else "",
        section("Your council advises", reasons),
        "" if waits or advised else "Nothing presses. Give any orders you like, or none.",
    ]
    *stack, last = written(f"{domain.name} · {world.today.name}", blocks)
    footer = "+ and − cover the last turn's results, and all since." if moves else ""
    alike = Counter(title for _, title in open_)
    choices = (
        Choice(
            title, f"decision:{each.id}", _gist(report_of(world, each)) if alike[title] > 1 else ""
        )
        for each, title in open_
    )
    rows: list[Row] = [
        *menus("Answer a decision", choices, most=1),
        [button_for(visit, ADVICE, each) for each in advised],
        [Button(group, f"group:{group}", "primary") for group in groups_of(world, domain)],
        *_in_rows(_ways(visit, is_ready)),
    ]
    return Screen([*stack, last.with_(footer=footer)], rows)


def _gist(prompt: Report) -> str:
    return prompt.text or prompt.opening


def _after_the_end(visit: Visit) -> Screen:
    stack = cards(court_goals(visit.view, visit.domain))
    if standings := visit.view.one(CampaignEnd).standings:
        stack += cards(standings_report(visit.view, standings))
    return Screen(stack, [_ways(visit, is_ready=False)])


def _in_rows(buttons: list[Button]) -> list[list[Button]]:
    return [buttons[start : start + _IN_A_ROW] for start in range(0, len(buttons), _IN_A_ROW)]


def _when(visit: Visit) -> str:
    campaign, turn = visit.at.campaign, f"Turn {visit.world.turn:,}"
    if campaign.next_turn_at is None:
        return f"{turn} ends when the DM advances it."
    if campaign.agenda.held:
        return f"{turn} is over, and waits for a ruling by the DM."
    end = campaign.agenda.early_at or campaign.next_turn_at
    return f"{turn} ends {timestamp(end)}."


def _ways(visit: Visit, is_ready: bool) -> list[Button]:
    ways = [Button("Map", "map")] if hex_numbers(visit.view) else []
    ways += [Button("Sheet", "sheet"), Button("News", "news")]
    goes_on = not has_ended(visit.world)
    if goes_on and goals_of(visit.view, visit.domain.id):
        ways.append(Button("Goals", "goals"))
    if goes_on and visit.actor.user in visit.domain.players:
        turn = visit.world.turn
        ready = Button("Ready", f"ready:{turn}:yes", "success")
        ways.append(Button("Not ready", f"ready:{turn}:no") if is_ready else ready)
    if visit.actor.is_dm:
        ways.append(Button("DM", "at:"))
    elif len(domains_of(visit.world, visit.actor)) > 1:
        ways.append(Button("Domains", "at:"))
    return ways


def domain_choices(visit: Visit) -> list[Choice]:
    """Those with players first."""
    ruled = domains_of(visit.world.seen_by(EVERYONE), visit.actor)
    ruled.sort(key=lambda domain: not domain.players)
    return [Choice(domain.name, f"at:{key_of(domain.id)}") for domain in ruled]


def which_domain(visit: Visit) -> Screen:
    card = Card(title="Which domain?", body="In a domain's court, /home opens that one.")
    return Screen([card], menus("Choose a domain", domain_choices(visit)))


def decision(visit: Visit, matter_id: str) -> Screen:
    matter = next((each for each in decisions(visit) if each.id == matter_id), None)
    if matter is None:
        raise Stale
    *stack, last = cards(report_of(visit.world, matter))
    last = last.with_(body=f"{last.body}\n\n{prompt_of(visit.at, matter).guidance}")
    ways = [
        Button(offer.candidate.label, route_to(visit, ANSWERS, offer), "primary")
        for offer in offered(visit, answers(visit, matter))
    ]
    return Screen([*stack, last], [*_in_rows(ways), [BACK]])


def sheet(visit: Visit) -> Screen:
    return Screen(cards(domain_sheet(visit.view, visit.domain), visit.world.today), [[BACK]])


def goals(visit: Visit) -> Screen:
    return Screen(cards(court_goals(visit.view, visit.domain)), [[BACK]])


async def news(visit: Visit) -> Screen:
    page = await inbox.of(visit.store, visit.campaign_id, visit.actor, visit.domain.name)
    return Screen(page.cards, [[BACK]])


async def ready(visit: Visit, turn: str, answer: str) -> Done:
    if int(turn) != visit.world.turn:
        raise Stale
    store, campaign_id = visit.store, visit.campaign_id
    return Done(await attendance.set_ready(store, campaign_id, visit.actor, answer == "yes"))
