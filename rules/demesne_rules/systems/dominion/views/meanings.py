"""What each figure of these rules is for, and whether its value is good."""

from collections.abc import Iterable

from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.views.figures.figure import Figure
from demesne_rules.realm.views.figures.meanings import (
    Meaning,
    more_is_better,
    neither,
)
from demesne_rules.systems.dominion.confidence.score import band_of
from demesne_rules.systems.dominion.tables import Band, DominionTables


def _judged(band: Band) -> str:
    if band.income < 1 or band.tax < 1:
        return f"Bad: in the {band.name} band you lose income."
    if band.slump_in_6:
        return f"Take care: in the {band.name} band confidence can slump."
    return f"Good: in the {band.name} band you are paid in full."


def _score(view: World, domain: Domain, figure: Figure) -> str:
    return _judged(view.tables(DominionTables).bands.at(int(figure.value)))


def meanings(view: World) -> Iterable[Meaning]:
    return (
        Meaning(
            ["Confidence"],
            "How far your people trust you. At each check it sets your band.",
            _score,
            ["loyalty", "happiness", "approval", "popularity"],
        ),
        Meaning(
            ["Band"],
            "Your people's mood. It decides how much they pay, and whether they rise.",
            lambda view, domain, _: _judged(band_of(view, domain.id)),
            ["mood"],
        ),
        Meaning(["Base confidence"], "Where your people's trust in you starts.", more_is_better),
        Meaning(["Highest possible confidence"], "A cap on your people's trust.", more_is_better),
        Meaning(
            ["Reaction to the new ruler"],
            "It sways the next check of confidence.",
            lambda *_: "Above 0 is good, and below it bad.",
        ),
        Meaning(
            ["Income"],
            "What your land yields this month, before dues and wages.",
            more_is_better,
            ["revenue", "earnings"],
        ),
        Meaning(
            ["Tax"],
            "The part of your income that you set yourself.",
            lambda *_: "A rate above normal brings more coin, and costs confidence each month.",
            ["taxes", "tax rate"],
        ),
        Meaning(
            ["Salt tax", "Payment of salt tax"],
            "Salt tax is the share of a vassal's income that goes to their liege.",
            lambda *_: (
                "It is a cost that grows with your income, and to withhold it leaves a debt."
            ),
            ["salt tax", "dues"],
        ),
        Meaning(
            ["Tithe", "Payment of the tithe"],
            "The church's share of your income.",
            lambda *_: "It is a cost, but leaving it unpaid lowers confidence.",
            ["church"],
        ),
        Meaning(["Treasury tied up"], "Gold that you own but cannot spend this month.", neither),
        Meaning(["Steward's wage"], "What it costs to have your domain run for you.", neither),
        Meaning(
            ["Duty visits"],
            "Visits paid to your liege this year.",
            lambda *_: "It is good once you have paid all that you owe.",
        ),
        Meaning(["Title"], "Your standing among rulers.", lambda *_: "Higher is better.", ["rank"]),
        Meaning(["Months of doubled growth"], "A boom in your population.", more_is_better),
        Meaning(
            ["Percent change in *"],
            "A swing in next month's income.",
            lambda *_: "Above 0 is good, and below it bad.",
        ),
    )
