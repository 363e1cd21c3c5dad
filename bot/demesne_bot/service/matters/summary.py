"""One list of all that waits on the desk, which a busy turn posts and the DM's inbox shows."""

from collections.abc import Iterator
from typing import NamedTuple

from demesne_bot.render.cards import (
    Card,
    abridged,
    cards,
    escape,
    first_page,
    pages,
    section,
    timestamp,
    written,
)
from demesne_bot.render.contents import Contents, Docket
from demesne_bot.service.matters.wording import outline_of
from demesne_bot.service.posts.pings import pinging_dms
from demesne_bot.service.posts.posting import add, destination
from demesne_bot.service.store import Sitting, Snapshot
from demesne_bot.storage.tables import journal, posts
from demesne_rules.engine.audience import DM
from demesne_rules.engine.matters import Judged, Matter, Request, Stage
from demesne_rules.engine.words.reports import Report
from demesne_rules.engine.words.text import counted, listed
from demesne_rules.engine.world import World

_GIST = 110


class Summary(NamedTuple):
    cards: list[Card]
    docket: Docket | None


def on_the_desk(world: World) -> list[Matter]:
    """What the DM must judge, and then the decisions of domains without a player."""
    waiting = [m for m in world.all(Matter) if destination(world, m.audience) == DM]
    return sorted(waiting, key=lambda matter: matter.stage is Stage.DECISION)


async def of(sitting: Sitting, *, in_one_message: bool = False) -> Summary:
    """Oldest first. For one message it gives up the gists before it gives up a title."""
    world = sitting.world
    waiting = on_the_desk(world)
    if not waiting:
        return Summary(
            cards(Report("The desk is clear", "Nothing waits for you.", tone="good")), None
        )
    reports = {matter.id: outline_of(world, matter) for matter in waiting}
    counts = [
        counted(count, stage)
        for stage in (Stage.EVENT, Stage.REQUEST)
        if (count := len(world.where(Matter, "stage", stage)))
    ]
    title = f"To approve: {listed(counts)}" if counts else "Nothing is left to approve"
    unruled = "These will settle themselves, for domains without a player"

    def listing(*, gists: bool) -> list[Card]:
        lines: dict[bool, list[str]] = {True: [], False: []}
        for number, matter in enumerate(waiting, 1):
            judged = matter.audience == DM
            line = _line(sitting, matter, reports[matter.id], gists and judged)
            lines[judged].append(f"`{number}` {line}")
        return written(title, ["\n".join(lines[True]), section(unruled, lines[False])])

    stack = listing(gists=True)
    if in_one_message and len(pages(stack)) > 1:
        stack = listing(gists=False)
    titles = {matter: report.title for matter, report in reports.items()}
    return Summary(stack, Docket(approvals=await _approvals(sitting), matters=titles))


def _notes(at: Snapshot, matter: Matter) -> Iterator[str]:
    """What the DM should know before approving it along with the rest."""
    if matter.audience != DM:
        return
    if not isinstance(matter.question, Request):
        if _has_gap(at.world, matter):
            yield "has a blank, so it waits to be answered on its own"
        elif not _in_bulk(at.world, matter):
            yield "waits to be answered on its own"
    elif _has_gap(at.world, matter):
        yield "request, to answer on its own"
    else:
        yield (
            "request; approving means that it succeeds" if matter.question.is_attempt else "request"
        )
    if due := at.campaign.agenda.approvals.get(matter.id):
        yield f"publishes itself {timestamp(due, 'R')}"
    elif matter.last_turn <= at.world.turn:
        yield "last turn to answer"


def _line(at: Snapshot, matter: Matter, report: Report, gist: bool) -> str:
    notes = "; ".join(_notes(at, matter))
    note = f" ({notes})" if notes else ""
    if not gist:
        return escape(report.title) + note
    figures = "; ".join(f"{line.label}: {line.value}" for line in report.lines if line.value)
    text = abridged(figures or report.text, _GIST, "…")
    return f"**{escape(report.title)}**{note} · {escape(text)}"


def _has_gap(world: World, matter: Matter) -> bool:
    return (
        isinstance(matter.question, Judged)
        and matter.audience == DM
        and bool(matter.question.gap(world))
    )


def _in_bulk(world: World, matter: Matter) -> bool:
    singly = isinstance(matter.question, Judged) and matter.question.singly
    return not (singly or _has_gap(world, matter))


async def _approvals(sitting: Sitting) -> dict[str, str]:
    """Each button names the journal's last entry and the newest matter, and so what was shown."""
    world = sitting.world
    judged = [m for m in world.where(Matter, "audience", DM) if _in_bulk(world, m)]
    if not judged:
        return {}
    shown = f"{(await journal.last(sitting.db, sitting.campaign.id)).id}:{judged[-1].id}"
    approvals = {f"approve:{shown}:all": "Approve all"}
    if len({matter.stage for matter in judged}) > 1:
        approvals[f"approve:{shown}:events"] = "Approve the events only"
    return approvals


async def post(sitting: Sitting, entry_id: int | None, *, calls_dms: bool) -> None:
    await _retire(sitting)
    contents = await _contents(sitting)
    contents = pinging_dms(sitting.campaign, contents) if calls_dms else contents
    made = await add(sitting, DM, contents, entry_id)
    sitting.campaign = sitting.campaign.with_(summary_id=made.id)


async def refresh(sitting: Sitting) -> None:
    """Keep the posted summary true, until the desk is clear."""
    if (standing := await _standing(sitting)) is not None:
        fresh = await _contents(sitting)
        body = standing.body.with_(cards=fresh.cards, docket=fresh.docket)
        if body.cards != standing.body.cards or body.docket != standing.body.docket:
            await posts.rewrite(sitting.db, standing, body)
        if body.docket is not None:
            return
    sitting.campaign = sitting.campaign.with_(summary_id=None)


async def restore(sitting: Sitting) -> None:
    """After an undo that withdrew the summary, while matters that only it showed still wait."""
    if sitting.campaign.summary_id is None:
        waiting = [matter.id for matter in sitting.world.where(Matter, "audience", DM)]
        if len(await posts.prompts_of(sitting.db, sitting.campaign.id, waiting)) < len(waiting):
            await post(sitting, None, calls_dms=False)


async def _retire(sitting: Sitting) -> None:
    if (standing := await _standing(sitting)) is not None:
        pointer = Card(body="*A newer summary follows.*")
        await posts.rewrite(sitting.db, standing, Contents(cards=(pointer,)))


async def _standing(sitting: Sitting) -> posts.Post | None:
    summary_id = sitting.campaign.summary_id
    found = None if summary_id is None else await posts.find(sitting.db, summary_id)
    return None if found is None or found.body.withdrawn else found


async def _contents(sitting: Sitting) -> Contents:
    stack, docket = await of(sitting, in_one_message=True)
    return Contents(cards=first_page(stack, "/inbox lists the rest."), docket=docket)
