"""Giving standing orders, and reading them back."""

from collections.abc import Iterator

from demesne_rules.engine.audience import court
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Custom, Decision
from demesne_rules.engine.orders import DmOrder
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.reports import Line, Report, Section
from demesne_rules.engine.words.text import capital, folded, listed, named
from demesne_rules.engine.world import World
from demesne_rules.realm.desk.standing import NpcOrders, absence_of, orders_of, stances_of
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.military.forces import forces_of

USUAL = "default"


def customs_of(world: World) -> list[Custom]:
    """The kinds of decision in play that leave a standing order something to choose."""
    kinds = Decision.kinds().items()
    found = {kind.custom for tag, kind in kinds if kind.custom and world.plays(tag.split(".")[0])}
    return sorted(found)


def answers_to(custom: Custom, *, npc: bool) -> list[str]:
    return [*(s.name for s in custom.stances if not (npc and s.needs_ruling)), USUAL]


def _meant(names: list[str], typed: str) -> str | None:
    """The name itself, or the only one with these words in it."""
    text = folded(typed.replace("-", " "))
    fitting = [name for name in names if text and f" {text}" in f" {name}"]
    return text if text in names else fitting[0] if len(fitting) == 1 else None


def custom_meant(world: World, typed: str) -> Custom:
    customs = customs_of(world)
    name = _meant([custom.name for custom in customs], typed)
    return named(customs, name or typed, "kind of decision")


def _changed(
    world: World, stances: dict[str, str], decision: str, answer: str, *, npc: bool
) -> tuple[dict[str, str], str]:
    """The new orders, and the change in words."""
    custom = custom_meant(world, decision)
    allowed = answers_to(custom, npc=npc)
    name = _meant(answers_to(custom, npc=False), answer)
    if name not in allowed:
        why = " A domain without a player asks for no rulings." * (name is not None)
        raise Refusal(f"For {custom.name}, the answer is {listed(allowed, 'or')}.{why}")
    others = {kind: stance for kind, stance in stances.items() if kind != custom.name}
    if name == USUAL:
        return others, f"no standing order for {custom.name}"
    return others | {custom.name: name}, f"the standing order “{name}” for {custom.name}"


class SetStance(RulerOrder, tag="standing-order"):
    decision: str
    answer: str

    def rule(self, game: Game, domain: Domain) -> str:
        orders, npc = orders_of(game, domain.id), not domain.players
        stances, change = _changed(game, orders.stances, self.decision, self.answer, npc=npc)
        if stances != orders.stances:
            game.put(orders.with_(stances=stances))
        summary = f"{domain.name} now has {change}."
        line = _line(custom_meant(game, self.decision), stances_of(game, domain.id), npc=npc)
        game.tell(court(domain.id), Report(f"Standing orders of {domain.name}", summary, [line]))
        return summary


class SetNpcStance(DmOrder, tag="npc-standing-order"):
    decision: str
    answer: str

    def decree(self, game: Game) -> str:
        old = game.one(NpcOrders).stances
        stances, change = _changed(game, old, self.decision, self.answer, npc=True)
        if stances != old:
            game.put(NpcOrders(stances=stances))
        return f"Domains without a player now have {change}, unless one has an order of its own."


def standing_report(view: World, domain: Domain) -> Report:
    absence = absence_of(view, domain.id)
    text = f"Away {absence.span}. /domain away with back ends it.\n\n" if absence else ""
    sections = _sections(view, stances_of(view, domain.id), npc=not domain.players)
    sections.append(Section("Set elsewhere", list(_elsewhere(view, domain))))
    return Report(f"Standing orders of {domain.name}", text + _how(view), sections=sections)


def npc_report(world: World) -> Report:
    own = [
        Line(domain.name, "; ".join(f"{kind}: {stance}" for kind, stance in stances.items()))
        for domain in world.all(Domain)
        if not domain.players and (stances := orders_of(world, domain.id).stances)
    ]
    sections = _sections(world, world.one(NpcOrders).stances, npc=True)
    sections.append(Section("With orders of their own", own))
    return Report("Standing orders of domains without a player", _how(world), sections=sections)


def _how(world: World) -> str:
    if not customs_of(world):
        return "No decision of the rules in play takes a standing order here."
    return "What is answered when time runs out. To change one, add decision and answer."


def _sections(world: World, stances: dict[str, str], *, npc: bool) -> list[Section]:
    lines = {custom.name: _line(custom, stances, npc=npc) for custom in customs_of(world)}
    return [
        Section("As ordered", [line for name, line in lines.items() if name in stances]),
        Section("By default", [line for name, line in lines.items() if name not in stances]),
    ]


def _line(custom: Custom, stances: dict[str, str], *, npc: bool) -> Line:
    chosen = stances.get(custom.name)
    now = [chosen] if chosen else [USUAL, custom.usual]
    others = ", ".join(name for name in answers_to(custom, npc=npc) if name not in now)
    value = f"always {chosen}" if chosen else custom.usual
    return Line(capital(custom.name), value, others and f"or {others}")


def _elsewhere(view: World, domain: Domain) -> Iterator[Line]:
    if view.plays("liege"):
        foraging = [force.name for force in forces_of(view, domain.id) if force.forages_when_low]
        who = listed(foraging) if foraging else "no force"
        yield Line("Foraging when food runs low", who, "/force standing-order")
    if view.plays("holdings"):
        yield Line("Paying for forts' maintenance", working="/fort maintain with automatic")
    if view.plays("mandate"):
        yield Line("A nation's Events, offers and upkeep", working="/mandate standing")
