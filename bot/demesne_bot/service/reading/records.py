"""A domain's past. The caller has already checked that the reader may act for the domain."""

from collections.abc import Iterable

from demesne_bot.service.store import Store
from demesne_bot.storage.tables import records
from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.ledger import Activity, Change


async def activity(store: Store, campaign_id: int, domain: DomainId, most: int) -> list[Activity]:
    async with store.database.read() as db:
        return await records.activity_of(db, campaign_id, domain, most)


async def ledger(
    store: Store,
    campaign_id: int,
    domain: DomainId,
    figure: str | None,
    most: int | None = None,
    skip: int = 0,
) -> list[Change]:
    """Newest first."""
    async with store.database.read() as db:
        return await records.ledger_lines(db, campaign_id, domain, figure, most, skip)


async def ledger_size(store: Store, campaign_id: int, domain: DomainId, figure: str | None) -> int:
    async with store.database.glance() as db:
        return await records.ledger_size(db, campaign_id, domain, figure)


async def ledger_figures(store: Store, campaign_id: int, domain: DomainId) -> list[str]:
    async with store.database.glance() as db:
        return await records.ledger_figures(db, campaign_id, domain)


async def figures(
    store: Store, campaign_id: int, domain: DomainId, names: Iterable[str]
) -> dict[str, list[tuple[int, int]]]:
    """For each figure, the weeks in which it moved and what it then stood at."""
    async with store.database.read() as db:
        return {n: await records.closing_figures(db, campaign_id, domain, n) for n in names}
