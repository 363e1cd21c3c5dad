"""A domain's past: its ledger and its activity log.

Ordering by the journal's id first lets SQLite stop at the end of a page, without sorting the rest.
"""

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from demesne_bot.storage.schema import activity, journal, ledger
from demesne_rules.engine.ledger import Activity, Change


async def activity_of(
    db: AsyncConnection, campaign_id: int, domain: str, most: int
) -> list[Activity]:
    """The domain's latest lines, newest first."""
    query = select(*(activity.c[name] for name in Activity._fields)).join(journal)
    query = query.where(journal.c.campaign_id == campaign_id, activity.c.domain == domain)
    query = query.order_by(journal.c.id.desc(), activity.c.id.desc()).limit(most)
    return [Activity(*row) for row in await db.execute(query)]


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
    query = query.where(*_lines_of(campaign_id, domain, figure)).limit(most).offset(skip)
    query = query.order_by(journal.c.id.desc(), ledger.c.id.desc())
    return [Change(*row) for row in await db.execute(query)]


async def ledger_size(
    db: AsyncConnection, campaign_id: int, domain: str, figure: str | None
) -> int:
    query = select(func.count()).join_from(ledger, journal)
    return (await db.execute(query.where(*_lines_of(campaign_id, domain, figure)))).scalar_one()


async def ledger_figures(db: AsyncConnection, campaign_id: int, domain: str) -> list[str]:
    """Those that have lines, the busiest first."""
    query = select(ledger.c.figure).join(journal).where(*_lines_of(campaign_id, domain, None))
    query = query.group_by(ledger.c.figure).order_by(func.count().desc(), ledger.c.figure)
    return list(await db.scalars(query))


async def closing_figures(
    db: AsyncConnection, campaign_id: int, domain: str, figure: str
) -> list[tuple[int, int]]:
    """Each week in which the figure moved, with what it stood at afterwards."""
    query = select(ledger.c.week, ledger.c.after).join(journal).order_by(ledger.c.id)
    query = query.where(*_lines_of(campaign_id, domain, figure))
    return list({row.week: row.after for row in await db.execute(query)}.items())


def _lines_of(campaign_id: int, domain: str, figure: str | None) -> list[ColumnElement[bool]]:
    own = [journal.c.campaign_id == campaign_id, ledger.c.domain == domain]
    return own if figure is None else [*own, ledger.c.figure == figure]
