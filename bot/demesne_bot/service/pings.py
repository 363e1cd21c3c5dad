"""Who is pinged. A ruler is, for one decision a turn at most, however many domains they have."""

from demesne_bot.render.contents import Contents
from demesne_bot.service.store import Campaign, Sitting
from demesne_bot.storage import members
from demesne_rules.core.audience import Actor
from demesne_rules.core.desk.standing import is_away
from demesne_rules.core.domains import Domain, Estate


def pinging_dms(campaign: Campaign, contents: Contents) -> Contents:
    return contents.with_(ping_role=campaign.dm_role_id, ping_users=campaign.dms)


async def pinging_rulers(
    sitting: Sitting, domain: Domain, contents: Contents, present: Actor | None
) -> Contents:
    """Whoever is `present` has just acted, and needs no ping."""
    world = sitting.world
    if is_away(world, domain.id) or (present and present.user in domain.players):
        return contents
    rulers = await members.of(sitting.db, sitting.campaign.id, domain.players)
    unpinged = [ruler for ruler in rulers.values() if ruler.pinged_turn != world.turn]
    await members.save(sitting.db, (ruler.with_(pinged_turn=world.turn) for ruler in unpinged))
    address = world.get(Estate, domain.id).address
    return contents.with_(
        ping_users=tuple(ruler.user_id for ruler in unpinged),
        greeting=f"{address}, this awaits your word." if address and unpinged else "",
    )
