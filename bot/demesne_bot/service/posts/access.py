"""Who may read a desk or court by a DM's word: guests, and rulers whom a restore brought back."""

from collections.abc import Sequence

from sqlalchemy.ext.asyncio import AsyncConnection

from demesne_bot.render.cards import Card, escape
from demesne_bot.service.lifecycle.campaigns import new_secret
from demesne_bot.service.posts.places import place_of
from demesne_bot.service.posts.posting import alert_dm, post_cards
from demesne_bot.service.store import Store
from demesne_bot.storage.tables import campaigns, channels
from demesne_bot.storage.tables.channels import Channel
from demesne_rules.engine.audience import DM, EVERYONE, Audience
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import counted, listed

MOST_GUESTS = 20
_MOST_LISTED = 5


async def distrust(db: AsyncConnection, campaign_id: int) -> None:
    """A backup's dice have been seen, and those whom it admits may have been put out since."""
    campaign = await campaigns.get(db, campaign_id)
    await campaigns.save(db, campaign.with_(secret=new_secret(), dms=()))
    for audience, channel in (await channels.of(db, campaign_id)).items():
        if channel.is_private:
            doubted = (*channel.unconfirmed, *campaign.dms) if audience == DM else channel.players
            values = {"unconfirmed": doubted, "restored": True, "stale": True, **channels.WORKING}
            await channels.change(db, campaign_id, audience, **values)


async def take_stock(store: Store, channel: Channel, inside: set[int]) -> None:
    """After a restore, those who can still read it gain nothing by staying. The rest must wait."""
    async with store.changing(channel.campaign_id) as sitting:
        channel = (await channels.of(sitting.db, channel.campaign_id))[channel.audience]
        absent = tuple(user for user in channel.unconfirmed if user not in inside)
        values = {
            "restored": False,
            "unconfirmed": () if channel.audience == DM else absent,
            "guests": tuple(guest for guest in channel.guests if guest in inside),
        }
        await channels.change(sitting.db, channel.campaign_id, channel.audience, **values)
        who = _some([f"<@{user}>" for user in absent])
        if channel.audience == DM:
            kept = (user for user in channel.unconfirmed if user in inside)
            dms = tuple(dict.fromkeys((*sitting.campaign.dms, *kept)))
            sitting.campaign = sitting.campaign.with_(dms=dms)
            await channels.change(sitting.db, channel.campaign_id, None, stale=True)
            if absent and not dms:
                body = "None of the backup's DMs is on the desk. A server manager who types "
                card = Card(title="No DM", body=f"{body}/campaign check takes the seat.")
                await post_cards(sitting, EVERYONE, [card])
            body = (
                f"The backup gave the DM's seat to {who}, no longer on this desk. "
                "It stays taken away, unless you give it back with /campaign dm."
            )
        else:
            body = (
                f"In the backup, **{escape(channel.name)}** is ruled by {who}, no longer in its "
                "court. They can neither read it nor give orders until you type /campaign admit. "
                "/dm handover gives the domain to someone else."
            )
        if absent:
            await alert_dm(sitting, Card(title="Kept out after the restore", body=body, tone="bad"))


async def unconfirmed(store: Store, campaign_id: int) -> list[Channel]:
    """The courts with a ruler who waits for a DM's word."""
    async with store.database.glance() as db:
        return await channels.courts_unconfirmed(db, campaign_id)


async def confirm(store: Store, campaign_id: int, user: int | None) -> list[Channel]:
    """Let this ruler back in, or with None all who wait. Returns the courts concerned."""
    async with store.changing(campaign_id) as sitting:
        waiting = await channels.courts_unconfirmed(sitting.db, campaign_id)
        courts = [court for court in waiting if user is None or user in court.unconfirmed]
        for court in courts:
            rest = tuple(each for each in court.unconfirmed if user not in (None, each))
            values = {"unconfirmed": rest, "stale": True, **channels.WORKING}
            await channels.change(sitting.db, campaign_id, court.audience, **values)
        return courts


async def set_guest(
    store: Store, campaign_id: int, audience: Audience, who: int, *, is_guest: bool
) -> None:
    """`who` is a member or a role."""
    async with store.changing(campaign_id) as sitting:
        channel = (await channels.of(sitting.db, campaign_id))[audience]
        if who in channel.players:
            raise Refusal("They rule this domain. /dm handover changes that.")
        if not is_guest and who not in channel.guests:
            raise Refusal("They are not a guest here.")
        guests = [guest for guest in channel.guests if guest != who]
        if is_guest:
            guests.append(who)
        if len(guests) > MOST_GUESTS:
            raise Refusal(f"A channel has at most {MOST_GUESTS} guests.")
        values = {"guests": guests, "stale": True, **channels.WORKING}
        await channels.change(sitting.db, campaign_id, audience, **values)


async def tell_of_shutting(store: Store, channel: Channel, mentions: Sequence[str]) -> None:
    if channel.forgot_reader:
        # Naming them would store their id again.
        mentions = [counted(len(mentions), "reader") + " whom I do not know"]
    body = (
        f"{place_of(channel)} was open to {_some(mentions)}, and is private again. What was "
        "already there may have been read. To let someone watch, type /campaign admit in it."
    )
    await _alert(store, channel.campaign_id, "A private channel came open", body)


async def tell_of_refusal(
    store: Store, channel: Channel, home_id: int, users: Sequence[int]
) -> None:
    body = (
        f"Discord would not add {_some([f'<@{user}>' for user in users])} to {place_of(channel)}. "
        f"They must be on the server and able to view <#{home_id}>. Then type /campaign check."
    )
    await _alert(store, channel.campaign_id, "Someone cannot be let in", body)


async def tell_of_key(store: Store, campaign_id: int, role_id: int, key: str) -> None:
    body = (
        f"<@&{role_id}> has been given {key}, so all who hold it can read the desk and every "
        "court, and I cannot shut them out. If a player holds it, have that taken away."
    )
    await _alert(store, campaign_id, "A role can read every secret", body)


async def note_leftovers(
    store: Store, campaign_id: int, shut: Sequence[int], stuck: Sequence[int]
) -> None:
    """They are remembered, so that deleting the campaign removes them."""
    async with store.database.write() as db:
        for place in (*shut, *stuck):
            await channels.vacate(db, campaign_id, place)
    lines = ["These were made after the backup, and are no part of the campaign now."]
    if shut:
        lines.append(f"Shut to players: {_some([f'<#{place}>' for place in shut])}.")
    if stuck:
        lines.append(f"For you to delete: {_some([f'<#{place}>' for place in stuck])}.")
    await _alert(store, campaign_id, "Courts from after the backup", "\n".join(lines))


async def _alert(store: Store, campaign_id: int, title: str, body: str) -> None:
    async with store.changing(campaign_id) as sitting:
        await alert_dm(sitting, Card(title=title, body=body, tone="bad"))


def _some(mentions: Sequence[str]) -> str:
    rest = len(mentions[_MOST_LISTED:])
    return listed([*mentions[:_MOST_LISTED], f"{rest} more"] if rest else mentions or ["nobody"])
