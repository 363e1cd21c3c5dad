"""Adding to what a system provides, for one test."""

from demesne_rules.campaign.rules import RULES


def provide(monkeypatch, system, provision):
    monkeypatch.setitem(vars(system), "provides", (*system.provides, provision))
    monkeypatch.setattr(RULES, "_in_play", {})
