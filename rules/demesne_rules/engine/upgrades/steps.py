"""Every step, oldest first. Once its format is released, a step never changes."""

from demesne_rules.engine.upgrades.realm.approvals import ENCOUNTERS_ASKED
from demesne_rules.engine.upgrades.realm.card_results import CARD_RESULTS
from demesne_rules.engine.upgrades.realm.decks import ONE_DECK
from demesne_rules.engine.upgrades.realm.effects import ONE_EFFECT
from demesne_rules.engine.upgrades.realm.greetings import GREETINGS
from demesne_rules.engine.upgrades.realm.incidents import ONE_INCIDENT
from demesne_rules.engine.upgrades.realm.last_import import LAST_IMPORT
from demesne_rules.engine.upgrades.realm.marching import HALTS, SUSPENDED_MARCHES
from demesne_rules.engine.upgrades.realm.morale import MORALE
from demesne_rules.engine.upgrades.realm.projects import ONE_PROJECT, WORKS
from demesne_rules.engine.upgrades.realm.relations import ONE_RELATION
from demesne_rules.engine.upgrades.step import Step
from demesne_rules.engine.upgrades.systems.holdings import HOLDINGS_STEPS
from demesne_rules.engine.upgrades.systems.kings_holiday import KINGS_HOLIDAY
from demesne_rules.engine.upgrades.systems.mandate_names import MANDATE_NAMES
from demesne_rules.engine.upgrades.systems.statements import STATEMENTS
from demesne_rules.engine.upgrades.systems.titles import EACH_SEAT, FOUNDERS_TITLES
from demesne_rules.engine.upgrades.systems.withheld_dues import WITHHELD_DUES

FORMAT = 2
"""Of all that is stored. It is also the newest migration's number, and an export's version."""

STEPS: list[Step] = [
    CARD_RESULTS,
    EACH_SEAT,
    FOUNDERS_TITLES,
    KINGS_HOLIDAY,
    *HOLDINGS_STEPS,
    ONE_DECK,
    MANDATE_NAMES,
    ONE_RELATION,
    ONE_EFFECT,
    ONE_INCIDENT,
    SUSPENDED_MARCHES,
    HALTS,
    ONE_PROJECT,
    WORKS,
    STATEMENTS,
    WITHHELD_DUES,
    MORALE,
    GREETINGS,
    ENCOUNTERS_ASKED,
    LAST_IMPORT,
]


def steps_after(stored_format: int) -> list[Step]:
    return [step for step in STEPS if step.format > stored_format]
