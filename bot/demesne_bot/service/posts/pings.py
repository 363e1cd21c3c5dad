"""Who is pinged. A ruler is, for one decision a turn at most, however many domains they have."""

from collections.abc import Sequence

from demesne_bot.render.contents import Contents
from demesne_bot.service.store import Campaign, Sitting, Snapshot
from demesne_bot.storage.tables import members
from demesne_rules.engine.audience import DM, Actor, Audience
from demesne_rules.realm.desk.standing import is_away
from demesne_rules.realm.domains.domains import Domain


def pinging_dms(campaign: Campaign, contents: Contents) -> Contents:
    return contents.with_(ping_role=campaign.dm_role_id, ping_users=campaign.dms)


def pinging_all(at: Snapshot, audience: Audience, contents: Contents) -> Contents:
    """For a letter, which pings however often its readers have been pinged this turn."""
    if audience == DM:
        return pinging_dms(at.campaign, contents)
    domain = at.world.get(Domain, audience.key)
    return contents if is_away(at.world, domain.id) else contents.with_(ping_users=domain.players)


async def claim_pings(
    sitting: Sitting, domains: Sequence[Domain], present: Actor | None
) -> dict[str, tuple[int, ...]]:
    """Whom each of these domains may ping now. Whoever is `present` has just acted there."""
    world = sitting.world
    heeding = [
        d
        for d in domains
        if not is_away(world, d.id) and not (present and present.user in d.players)
    ]
    if not heeding:
        return {}
    rulers = await members.of(
        sitting.db, sitting.campaign.id, (u for d in heeding for u in d.players)
    )
    unpinged = {user: ruler for user, ruler in rulers.items() if ruler.pinged_turn != world.turn}
    await members.save(sitting.db, (r.with_(pinged_turn=world.turn) for r in unpinged.values()))
    return {d.id: tuple(user for user in d.players if unpinged.pop(user, None)) for d in heeding}
