"""The peaceful actions between nations: aid, trade, games, fashion and patronage."""

from collections.abc import Callable

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.refusal import Refusal
from demesne_rules.systems.mandate.actions.deeds import Deed, Rule, by_the_margin, demand
from demesne_rules.systems.mandate.actions.results import (
    GamesLost,
    InVain,
    NoRoomForPoints,
    PatronageCut,
    Result,
)
from demesne_rules.systems.mandate.actions.warfare import no_room_for_points
from demesne_rules.systems.mandate.nations.backgrounds import (
    Patronage,
    cut_patronage,
    dots_from,
    patron_dots,
    patron_of,
    set_patronage,
)
from demesne_rules.systems.mandate.nations.nations import magnitude
from demesne_rules.systems.mandate.nations.points import external_room, with_external
from demesne_rules.systems.mandate.nations.traits import CULTURE
from demesne_rules.systems.mandate.rounds.agendas import agenda_of
from demesne_rules.systems.mandate.settings import MandateSettings


class ClientLost(DomainFact):
    client: DomainId


def _send_aid(deed: Deed) -> Result:
    if not deed.margin:
        return InVain()
    deed.strain_target(-deed.margin)
    return Result()


def _trade_points(deed: Deed) -> int:
    return min(deed.size, magnitude(deed.game, deed.target))


def _open_trade(deed: Deed) -> Result:
    result = Result() if external_room(deed.game, deed.own) else NoRoomForPoints()
    deed.heard[deed.target] = Result()
    for nation in (deed.own, deed.other):
        deed.game.put(with_external(deed.game, nation, _trade_points(deed)))
    return result


def _worth_trading(deed: Deed) -> None:
    demand(_trade_points(deed), "Trade brings nothing when either side is of Magnitude 0.")


def _export_culture(deed: Deed) -> Result:
    deed.weaken_target(CULTURE, deed.one_and_per(3))
    return Result()


def _sponsor_games(deed: Deed) -> Result:
    deed.game.put(deed.other.strained(1))
    deed.game.put(deed.own.heartened(deed.one_and_per(2)))
    return Result()


def _lose_games(deed: Deed) -> None:
    deed.game.put(deed.other.heartened(1))
    deed.heard[deed.target] = GamesLost()


def _worthy_rival(deed: Deed) -> None:
    demand(deed.gap <= 1, f"{deed.other_name} is more than one Magnitude smaller than you.")


def _patronage(*, direct: bool, fits: Callable[[Deed], None]) -> Rule:
    """A nation has one patron, and keeps whichever gives it more."""

    def offered(deed: Deed) -> int:
        mutual = patron_of(deed.game, deed.actor) == deed.target
        return 1 if mutual else dots_from(deed.game, deed.actor, deed.target, direct=direct)

    def needs(deed: Deed) -> None:
        fits(deed)
        if patron_of(deed.game, deed.target) == deed.actor:
            held = patron_dots(deed.game, deed.target)
            refusal = f"{deed.other_name} already has as much Patron from you as that would give."
            demand(offered(deed) > held, refusal)

    def effect(deed: Deed) -> Result:
        game, former, dots = deed.game, patron_of(deed.game, deed.target), offered(deed)
        if dots <= patron_dots(game, deed.target):
            return InVain()
        set_patronage(game, Patronage(domain=deed.target, patron=deed.actor, dots=dots))
        if former and former != deed.actor:
            game.tell(court(former), ClientLost(former, deed.target))
        return Result()

    return Rule(effect, needs)


def _much_smaller(deed: Deed) -> None:
    demand(deed.gap >= 2, f"{deed.other_name} is not 2 Magnitudes smaller than you.")


def _no_larger(deed: Deed) -> None:
    demand(deed.gap >= 0, f"{deed.other_name} is larger than you.")


def _declare_independence(deed: Deed) -> Result:
    cut_patronage(deed.game, deed.actor, deed.one_and_per(2))
    return PatronageCut() if patron_dots(deed.game, deed.actor) else Result()


def _own_patron(deed: Deed) -> None:
    patronage, patron = deed.game.find(Patronage, deed.actor), patron_of(deed.game, deed.actor)
    if patronage and patron is None:
        name = patronage.patron_name(deed.game)
        raise Refusal(f"Your patron, {name}, has no sheet to roll against. Ask the DM for one.")
    demand(patron == deed.target, f"{deed.other_name} is not your patron.")


def _pressure_dominion(deed: Deed) -> Result:
    if deed.plan.patronage:
        cut_patronage(deed.game, deed.target, 1)
        return PatronageCut()
    deed.strain_target(1)
    return Result()


def _own_client(deed: Deed) -> None:
    game = deed.game
    demand(patron_of(game, deed.target) == deed.actor, f"{deed.other_name} is not your client.")
    tried = [(plan.action, plan.targets) for plan in agenda_of(game, deed.actor).tried]
    again = (deed.plan.action, deed.plan.targets) in tried
    once = game.one(MandateSettings).pressure_once
    demand(not (again and once), "A client can be pressured only once a turn.")


RULES = {
    "Send Aid": Rule(_send_aid, least_margin=by_the_margin),
    "Open Trade": Rule(_open_trade, _worth_trading, caveat=no_room_for_points),
    "Export Culture": Rule(_export_culture),
    "Sponsor Games": Rule(_sponsor_games, _worthy_rival, failure=_lose_games),
    "Adopt Dominion": _patronage(direct=False, fits=_much_smaller),
    "Empower Dominion": _patronage(direct=True, fits=_no_larger),
    "Declare Independence": Rule(_declare_independence, _own_patron),
    "Pressure Dominion": Rule(_pressure_dominion, _own_client, takes=("patronage",)),
}
