"""Who is ready for the next turn, who wants reminders, and who has fallen silent."""

from demesne_bot.render.cards import Card, escape, timestamp, written
from demesne_bot.service.store import Sitting, Store
from demesne_bot.service.turns.agenda import plan, unready
from demesne_bot.service.turns.clock import outlook
from demesne_bot.storage.tables import journal, members
from demesne_rules.engine.audience import Actor
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import counted, listed
from demesne_rules.realm.desk.standing import is_away
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.goals.campaign_end import must_go_on

_NAMES_SHOWN = 8


async def set_ready(store: Store, campaign_id: int, actor: Actor, ready: bool) -> str:
    async with store.changing(campaign_id) as sitting:
        must_go_on(sitting.world)
        await _note(sitting, actor, ready_turn=sitting.world.turn if ready else 0)
        await plan(sitting)
        state = f"You are {'' if ready else 'not '}ready for turn {sitting.world.turn} to end."
        return f"{state} {await readiness(sitting)}"


async def readiness(sitting: Sitting) -> str:
    """Markdown on when the next turn runs, and on whom it waits for."""
    if sitting.campaign.agenda.ended:
        return outlook(sitting.campaign)
    if early_at := sitting.campaign.agenda.early_at:
        return f"Every ruler is ready, so the turn runs {timestamp(early_at)}."
    names = [escape(domain.name) for domain in await unready(sitting)]
    if rest := len(names[_NAMES_SHOWN:]):
        names[_NAMES_SHOWN:] = [f"{rest} more"]
    who = f"Not ready yet: {listed(names)}." if names else "No ruler is keeping it waiting."
    return f"{outlook(sitting.campaign)} {who}"


async def set_reminders(store: Store, campaign_id: int, actor: Actor, on: bool | None) -> str:
    """With None, turn them from on to off or back."""
    async with store.changing(campaign_id) as sitting:
        user = actor.user or 0
        if on is None:
            on = not (await members.of(sitting.db, campaign_id, [user]))[user].reminders
        await _note(sitting, actor, reminders=on)
    if on:
        return (
            "Reminders are on: you get one before a turn ends, if a decision would lapse with it."
        )
    return "Reminders are off in this campaign. Type /reminders again to have them back."


async def _note(sitting: Sitting, actor: Actor, **changes: object) -> None:
    user = actor.user
    if user is None or not any(user in domain.players for domain in sitting.world.all(Domain)):
        raise Refusal("That is for rulers, and you rule no domain here.")
    member = (await members.of(sitting.db, sitting.campaign.id, [user]))[user]
    await members.save(sitting.db, [member.with_(**changes)])


async def silent(store: Store, campaign_id: int, actor: Actor, turns: int) -> list[Card]:
    """The players who have done nothing in this turn or the `turns` before it, longest first."""
    actor.must_be_dm()
    async with store.reading(campaign_id) as sitting:
        world = sitting.world
        domains: dict[int, list[str]] = {}
        for domain in world.all(Domain):
            for player in domain.players:
                away = " (away)" if is_away(world, domain.id) else ""
                domains.setdefault(player, []).append(f"**{escape(domain.name)}**{away}")
        found = []
        for user, member in (await members.of(sitting.db, campaign_id, domains)).items():
            last = await journal.last_by(sitting.db, campaign_id, user)
            heard = max(last.turn if last else 0, member.ready_turn)
            if world.turn - max(heard, member.seated_turn) > turns:
                when = f"last heard from in turn {heard}" if heard else "never heard from"
                when += f", {timestamp(last.at, 'R')}" if last and last.turn == heard else ""
                found.append((heard, f"<@{user}> of {listed(domains[user])}: {when}"))
    span = f"this turn or the {counted(turns, 'turn')} before it" if turns else "this turn"
    if not found:
        return written(
            "Nobody is silent", [f"Every player has acted, or arrived, in {span}."], "good"
        )
    advice = (
        "Standing orders answer for them meanwhile. /domain away with a domain's name puts it in a "
        "caretaker's hands, and /dm handover gives a domain to someone else."
    )
    lines = "\n".join(line for _, line in sorted(found))
    return written("Silent players", [f"These have done nothing in {span}.", lines, advice])
