"""Giving the order that was chosen on the panel, by the way that every command takes."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from demesne_bot.render.cards import Card, escape, written
from demesne_bot.render.screens import Button, Screen
from demesne_bot.service import orders
from demesne_bot.service.home.choosing import Stale, back_to, blanks_of, find, sole_menu
from demesne_bot.service.home.quoting import UNQUOTED, quoted, stamp
from demesne_bot.service.home.visits import Visit, key_of
from demesne_bot.storage.tables import journal
from demesne_rules.campaign.possible import Possibility, supplied
from demesne_rules.campaign.views.possible import price_of
from demesne_rules.engine.orders import Order
from demesne_rules.engine.refusal import BadInput
from demesne_rules.realm.domains.candidates import Candidate


class Done(NamedTuple):
    """Something has been saved. The panel goes home, and says what."""

    note: str
    cards: Sequence[Card] = ()


async def give(visit: Visit, listing: str, key: str, shown: str, choice: str = "") -> Screen | Done:
    def asked() -> Possibility:
        candidate = find(visit, listing, key)
        return quoted(visit, _chosen(candidate, choice) if candidate.asks else candidate)

    await _refuse_repeat(visit)
    candidate, quote = await visit.work(asked)
    if not quote.allowed or shown == stamp(visit, quote):
        return await _submit(visit, candidate.order)
    if shown != stamp(visit, UNQUOTED):
        raise Stale
    if not (price := price_of(quote)):
        return await _submit(visit, candidate.order)
    if not quote.warning:
        route = f"give:{listing}:{key}:{stamp(visit, quote)}:{choice}"
        ways = [Button("Confirm", route, "danger"), back_to(visit, listing)]
        return Screen(written(candidate.label, [_costs(price)]), [ways])
    result = await _submit(visit, candidate.order)
    return result._replace(note=_costs(price)) if isinstance(result, Screen) else result


def _costs(price: str) -> str:
    return f"It costs **{price}**."


def _chosen(candidate: Candidate, choice: str) -> Candidate:
    for value in sole_menu(candidate):
        if key_of(value) == choice:
            return supplied(candidate, {candidate.asks[0]: value})
    raise Stale


async def filled(visit: Visit, listing: str, key: str, values: Mapping[str, str]) -> Screen | Done:
    await _refuse_repeat(visit)
    candidate = await visit.work(lambda: find(visit, listing, key))
    try:
        order = supplied(candidate, values).order
    except BadInput as bad:
        labels = {blank.path: blank.label for blank in blanks_of(candidate)}
        raise BadInput(
            [f._replace(place=labels.get(f.place, f.place)) for f in bad.faults]
        ) from None
    return await _submit(visit, order)


async def _refuse_repeat(visit: Visit) -> None:
    """Before the order is looked for, since giving it may have taken it off its list."""
    async with visit.store.database.glance() as db:
        await journal.refuse_repeat(db, visit.campaign_id, visit.token)


async def _submit(visit: Visit, order: Order) -> Screen | Done:
    result = await orders.submit(visit.store, visit.campaign_id, visit.actor, order, visit.token)
    if isinstance(result, orders.Receipt):
        return _done(result)
    ways = [Button("Confirm", f"confirm:{visit.token}", "danger")]
    if result.alternative:
        ways.append(Button(result.alternative, f"confirm:{visit.token}:alternative", "danger"))
    return Screen(result.warning, [[*ways, Button("Cancel", f"cancel:{visit.token}")]], warns=True)


async def confirm(visit: Visit, token: str, way: str = "") -> Done:
    receipt = await orders.confirm(
        visit.store, visit.campaign_id, visit.actor, token, in_court=False, alternative=bool(way)
    )
    return _done(receipt)


async def cancel(visit: Visit, token: str) -> Done:
    """It leads home even if a later order has replaced the draft."""
    with suppress(orders.Lapsed):
        await orders.cancel(visit.store, visit.campaign_id, visit.actor, token)
    return Done("Cancelled. Nothing was done.")


def _done(receipt: orders.Receipt) -> Done:
    told = [card for post in receipt.posts for card in post.body.shown]
    return Done(escape(receipt.summary[:900]), told)
