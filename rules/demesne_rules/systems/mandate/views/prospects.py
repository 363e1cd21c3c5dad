"""What a court can foresee of its nation's next turn."""

from collections.abc import Iterator

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.words.reports import Line, Section
from demesne_rules.engine.words.text import counted
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.systems.mandate.actions.pools import chance, percent
from demesne_rules.systems.mandate.nations.nations import BREAKING_POINT, Nation, magnitude
from demesne_rules.systems.mandate.nations.traits import ARSENAL, PANOPLY
from demesne_rules.systems.mandate.rounds.agendas import Round, closing_date, queued, slots
from demesne_rules.systems.mandate.rounds.recovery import kept_up, needed_to_recover


def prospects(view: World, domain: Domain) -> Iterator[Section]:
    if (nation := view.find(Nation, domain.id)) is None:
        return
    filled = f"{queued(view, domain.id)} of {slots(view, nation)[0]}"
    room = BREAKING_POINT - nation.limit
    lines = [
        Line(f"Round {view.one(Round).number} closes", closing_date(view)),
        Line("Actions queued", filled, "/mandate queue gives their chances"),
        Line("Limit Break", "now" if nation.in_break else f"after {room} more Limit"),
    ]
    after = kept_up(nation)
    if after.willpower < nation.willpower:
        price = "1 Willpower" if nation.in_break else "1 Willpower and 1 Limit"
        lines.append(Line("Wealth upkeep", price))
    lines += [
        Line("Wealth upkeep", f"a dot of {name}")
        for name in (ARSENAL, PANOPLY)
        if after.base(name) < nation.base(name)
    ]
    if after.willpower < after.most_willpower:
        needed, dice = needed_to_recover(after), after.best_virtue
        working = f"{counted(needed, 'success')} on {dice}d10, if you spend none"
        lines.append(Line("Chance to regain Willpower", percent(chance(dice, needed)), working))
    yield Section("Mandate of Heaven", lines)


def standings(world: World, domain: DomainId) -> dict[str, str]:
    if (nation := world.find(Nation, domain)) is None:
        return {"Nation": "none"}
    size = f"Magnitude {magnitude(world, domain)}"
    return {"Nation": f"{size}, in Limit Break" if nation.in_break else size}
