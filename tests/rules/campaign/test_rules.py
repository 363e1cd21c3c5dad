"""The systems declare all that they provide."""

from importlib import import_module
from pkgutil import walk_packages

import demesne_rules
from demesne_rules.campaign.rules import RULES
from demesne_rules.engine.facts import Fact, Sight
from demesne_rules.engine.matters import Event, Question
from demesne_rules.engine.model import Tagged
from demesne_rules.realm.desk.approvals import APPROVALS, ApprovalSettings


def defined(base):
    """Its subclasses in the whole package, whether a system has heard of them or not."""
    for module in walk_packages(demesne_rules.__path__, "demesne_rules."):
        for kind in vars(import_module(module.name)).values():
            if isinstance(kind, type) and issubclass(kind, base) and kind.__module__ == module.name:
                yield kind


def test_every_tagged_class_is_listed_by_a_system():
    """If this fails, add the class to the kinds.py of its package."""
    tagged = {kind for kind in defined(Tagged) if "tag" in vars(kind)}
    assert tagged == set(RULES.kinds(Tagged).values())


def test_a_system_lists_its_own_questions_so_that_switching_it_off_closes_them():
    for system in RULES.systems:
        own = f"demesne_rules.systems.{system.name}."
        questions = RULES.kinds(Question).values()
        assert {kind for kind in questions if kind.__module__.startswith(own)} <= set(system.kinds)


def test_every_fact_has_a_wording():
    facts = [
        kind for kind in defined(Fact) if not (kind.__subclasses__() or issubclass(kind, Sight))
    ]
    assert [kind for kind in facts if not RULES.wording.keys() & set(kind.__mro__)] == []


def test_every_approval_setting_is_offered_by_a_system_and_governs_an_event():
    offered = {policy for policies in RULES.provided(APPROVALS) for policy in policies}
    used = {kind.policy for kind in RULES.kinds(Event).values()} - {None}
    by_who_is_concerned = {"battles", "npc_battles", "skirmishes", "npc_events"}
    for_all_events = {"all_automatic", "attempts_in_6"}
    assert offered == set(ApprovalSettings.model_fields)
    assert offered == used | by_who_is_concerned | for_all_events
