"""The orders that a domain might give under any rules."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice, permutations, product

from demesne_rules.engine.money import GP
from demesne_rules.engine.words.text import capital, counted, with_article
from demesne_rules.engine.world import World
from demesne_rules.realm.chronicle.proclamations import ProclaimAsRuler
from demesne_rules.realm.desk.absence import ComeBack, GoAway
from demesne_rules.realm.desk.stances import USUAL, SetStance, answers_to, customs_of
from demesne_rules.realm.desk.standing import absence_of, orders_of
from demesne_rules.realm.diplomacy.demands import ProposeTribute, StopTribute
from demesne_rules.realm.diplomacy.letters import SendLetter
from demesne_rules.realm.diplomacy.offers import WithdrawOffer
from demesne_rules.realm.diplomacy.relations import enemies_of
from demesne_rules.realm.diplomacy.tribute import tributes_between
from demesne_rules.realm.domains.candidates import (
    WORDS,
    Alike,
    Candidate,
    Group,
    LazyMenu,
    Listed,
    Lists,
    choices,
    dealing,
    neighbours,
    partners,
)
from demesne_rules.realm.domains.domains import Domain, name_of
from demesne_rules.realm.domains.naming import NOBODY, NameRuler
from demesne_rules.realm.domains.rulers import seat_of
from demesne_rules.realm.incidents.free_orders import SendOrder
from demesne_rules.realm.land.hexes import Hex, hexes_near
from demesne_rules.realm.land.settling import Settle, regions_to_settle
from demesne_rules.realm.military.field.attacking import Attack
from demesne_rules.realm.military.field.marching import Move, likely_destinations
from demesne_rules.realm.military.field.routes import passable
from demesne_rules.realm.military.field.stances import TakeStance
from demesne_rules.realm.military.forces import Arm, Force, forces_of, musters_of
from demesne_rules.realm.military.hiring import Hire
from demesne_rules.realm.military.regrouping import Disband, Merge, Split
from demesne_rules.realm.military.sieges.possible import peace_candidates, siege_candidates
from demesne_rules.realm.military.sightings.spying import SendSpy
from demesne_rules.realm.money.payments import Deposit, Pay, Withdraw
from demesne_rules.realm.projects.building import Build
from demesne_rules.realm.projects.ending import CancelProject
from demesne_rules.realm.projects.projects import projects_of
from demesne_rules.realm.projects.weeks import plans_on_offer
from demesne_rules.realm.subjects import Subject

_SPY = "Tries to place an agent, who reports its troops and treasury."
_MOST_PLACES = 18
"""With the six hexes beside a force, and the choice to type another, they fill one menu."""


def _army(view: World, domain: Domain) -> Listed:
    yield from _forces(view, domain)
    yield from siege_candidates(view, domain)


def _building(view: World, domain: Domain) -> Iterator[Candidate]:
    if view.has_rules_for(Subject.LAND):
        yield from _works(view)
        for name in choices(region.name for region in regions_to_settle(view, domain.id)):
            yield Candidate(Group.BUILD, "Settle free land", Settle(region=name), name)
    for project in projects_of(view, domain.id):
        cancel = CancelProject(project=project.name)
        yield Candidate(Group.BUILD, "Cancel a project", cancel, project.name)


def _dealings(view: World, domain: Domain) -> Listed:
    yield from peace_candidates(view, domain)
    others = neighbours(view, domain)
    yield dealing(others, "Send a letter", lambda to: SendLetter(to=to, words=WORDS), "words")
    yield dealing(others, "Pay coin", lambda to: Pay(to=to, amount=GP), "amount")
    yield dealing(others, "Send a spy", lambda to: SendSpy(target=to), effect=_SPY)
    # An offer waits in the other's court, where this one cannot see it.
    yield dealing(others, "Take back an offer", lambda to: WithdrawOffer(to=to))
    yield dealing(others, "Demand tribute", partial(_tribute, they_pay=True), "tribute")
    yield dealing(others, "Offer tribute", partial(_tribute, they_pay=False), "tribute")
    bound = partners(view, domain, partial(tributes_between, view, domain.id))
    yield dealing(bound, "Stop tribute", lambda to: StopTribute(partner=to))


def _tribute(to: str, *, they_pay: bool) -> ProposeTribute:
    return ProposeTribute(to=to, tribute=GP, they_pay=they_pay)


def _works(view: World) -> Iterator[Candidate]:
    for plan in plans_on_offer(view):
        label, time = f"Build {with_article(plan.name)}", f"It takes {counted(plan.weeks, 'week')}."
        yield Candidate(Group.BUILD, label, Build(project=plan.name), effect=time)
    own = Build(project=WORDS)
    yield Candidate(Group.BUILD, "Propose a project of your own", own, asks=("project",))


def _at_court(view: World, domain: Domain) -> Iterator[Candidate]:
    for label, order, effect in (
        ("Deposit coin", Deposit(amount=GP), "From your character's own purse."),
        ("Withdraw coin", Withdraw(amount=GP), "Into your character's own purse."),
    ):
        yield Candidate(Group.REALM, label, order, asks=("amount",), effect=effect)
    free = SendOrder(text=WORDS)
    yield Candidate(Group.REALM, "Give an order in your own words", free, asks=("text",))
    # The usual stand-in could be another ruler's name, and so be refused.
    naming = NameRuler(name=seat_of(view, domain.id).name or domain.name)
    yield Candidate(Group.REALM, "Name your ruler", naming, asks=("name",))
    yield Candidate(Group.REALM, "Name your heir", NameRuler(heir=NOBODY), asks=("heir",))
    proclaim, effect = ProclaimAsRuler(text=WORDS), "Everyone reads it, under your ruler's name."
    yield Candidate(Group.REALM, "Make a proclamation", proclaim, asks=("text",), effect=effect)
    stances = orders_of(view, domain.id).stances
    for custom in customs_of(view):
        stance = SetStance(decision=custom.name, answer=answers_to(custom, npc=True)[0])
        menus = {"answer": answers_to(custom, npc=not domain.players)}
        label, now = "Set a standing order", f"If you give no answer: {custom.usual} (default)."
        if chosen := stances.get(custom.name):
            now = f"If you give no answer: {chosen}. The default is: {custom.usual}."
        meanings = {each.name: each.meaning for each in custom.stances}
        meanings[USUAL] = capital(custom.usual)
        yield Candidate(Group.REALM, label, stance, custom.name, ("answer",), menus, now, meanings)
    if absence_of(view, domain.id):
        yield Candidate(Group.REALM, "Come back", ComeBack())
    else:
        yield Candidate(Group.REALM, "Go away for a while", GoAway())


def _forces(view: World, domain: Domain) -> Listed:
    for arm in Arm:
        label = "Buy wagons" if arm is Arm.WAGONS else "Hire troops"
        subject = None if arm is Arm.WAGONS else arm
        yield Candidate(Group.ARMY, label, Hire(arm=arm, count=1), subject, ("count",))
    forces = forces_of(view, domain.id)
    if forces:
        yield Alike("March", lambda: (_march(view, domain, force) for force in forces))
        yield Alike("Attack", partial(_attacks, view, domain, forces))
    for force in forces:
        stance = TakeStance(force=force.name, stance=force.stance)
        label, now = "Set a force's stance", f"Its stance is now {force.stance}."
        yield Candidate(Group.ARMY, label, stance, force.name, ("stance",), effect=now)
        if force.halted:
            yield Candidate(Group.ARMY, "March on", Move(force=force.name), force.name)
        yield Candidate(Group.ARMY, "Split a force", Split(force=force.name), force.name)
    yield from _merges(forces)
    musters = (muster.name for muster in musters_of(view, domain.id))
    for name in choices([*(force.name for force in forces), *musters]):
        yield Candidate(Group.ARMY, "Disband", Disband(force=name), name)


def _march(view: World, domain: Domain, force: Force) -> Candidate:
    here = view.find(Hex, force.hex)
    near = hexes_near(view, here, 1) if here else []
    steps = [h.id for h in near if h != here and passable(h)]

    def goals() -> list[str]:
        places = dict.fromkeys(likely_destinations(view, domain, here) if here else [])
        return [*islice(places, _MOST_PLACES), *(f"Hex {each}" for each in steps), WORDS]

    march = Move(force=force.name, to=next(iter(steps), force.hex))
    menus = {"to": LazyMenu(goals) if steps else goals()}
    return Candidate(Group.ARMY, "March", march, force.name, ("to",), menus)


def _attacks(view: World, domain: Domain, forces: Sequence[Force]) -> Iterator[Candidate]:
    """On its enemies first."""
    enemies = (name_of(view, each) for each in enemies_of(view, domain.id))
    for other, force in product(dict.fromkeys([*enemies, *neighbours(view, domain)]), forces):
        attack = Attack(force=force.name, target=other)
        yield Candidate(Group.ARMY, "Attack", attack, f"{other} with {force.name}")


def _merges(forces: Sequence[Force]) -> Iterator[Candidate]:
    pairs = [(force, host) for force, host in permutations(forces, 2) if force.hex == host.hex]
    for name, joiners in Counter(host.name for _, host in pairs).items():
        if joiners > 1:
            yield Candidate(Group.ARMY, "Merge forces", Merge(into=name), f"all into {name}")
    for force, host in pairs:
        merge = Merge(force=force.name, into=host.name)
        yield Candidate(Group.ARMY, "Merge forces", merge, f"{force.name} into {host.name}")
    if not pairs:
        yield Candidate(Group.ARMY, "Merge forces", Merge())


candidates: Lists = {
    Group.REALM: _at_court,
    Group.ARMY: _army,
    Group.BUILD: _building,
    Group.NEIGHBOURS: _dealings,
}
