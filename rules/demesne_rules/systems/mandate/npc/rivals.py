"""What the temperaments do for a nation, with the actions that caretaking leaves free."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.calendar import MONTH
from demesne_rules.engine.game import Game
from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.offers import Offer
from demesne_rules.realm.diplomacy.relations import enemies_of, friends_of
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.land.hexes import hexes_of
from demesne_rules.realm.npc.aims import Aim
from demesne_rules.realm.npc.moves import (
    MOVES,
    Counsel,
    Motive,
    Motives,
    Move,
    Prospect,
    Reason,
    once,
)
from demesne_rules.realm.npc.rivals.answering import WORTH
from demesne_rules.realm.npc.rivals.neighbours import feelings, recalls
from demesne_rules.realm.npc.rivals.peace import worth_of_peace
from demesne_rules.realm.npc.rivals.tables import Act, RivalTables
from demesne_rules.systems.mandate.actions.contests import contest_of, total
from demesne_rules.systems.mandate.actions.costs import cost_of
from demesne_rules.systems.mandate.actions.deeds import Deed
from demesne_rules.systems.mandate.actions.legality import RULES, check_deed, objection
from demesne_rules.systems.mandate.actions.queueing import QueueAction
from demesne_rules.systems.mandate.actions.rehearsal import after_queue
from demesne_rules.systems.mandate.actions.treaties import TreatyOffer
from demesne_rules.systems.mandate.nations.nations import (
    Nation,
    Pool,
    in_background,
    magnitude,
    nations,
)
from demesne_rules.systems.mandate.nations.relations import Tie, pact_of, spies_in
from demesne_rules.systems.mandate.nations.size_changes import GROWTH
from demesne_rules.systems.mandate.nations.traits import Dots
from demesne_rules.systems.mandate.npc.caretaking import DECLARE_WAR, has_a_free_action
from demesne_rules.systems.mandate.rounds.agendas import Plan, Round
from demesne_rules.systems.mandate.tables import MandateTables, Mark

_BUY, _ATTACK = "Reallocate Resources", "Attack Military"
_AT_HOME = {
    GROWTH: Aim.GROW_NATION,
    "Harvest Resources": Aim.PROVIDE_FOR_NATION,
    "Improve Government": Aim.IMPROVE_NATION,
    "Improve Culture": Aim.IMPROVE_NATION,
    "Improve Military": Aim.ARM_NATION,
    "Raise Militia": Aim.ARM_NATION,
    "Establish Fortifications": Aim.PROVIDE_FOR_NATION,
}


class Ambition(NamedTuple):
    action: str
    aim: Aim
    target: DomainId | None = None
    ability: str = ""
    """Of which it would buy a dot."""

    @property
    def plan(self) -> Plan:
        targets = (self.target,) if self.target else ()
        traits = (Dots(self.ability, 1, ""),) if self.ability else ()
        return Plan(action=self.action, targets=targets, traits=traits)


class ActionServes(Reason):
    ambition: Ambition
    chance: Fraction


def pursue_ambitions(counsel: Counsel) -> Iterator[Prospect]:
    if Motive.GROWTH not in counsel.weights or not _is_due(counsel):
        return
    by_score: dict[int, list[Ambition]] = defaultdict(list)
    for ambition in _ambitions(counsel):
        by_score[counsel.weigh(_motives(counsel, ambition))].append(ambition)
    for equals in by_score.values():
        yield Prospect(_motives(counsel, equals[0]), _likeliest_first(counsel, equals))


@once
def _stage(counsel: Counsel) -> Game:
    return after_queue(counsel.view, counsel.domain.id)


def _likeliest_first(counsel: Counsel, ambitions: list[Ambition]) -> Iterator[Move]:
    view, least = counsel.view, counsel.view.tables(MandateTables).rivalry.chance
    chances = {each: _chance(_stage(counsel), counsel.domain.id, each.plan) for each in ambitions}
    for ambition, chance in sorted(chances.items(), key=lambda pair: -pair[1]):
        action, aim, target, ability = ambition
        if chance and 100 * chance >= least:
            order = QueueAction(
                action=action,
                target=name_of(view, target) if target else "",
                traits=f"{ability} +1" if ability else "",
            )
            reason, victim = (
                ActionServes(ambition, chance),
                target if aim is Aim.START_WAR else None,
            )
            yield Move(order, reason, _motives(counsel, ambition), betrays=victim)


def _is_due(counsel: Counsel) -> bool:
    """It looks as a round or a month begins."""
    view, own = counsel.view, counsel.domain.id
    nation, opened = view.find(Nation, own), view.one(Round).opened
    if nation is None or in_background(view, own) or (view.week % MONTH and view.week != opened):
        return False
    return has_a_free_action(view, nation)


def _motives(counsel: Counsel, ambition: Ambition) -> Motives:
    motives = counsel.motives(ambition.aim)
    if ambition.target is None:
        return motives
    if ambition.aim in (Aim.TRADE, Aim.ALLY):
        return {**motives, **feelings(counsel, ambition.target)}
    # A grudge chooses the victim, and makes nobody act against their nature.
    if counsel.weigh(motives) > 0:
        return {**motives, Motive.GRUDGE: -counsel.regard.get(ambition.target, 0)}
    return motives


def _ambitions(counsel: Counsel) -> Iterator[Ambition]:
    view, own = counsel.view, counsel.domain.id
    yield from (Ambition(action, aim) for action, aim in _AT_HOME.items())
    for enemy in enemies_of(view, own):
        yield Ambition(_ATTACK, Aim.INVADE, enemy)
        yield Ambition("Plunder Resources", Aim.INVADE, enemy)
    peers = _peers(view, own)
    yield from _dealings(counsel, peers)
    yield from _intrigues(counsel, peers)
    if view.get(Nation, own).unspent[Pool.EXTERNAL]:
        yield from _purchases(counsel)


def _peers(view: World, own: DomainId) -> list[DomainId]:
    """The nations nearest to it in Magnitude, which is all that it can see of their strength."""
    size, others = magnitude(view, own), (each.id for each in nations(view) if each.id != own)
    ranked = sorted(others, key=lambda other: abs(magnitude(view, other) - size))
    return ranked[: view.tables(RivalTables).neighbours]


def _dealings(counsel: Counsel, peers: list[DomainId]) -> Iterator[Ambition]:
    view, own = counsel.view, counsel.domain.id
    # One with land starts its wars with an army.
    rests = any(recalls(counsel, act) for act in (Act.PEACE, Act.PLOTTED))
    may_declare = not (rests or hexes_of(view, own) or enemies_of(view, own))
    friends = friends_of(view, own)
    for other in peers:
        yield Ambition("Open Trade", Aim.TRADE, other)
        if other not in friends and magnitude(view, other) <= magnitude(view, own):
            yield Ambition("Demand Tribute", Aim.DEMAND_TRIBUTE, other)
            if may_declare and not enemies_of(view, other):
                yield Ambition(DECLARE_WAR, Aim.START_WAR, other)


def _intrigues(counsel: Counsel, peers: list[DomainId]) -> Iterator[Ambition]:
    """It works against the greatest that is not its friend, and courts the rest."""
    view, own = counsel.view, counsel.domain.id
    friends = friends_of(view, own)
    strangers = [other for other in peers if other not in friends]
    rival = max(strangers, key=lambda other: magnitude(view, other), default=None)
    for other in strangers:
        if other == rival:
            spying = "Incite Discontent" if spies_in(view, own, other) else "Plant Spies"
            yield Ambition(spying, Aim.UNDERMINE, other)
            yield Ambition("Spread Propaganda", Aim.UNDERMINE, other)
        else:
            treaty = "Form Alliance" if pact_of(view, own, other) else "Peace Agreement"
            yield Ambition(treaty, Aim.ALLY, other)


def _purchases(counsel: Counsel) -> Iterator[Ambition]:
    """External points fade, so they go on the Abilities that its favourite actions roll."""
    tables = counsel.view.tables(MandateTables)
    ranked = sorted(_AT_HOME, key=lambda action: -counsel.weigh(counsel.motives(_AT_HOME[action])))
    for ability in dict.fromkeys(tables.entry(action).ability for action in ranked):
        yield Ambition(_BUY, Aim.SPEND_POINTS, ability=ability)


def _chance(stage: Game, own: DomainId, plan: Plan) -> Fraction:
    """None at all, for what is not allowed or would strain the nation."""
    deed, terms = Deed(stage, own, plan), stage.tables(MandateTables).rivalry
    if objection(check_deed, deed):
        return Fraction(0)
    nation, cost = deed.own, cost_of(deed)
    attacks = Mark.WAR in deed.entry.keywords
    kept, most = (0, terms.attack_limit) if attacks else (terms.willpower_kept, terms.most_limit)
    strained = cost.limit and nation.limit + cost.limit > most
    if strained or (cost.willpower and nation.willpower - cost.willpower < kept):
        return Fraction(0)
    if plan.action == DECLARE_WAR:
        first_blow = Deed(stage, own, Plan(action=_ATTACK, targets=plan.targets))
        if 100 * _supposed_chance(first_blow) < terms.war_chance:
            return Fraction(0)
    return _supposed_chance(deed)


def _supposed_chance(deed: Deed) -> Fraction:
    if deed.entry.against is None:
        return Fraction(1)
    contest = contest_of(deed)
    difficulty = contest.difficulty
    if deed.entry.external and not contest.agreed:
        # The other's sheet is secret: it supposes one like its own, give or take their sizes.
        defence = sum(map(deed.own.base, deed.entry.against)) - deed.gap // 2
        difficulty = max(1, defence + total(contest.modifiers))
    return contest.chance_against(difficulty, RULES[deed.entry.name].least_margin(deed))


def _worth(counsel: Counsel, offer: Offer) -> Motives | None:
    if not isinstance(offer, TreatyOffer):
        return None
    is_peace = offer.tie is Tie.WAR
    return worth_of_peace(counsel, offer.sender) if is_peace else counsel.motives(Aim.ALLY)


RIVALRY = MOVES(pursue_ambitions), WORTH(_worth)
