"""This system's pages of the rules."""

from collections.abc import Iterator

from demesne_rules.engine.dice import read_dice
from demesne_rules.engine.money import gp
from demesne_rules.engine.tables.shapes import Table
from demesne_rules.engine.words.reports import Line, Section
from demesne_rules.engine.words.text import capital, counted
from demesne_rules.engine.world import World
from demesne_rules.realm.military.forces import SQUAD
from demesne_rules.realm.subjects import Subject
from demesne_rules.realm.views.rulebook import Page, dice, names, rolled, share, spoken
from demesne_rules.systems.encounters.settings import EncounterSettings
from demesne_rules.systems.encounters.tables import EncounterTables, Nature, VisitRow
from demesne_rules.systems.encounters.views.wilderness import bestiary_report

_BRINGS = {
    "caravan": "pays {amount} gp",
    "citizens": "{amount} people",
    "magic-item": "an item from table E or F, at its value",
    "mercenaries": "a company of light foot",
    "resource-access": "a resource's yield for a time",
    "sage": "a map to an item from table H",
    "healer": "{amount} people, at 1 gp each",
    "bard": "the next visit is certain, and you choose between two",
    "diplomat": "your next report is rolled twice, and you choose one",
    "spellcaster": "a spell of level {span}, at 100 gp a level",
    "specialist": "whatever the DM invents",
}
_REWARDS = {
    "coin": "{amount} gp",
    "recruits": f"{SQUAD} light foot",
    "citizens": "{amount} people",
    "magic-item": "an item from table F",
    "trade-access": "the next visit is certain",
    "treasure-map": "a map to an item from table G",
}


def pages(world: World) -> Iterator[Page]:
    tables, settings = world.tables(EncounterTables), world.one(EncounterSettings)
    positive = settings.positive_from
    has_income = world.has_rules_for(Subject.INCOME)
    checks = (
        "A wilderness check can bring a report, and a civilized one a visitor. The DM sees either "
        "first."
    )
    if world.has_rules_for(Subject.FORTS):
        checks += " A domain with a fort has its Hazard Die for a wilderness check."
    yield Page(
        "Encounter checks",
        checks,
        [
            Line("Wilderness checks", f"{settings.wilderness_checks} a week"),
            Line("Civilized checks", f"{settings.civilized_checks} a week"),
            Line(
                "With a trade route or a port",
                counted(settings.trade_checks, "more civilized check"),
                "a port is a settlement on the coast or beside open water",
            ),
            Line("Something comes", f"{positive} or more on d20" if positive <= 20 else "never"),
        ],
    )
    yield _reports(tables, settings)
    yield _visitors(tables, settings, tithed=has_income)
    rewards = [
        Line(spoken(r), rolled(tables.reward, r), _REWARDS[r.id].format(amount=dice(r.amount)))
        for r in tables.reward.rows
    ]
    yield Page(
        "Quests",
        "A visitor offers one, with its reward. When it is done, tell the DM with "
        "/domain quest-done.",
        [
            Line("Time allowed", counted(settings.quest_weeks, "week")),
            Line("Strongest foe to defend against", f"CR {tables.strongest_antagonist}"),
        ],
        [
            Section("Tasks", [Line(spoken(r), rolled(tables.quest, r)) for r in tables.quest.rows]),
            Section("Rewards", rewards),
        ],
    )
    hoards = [
        Line(capital(h.name), gp(h.value), f"table {' and '.join(h.tables)}: {names(h.items)}")
        for h in tables.treasure
    ]
    spells = [Line(f"Level {n}", working=names(each)) for n, each in sorted(tables.spells.items())]
    yield Page(
        "Treasure and spells",
        "What visitors sell and quests pay.",
        hoards,
        [Section("Spells", spells)],
    )
    groups = [Line(f"From CR {group.least_cr}", dice(group.dice)) for group in tables.appearing]
    yield Page(
        "Creatures",
        "A report's creature comes from the terrain of its hex. /bestiary list shows one terrain.",
        bestiary_report(world, None).lines,
        [Section("Number appearing", groups)],
        secret=True,
    )


def _reports(tables: EncounterTables, settings: EncounterSettings) -> Page:
    def line(row: Nature) -> Line:
        remarks = {
            f"ignored, it does {share(row.harm)} of a raid's harm": row.harm,
            f"ignored, a raid follows on {row.raid_in_6} in 6": row.raid_in_6,
            "ignored, they stay until /domain clear-lair succeeds": row.lair,
            f"watched, they leave on {row.leaves_in_6} in 6": row.leaves_in_6,
            "they can be captured or studied": row.helpless,
            "only creatures that talk": row.talkers_only,
            "at the border": row.border,
        }
        working = "; ".join(remark for remark, applies in remarks.items() if applies)
        return Line(spoken(row), rolled(tables.wilderness, row), working)

    return Page(
        "Wilderness reports",
        "You can send troops, parley, pay, keep watch or give orders of your own. If you say "
        "nothing, the report is ignored. A raid has already happened: half of its loss is taken "
        "as it is reported, and the rest if it is not stopped.",
        [
            Line("A raid kills", f"{dice(tables.raid_deaths_percent)}% of a hex's people"),
            Line(
                "A raid plunders",
                dice(tables.raid_plunder, "gp"),
                f"at most {settings.plunder_percent}% of the treasury",
            ),
            Line("Paying or luring them off", dice(tables.tribute, "gp")),
            Line("A watch lasts", counted(settings.watch_weeks, "week")),
        ],
        [Section("What is reported", list(map(line, tables.wilderness.rows)))],
    )


def _visitors(tables: EncounterTables, settings: EncounterSettings, *, tithed: bool) -> Page:
    def lines(table: Table[VisitRow]) -> list[Line]:
        return [Line(spoken(row), rolled(table, row), terms(row)) for row in table.rows]

    def terms(row: VisitRow) -> str:
        span = "–".join(map(str, dict.fromkeys(read_dice(row.amount).span)))
        remarks = [_BRINGS.get(row.id, "").format(amount=dice(row.amount), span=span)]
        if row.price != "0":
            remarks.append(f"costs {dice(row.price, 'gp')}")
        if row.cleric and tithed:
            remarks.append("not while the tithe is unpaid")
        return "; ".join(filter(None, remarks))

    figures = [
        Line(
            "Mercenaries come",
            f"{SQUAD} for each {gp(tables.squad_price)}",
            f"paid for {counted(settings.mercenary_months, 'month')}",
        ),
        Line(
            "Resource access lasts",
            counted(tables.lease_months, "month"),
            f"and pays at most {settings.lease_return}× its price; a die decides how much of that",
        ),
    ]
    if cap := settings.arrivals_percent:
        figures.append(Line("Most newcomers at once", f"{cap}% of your people"))
    return Page(
        "Visitors",
        "Free coin and settlers need no answer. If you say nothing, the rest is declined.",
        figures,
        [
            Section("Who comes", lines(tables.civilized)),
            Section("At market", lines(tables.market)),
            Section("Services", lines(tables.services)),
        ],
    )
