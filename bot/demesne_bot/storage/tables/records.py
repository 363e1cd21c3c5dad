"""A domain's past: its ledger and its activity log."""

from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from demesne_bot.storage.schema import activity, journal, ledger
from demesne_rules.engine.ledger import Activity, Change


async def activity_of(
    db: AsyncConnection, campaign_id: int, domain: str, most: int
) -> list[Activity]:
    """The domain's latest lines, newest first."""
    query = select(*(activity.c[name] for name in Activity._fields)).join(journal)
    query = query.where(journal.c.campaign_id == campaign_id, activity.c.domain == domain)
    return [
        Activity(*row) for row in await db.execute(query.order_by(activity.c.id.desc()).limit(most))
    ]


async def ledger_lines(
    db: AsyncConnection,
    campaign_id: int,
    domain: str,
    figure: str | None,
    most: int | None,
    skip: int,
) -> list[Change]:
    """The domain's lines, or those of one figure, newest first."""
    query = select(*(ledger.c[name] for name in Change._fields)).join(journal)
    query = query.where(journal.c.campaign_id == campaign_id, ledger.c.domain == domain)
    if figure is not None:
        query = query.where(ledger.c.figure == figure)
    query = query.order_by(ledger.c.id.desc()).limit(most).offset(skip)
    return [Change(*row) for row in await db.execute(query)]


async def ledger_sizes(db: AsyncConnection, campaign_id: int, domain: str) -> dict[str, int]:
    """How many lines each figure has, the busiest first."""
    query = select(ledger.c.figure, func.count()).join(journal).group_by(ledger.c.figure)
    query = query.where(journal.c.campaign_id == campaign_id, ledger.c.domain == domain)
    rows = await db.execute(query.order_by(func.count().desc(), ledger.c.figure))
    return dict(rows.all())


async def closing_figures(
    db: AsyncConnection, campaign_id: int, domain: str, figure: str
) -> list[tuple[int, int]]:
    """Each week in which the figure moved, with what it stood at afterwards."""
    query = select(ledger.c.week, ledger.c.after).join(journal).order_by(ledger.c.id)
    query = query.where(
        journal.c.campaign_id == campaign_id, ledger.c.domain == domain, ledger.c.figure == figure
    )
    return list({row.week: row.after for row in await db.execute(query)}.items())
