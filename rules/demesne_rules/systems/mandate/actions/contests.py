"""The two sides of a roll: a pool of dice, and a difficulty."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from demesne_rules.engine.words.text import folded, signed
from demesne_rules.realm.diplomacy.relations import are_allies
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.systems.mandate.actions.consent import AGREED_DIFFICULTY, has_agreed
from demesne_rules.systems.mandate.actions.deeds import Deed
from demesne_rules.systems.mandate.actions.pools import chance
from demesne_rules.systems.mandate.leaders.leaders import (
    ARTIFACT,
    SOCIALIZE,
    Leader,
    Right,
    legitimate_sorcerer,
)
from demesne_rules.systems.mandate.nations.nations import Profile
from demesne_rules.systems.mandate.nations.relations import Way, spies_in, way_between
from demesne_rules.systems.mandate.nations.traits import (
    ARSENAL,
    ATTRIBUTES,
    FORTIFICATIONS,
    LEGENDARY,
    LINGUISTICS,
    MIGHT,
    MILITARY,
    MOST_SPECIALTY,
    OCCULT,
    PANOPLY,
    RIDE,
    SAIL,
    WAR,
    WILLPOWER,
)
from demesne_rules.systems.mandate.rounds.agendas import ANY, Scene, agenda_of, sabotage_of
from demesne_rules.systems.mandate.settings import MandateSettings
from demesne_rules.systems.mandate.tables import MandateTables, Mark

_LEGENDARY_WORTH = 5
SIEGE = "Destroy Fortifications"


class Part(NamedTuple):
    label: str
    amount: int


def total(parts: Iterable[Part]) -> int:
    return sum(part.amount for part in parts)


def working(parts: Iterable[Part]) -> str:
    return ", ".join(f"{label} {signed(amount)}" for label, amount in parts if amount)


@dataclass
class Contest:
    dice: list[Part] = field(default_factory=list)
    bonus: list[Part] = field(default_factory=list)
    """Successes that are not rolled."""
    modifiers: list[Part] = field(default_factory=list)
    """The part of the difficulty that the actor knows."""
    defence: list[Part] = field(default_factory=list)
    """The part that comes from the target's sheet."""
    walls: int = 0
    least: int | None = None
    """A margin below which the result cannot fall."""
    doomed: bool = False
    agreed: bool = False

    @property
    def pool(self) -> int:
        return total(self.dice)

    @property
    def obstacles(self) -> list[Part]:
        return [*self.defence, *self.modifiers]

    @property
    def difficulty(self) -> int:
        return max(1, total(self.obstacles))

    def margin(self, successes: int) -> int | None:
        """None for a failure."""
        margin = successes + total(self.bonus) - self.walls - self.difficulty
        if self.least is not None:
            margin = max(margin, self.least)
        return None if self.doomed or margin < 0 else margin

    def chance_against(self, difficulty: int, margin: int = 0) -> Fraction:
        """Of succeeding with at least this margin."""
        if self.doomed or (self.least is not None and self.least >= margin):
            return Fraction(not self.doomed)
        return chance(self.pool, difficulty + margin - total(self.bonus))


def contest_of(deed: Deed) -> Contest:
    own, entry = deed.own, deed.entry
    if entry.against is None:
        # Lose Population alone: it is rolled without modifiers.
        best = Part("best Attribute", max(map(own.rating, ATTRIBUTES)))
        dice = [best, Part(own.flaw, own.rating(own.flaw))]
        return Contest(dice=dice, defence=[Part(WILLPOWER, own.willpower)])
    attribute, virtue = entry.against
    champion = champion_of(deed)
    resolve = champion.rating(virtue) if champion else deed.other.rating(virtue)
    contest = Contest(
        dice=[Part(entry.attribute, own.rating(entry.attribute)), *_skill(deed)],
        modifiers=list(_modifiers(deed)),
        defence=[
            Part(attribute, deed.other.rating(attribute)),
            Part(f"{champion.name}'s {virtue}" if champion else virtue, resolve),
        ],
    )
    if not entry.event:
        for add in (_add_backgrounds, _add_effort, _add_leader):
            add(contest, deed)
    if _eased_by_agreement(deed):
        contest.agreed, contest.modifiers = True, []
        contest.defence = [Part("already agreed", AGREED_DIFFICULTY)]
    return contest


def agreement_eases(deed: Deed) -> bool:
    """Whether the target's agreement would set the difficulty."""
    return Mark.DIPLOMATIC in deed.entry.keywords and deed.game.one(MandateSettings).easy_agreement


def _eased_by_agreement(deed: Deed) -> bool:
    return agreement_eases(deed) and has_agreed(deed)


def champion_of(deed: Deed) -> Leader | None:
    """The target's legitimate sorcerer, if their Virtue stands in for the nation's."""
    leader, entry = legitimate_sorcerer(deed.game, deed.target), deed.entry
    if leader is None or entry.against is None or Right.VIRTUE in leader.used:
        return None
    if _eased_by_agreement(deed):
        return None
    if not (entry.external or entry.event):
        return leader if deed.plan.own_virtue else None
    virtue, guard = entry.against[1], agenda_of(deed.game, deed.target).guard
    helps = leader.rating(virtue) > deed.other.rating(virtue)
    return leader if guard == entry.name or (guard == ANY and helps) else None


def _skill(deed: Deed) -> Iterator[Part]:
    """Ability and specialty, which the lowest limiter caps together."""
    ability, lead = deed.entry.ability, deed.plan.lead
    skill = Part(ability, deed.own.rating(ability))
    if lead and (leader := deed.leader):
        ability = lead.ability or ability
        cap = leader.rating(WAR if deed.entry.attribute == MILITARY else SOCIALIZE)
        skill = Part(f"{leader.name}'s {ability}", min(leader.rating(ability), cap))
    specialty = Part("specialty", _specialty(deed, ability))
    yield from (skill, specialty)
    raised = {dots.trait: dots.amount for dots in lead.limiters} if lead else {}
    caps = [
        (deed.own.rating(limiter) + _specialty(deed, limiter) + raised.get(limiter, 0), limiter)
        for limiter in _limiters(deed)
    ]
    if caps:
        cap, limiter = min(caps)
        yield Part(f"limited by {limiter}", min(0, cap - skill.amount - specialty.amount))


def _specialty(deed: Deed, ability: str) -> int:
    """A specialty applies if it is named after the action or its target, or is claimed."""
    targets = (name_of(deed.game, target) for target in deed.plan.targets)
    fitting = set(map(folded, (deed.entry.name, *targets, *deed.plan.specialties)))
    held = (dots for dots in deed.own.specialties if dots.trait == ability)
    return min(MOST_SPECIALTY, sum(d.amount for d in held if folded(d.specialty) in fitting))


def _limiters(deed: Deed) -> list[str]:
    if not deed.entry.external:
        return []
    here, there = deed.game.get(Profile, deed.actor), deed.game.get(Profile, deed.target)
    way = way_between(deed.game, deed.actor, deed.target)
    sailed = way is Way.WASTE and deed.game.one(MandateSettings).sail_wastes
    understood = set(map(folded, here.tongues)) & set(map(folded, there.tongues))
    overland = way in (Way.LAND, Way.WASTE) and not sailed
    applies = {
        LINGUISTICS: not (deed.entry.warlike or understood),
        OCCULT: there.supernatural or folded(here.realm) != folded(there.realm),
        RIDE: overland or (way is Way.SEA and not (here.coastal and there.coastal)),
        SAIL: way is Way.SEA or sailed,
        WAR: deed.entry.warlike and deed.gap <= 0,
    }
    return [limiter for limiter, limits in applies.items() if limits]


def _modifiers(deed: Deed) -> Iterator[Part]:
    game, entry = deed.game, deed.entry
    table, settings = game.tables(MandateTables).difficulty, game.one(MandateSettings)
    yield Part(f"{settings.round} round", getattr(table, settings.round))
    yield Part("campaign setting", settings.difficulty)
    if (leader := deed.leader) and not leader.sorcerer:
        yield Part("savant", table.savant)
    if not entry.external:
        if settings.harsh_events or not entry.event:
            yield Part("Internal", table.internal)
        return
    yield Part("Spies", table.spy * spies_in(game, deed.actor, deed.target))
    if are_allies(game, deed.actor, deed.target):
        yield Part("ally", table.ally)
    if Mark.DIPLOMATIC in entry.keywords:
        yield Part("broken treaties", sum(v.partner == deed.target for v in deed.own.violations))


def _add_backgrounds(contest: Contest, deed: Deed) -> None:
    if not deed.entry.external:
        _add_relics(contest, PANOPLY, deed.own.base(PANOPLY))
        return
    if (might := deed.own.base(MIGHT)) == LEGENDARY:
        contest.bonus.append(Part(MIGHT, _LEGENDARY_WORTH))
    else:
        contest.dice.append(Part(MIGHT, might))
    if not deed.entry.warlike:
        return
    lead, leader = deed.plan.lead, deed.leader
    carried = leader.rating(ARTIFACT) - 2 if leader and lead and lead.artifact else 0
    _add_relics(contest, ARSENAL, max(deed.own.base(ARSENAL), carried))
    contest.defence.append(Part(ARSENAL, min(deed.other.base(ARSENAL), _LEGENDARY_WORTH)))
    contest.doomed = deed.other.base(ARSENAL) == LEGENDARY
    contest.walls = 0 if deed.entry.name == SIEGE else deed.other.rating(FORTIFICATIONS)


def _add_relics(contest: Contest, background: str, dots: int) -> None:
    contest.bonus.append(Part(background, min(dots, _LEGENDARY_WORTH)))
    if dots == LEGENDARY:
        contest.least = 0


def _add_effort(contest: Contest, deed: Deed) -> None:
    contest.bonus.append(Part(WILLPOWER, int(deed.plan.effort)))
    contest.bonus.append(Part("sabotage", -sabotage_of(deed.game, deed.actor).penalty))
    if virtue := deed.plan.channel:
        contest.dice.append(Part(virtue, deed.own.rating(virtue)))


def _add_leader(contest: Contest, deed: Deed) -> None:
    if (lead := deed.plan.lead) is None:
        return
    contest.dice.append(Part("Excellency", lead.dice))
    contest.bonus.append(Part("Excellency", lead.successes))
    match lead.scene:
        case None:
            contest.dice.append(Part("stunt", lead.stunt))
        case Scene.WON:
            contest.bonus.append(Part("stunt", lead.stunt))
        case Scene.TRIUMPH | Scene.FREE:
            contest.bonus.append(Part("stunt", lead.stunt))
            contest.least = lead.stunt
        case Scene.FAILED:
            contest.doomed = True
