"""What a caretaker sees to under these rules: forts in repair, with their least garrisons."""

from collections.abc import Iterator

from demesne_rules.engine.orders import Order
from demesne_rules.realm.desk.answers import Answer
from demesne_rules.realm.military.field.marching import Move as March
from demesne_rules.realm.military.forces import Force, at_home, forces_of, musters_of
from demesne_rules.realm.military.hiring import Hire, hiring_room
from demesne_rules.realm.npc.aims import Aim
from demesne_rules.realm.npc.moves import Counsel, Move, Reason
from demesne_rules.realm.npc.purse import most_hirelings
from demesne_rules.systems.holdings.forts.forts import Fort, forts_of, own_fort
from demesne_rules.systems.holdings.forts.garrisons import forces_in, garrison_of
from demesne_rules.systems.holdings.forts.maintenance import Maintain, owed_on
from demesne_rules.systems.holdings.forts.manning import PostGarrison
from demesne_rules.systems.holdings.hazards.threats import SALLY, FortThreat

GARRISON = "Garrison"
_SPARE_FOR_EACH = 4


class FortWorn(Reason):
    fort: Fort


class FortUndermanned(Reason):
    fort: Fort
    troops: int
    least: int


class DisasterStrikes(Reason):
    saved_in_6: int


def mend_forts(counsel: Counsel) -> Iterator[Move]:
    for fort in forts_of(counsel.view, counsel.domain.id):
        if fort.exhaustion and owed_on(counsel.view, fort) <= counsel.purse:
            yield Move(Maintain(fort=fort.hex), FortWorn(fort), counsel.motives(Aim.MEND_FORT))


def man_forts(counsel: Counsel) -> Iterator[Move]:
    for fort in forts_of(counsel.view, counsel.domain.id):
        troops, _, needs = garrison_of(counsel.view, fort)
        if troops < needs.least:
            reason = FortUndermanned(fort, troops, needs.least)
            for order in _reinforcing(counsel, fort, needs.least - troops):
                yield Move(order, reason, counsel.motives(Aim.MAN_FORT))


def _reinforcing(counsel: Counsel, fort: Fort, short: int) -> list[Order]:
    """Hirelings join the garrison, or gather at the seat and are posted from there."""
    view, domain = counsel.view, counsel.domain.id
    forces = forces_of(view, domain)
    if any(force.route[-1:] == (fort.hex,) for force in forces):
        return []
    if any(m.hex == fort.hex or m.name.startswith(GARRISON) for m in musters_of(view, domain)):
        return []
    # A few over, or each skirmish would leave the fort undermanned again.
    wanted = short + garrison_of(view, fort).needs.least // _SPARE_FOR_EACH
    most, present = most_hirelings(counsel), forces_in(view, fort)
    count = min(wanted, most, hiring_room(view, domain)) if short <= most else 0
    # Each posting makes another force, and a domain can have only so many.
    if present and count:
        return [Hire(count=count, into=present[0].name)]
    for force in forces:
        spare = _spare(counsel, force) if force.hex != fort.hex else 0
        post = PostGarrison(fort=fort.hex, force=force.name)
        if 0 < spare == force.troops:
            # A fort that was won in war may have no road to it through the domain's own land.
            return [post, March(force=force.name, to=fort.hex)]
        if spare >= short:
            return [post.with_(count=min(spare, wanted))]
    return [Hire(count=count, name=GARRISON)] if count else []


def _spare(counsel: Counsel, force: Force) -> int:
    """Only troops that were hired for garrisons are moved, so that no army is broken up."""
    view = counsel.view
    if not force.name.startswith(GARRISON) or force.route or not at_home(view, force):
        return 0
    if fort := own_fort(view, force.domain, force.hex):
        garrison = garrison_of(view, fort)
        return min(force.troops, garrison.troops - garrison.needs.least)
    return force.troops


def face_disasters(counsel: Counsel) -> Iterator[Move]:
    """There is no foe to lose troops to, so any chance is worth taking."""
    for matter, threat in counsel.decisions(FortThreat):
        if threat.foe is None and (saved := threat.saved_in_6(counsel.view)):
            reason = DisasterStrikes(saved, place=threat.place)
            yield Move(
                Answer(matter=matter, option=SALLY.id), reason, counsel.motives(Aim.FACE_DISASTER)
            )
