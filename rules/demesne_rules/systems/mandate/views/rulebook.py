"""This system's pages of the rules."""

from collections.abc import Iterable, Iterator

from demesne_rules.engine.words.reports import Line, Section
from demesne_rules.engine.words.text import capital, counted, signed
from demesne_rules.engine.world import World
from demesne_rules.realm.views.figures.figure import lines_of
from demesne_rules.realm.views.rulebook import Page, names, notes
from demesne_rules.systems.mandate.actions.consent import AGREED_DIFFICULTY
from demesne_rules.systems.mandate.nations.dossier import MOST_SIZE, usable_influence
from demesne_rules.systems.mandate.nations.traits import MOST_ATTRIBUTE, background_name
from demesne_rules.systems.mandate.settings import MandateSettings
from demesne_rules.systems.mandate.tables import Entry, MandateTables, Mark
from demesne_rules.systems.mandate.views import primer
from demesne_rules.systems.mandate.views.dossier import size_figure

_PICKERS = {"rivals": "a rival, or else the dice", "random": "the dice", "dm": "the DM"}
_FORTIFIED = Line(
    "Each dot of the target's Fortifications",
    "−1 success",
    "on Military actions, except Destroy Fortifications",
)
_PURPOSES = {"unrolled": "Unrolled actions", "calming": "Calming the nation"}


def pages(world: World) -> Iterator[Page]:
    tables, settings = world.tables(MandateTables), world.one(MandateSettings)
    yield primer.OUTLINE
    yield from _play(tables, settings)
    yield from _nations(world, tables, settings)
    entries = (*tables.actions, *tables.events)
    groups: dict[str, list[str]] = {}
    for entry in entries:
        kind = "Events" if entry.event else entry.attribute or "Unrolled"
        groups.setdefault(kind, []).append(entry.name)
    groups["Abilities and backgrounds"] = list(tables.glossary)
    yield Page(
        "Actions, Events and traits",
        "Each of these is a topic of its own.",
        sections=[Section(kind, [Line(names(each))]) for kind, each in groups.items()],
    )
    for entry in entries:
        yield Page(entry.name, entry.summary, _entry_lines(entry), indexed=False)
    for trait, meaning in tables.glossary.items():
        uses = [Line(e.name, working=e.summary) for e in tables.entries if e.ability == trait]
        yield Page(trait, meaning, uses, indexed=False)


def _play(tables: MandateTables, settings: MandateSettings) -> Iterator[Page]:
    recovery, leaders = tables.recovery, tables.leaders
    speed = " An action succeeds once in the span of its speed." if settings.cooldowns else ""
    closing = "closing at each new season" if settings.brisk else ""
    yield Page(
        "Rounds",
        "Nations queue their actions in secret with /mandate act. When the round closes, each "
        f"plays its actions and Events in order of initiative, and then recovers.{speed}",
        [
            Line("A round", f"a {settings.round}", closing),
            Line("Actions a turn", str(settings.actions)),
            Line("Events a turn", str(settings.events), f"by {_PICKERS[settings.event_source]}"),
        ],
        [
            Section(
                "Recovery",
                [
                    Line("Limit", signed(-recovery.limit)),
                    Line("Unspent external points that fade", str(recovery.fading)),
                    Line("Lost points that return", str(recovery.returning)),
                ],
            )
        ],
    )
    yield Page(
        "Rolls and difficulty",
        "Roll Attribute + Ability in ten-sided dice: 7 to 9 is a success, and 10 is two. The "
        "difficulty is the target's Attribute + Virtue, and at least 1. The margin is the "
        "successes beyond it, or threshold successes. See Limiters for what caps a pool.",
        [*_modifiers(tables, settings), _FORTIFIED],
    )
    yield from (primer.KEYWORDS, primer.LIMITERS, primer.WILLPOWER)
    harsh = (
        " In that turn, Events come first and cannot be refused." if settings.harsh_break else ""
    )
    strains = [
        Line("Accepting an Event", "−1"),
        Line("Refusing an Event", "+2", "or the Flaw's rating, if that would have resisted"),
        Line("Channelling a Virtue", signed(settings.channel_limit)),
    ]
    if settings.botch_limit:
        strains.append(Line("A botch", signed(settings.botch_limit)))
    yield Page(
        "Limit and Limit Break",
        "Actions add Limit. At 10 it freezes, and the nation's next turn swaps its numbers of "
        f"actions and Events. Limit then returns to 0.{harsh}",
        strains,
    )
    paying = [
        Line(_PURPOSES.get(purpose, f"{purpose} actions"), working=names(each))
        for purpose, each in leaders.excellencies.items()
    ]
    yield Page(
        "Savants and sorcerers",
        "A character who leads an action puts their own Ability in place of the nation's. The "
        "legitimate sorcerer can also lend a Virtue, pay in motes and calm the nation.",
        [
            Line("A savant", f"{leaders.savant} dots in two Backgrounds", "leads one action"),
            Line("A sorcerer", f"{leaders.sorcerer} dots in three", "leads two actions"),
            Line("A point of Willpower or Limit", counted(leaders.motes, "mote")),
            Line("A die from an Excellency", counted(leaders.die_motes, "mote")),
            Line("A success from an Excellency", counted(leaders.success_motes, "mote")),
            Line("The most dice added", "their Attribute + Ability", "a success counts as two"),
            Line(
                "Legitimacy is rolled against",
                "Magnitude + Willpower" if settings.legitimacy_willpower else "Magnitude",
            ),
        ],
        [Section("Excellencies that can pay", paying)],
    )
    yield primer.CHARMS


def _modifiers(tables: MandateTables, settings: MandateSettings) -> Iterator[Line]:
    difficulty = tables.difficulty
    yield Line("An Internal action", signed(difficulty.internal))
    yield Line("An Event", signed(difficulty.internal) if settings.harsh_events else "no change")
    if settings.easy_agreement:
        yield Line("Diplomacy that the target has agreed to", f"{AGREED_DIFFICULTY} in all")
    yield Line(f"A round of a {settings.round}", signed(getattr(difficulty, settings.round)))
    yield Line("Led by a savant", signed(difficulty.savant))
    yield Line("On an ally", signed(difficulty.ally))
    yield Line("For each Spy", signed(difficulty.spy))
    yield Line("Plunder after a surrender", signed(difficulty.surrender))
    if settings.difficulty:
        yield Line("Every roll", signed(settings.difficulty))


def _nations(world: World, tables: MandateTables, settings: MandateSettings) -> Iterator[Page]:
    points = tables.points
    prices = [
        Line(
            "An Ability",
            str(points.ability),
            "up to your Magnitude" if settings.ability_cap else "",
        ),
        Line("A specialty", str(points.specialty)),
        Line("A Virtue", str(points.virtue)),
        Line("Willpower", str(points.willpower)),
    ]
    yield Page(
        "Bonus points",
        "They are spent when a nation is made, and later by Reallocate Resources.",
        [
            Line("Internal", f"{points.internal} for each Magnitude"),
            Line("External", f"at most {points.external} for each Magnitude", "spent ones count"),
            Line("From a patron", f"{points.patron} for each dot"),
        ],
        [Section("The price of a dot", prices)],
    )
    magnitudes = [
        Line(
            f"Magnitude {size}",
            scale.name,
            notes(
                scale.headcount,
                f"from {scale.people:,} people" if scale.people else "",
                f"{scale.abilities} Ability dots",
                f"{scale.virtues} Virtue dots",
                f"Limit {scale.limit}",
                f"Wealth {scale.wealth}",
                f"{scale.unit} in mass combat",
            ),
        )
        for size, scale in enumerate(tables.scales)
    ]
    sizes = [
        line._replace(working=f"{line.working}; {usable_influence(world, size):,} Influence usable")
        for size, line in enumerate(lines_of(map(size_figure, range(MOST_SIZE + 1))))
    ]
    yield Page(
        "Magnitude",
        "A nation's scale, and what it is built with. Its Attributes start at 1, share one more "
        f"dot for each Magnitude, and stop at {MOST_ATTRIBUTE}. Its Virtue dots are on top of each "
        "Virtue's least rating.",
        magnitudes,
    )
    yield Page("Size", "It is written with /mandate policy, and affects no roll.", sizes)
    virtues = [
        Line(f"Might {background_name(might)}", f"{least} to {most}")
        for might, (least, most) in enumerate(tables.virtue_bounds)
    ]
    samples = [
        Line(s.name, f"Magnitude {s.magnitude}", notes(s.attributes, s.virtues, s.backgrounds))
        for s in tables.samples
    ]
    yield Page(
        "Making a nation",
        "/mandate create allocates whatever you do not tell it, and checks whatever you do.",
        sections=[
            Section("The Magnitude that a rating commands", _steps(tables.sources.items())),
            Section("The range of a Virtue", virtues),
            Section("Samples", samples),
        ],
    )
    standards = [
        Line(f"Wealth {background_name(dots)}", working=meaning)
        for dots, meaning in enumerate(tables.living.standards)
    ]
    yield Page(
        "Standards of living",
        lines=standards,
        sections=[Section("The Wealth that a rating buys", _steps(tables.wealth.items()))],
    )


def _steps(ladders: Iterable[tuple[str, dict[int, int]]]) -> list[Line]:
    return [
        Line(capital(name), names(f"{rating} gives {worth}" for rating, worth in steps.items()))
        for name, steps in ladders
    ]


def _entry_lines(entry: Entry) -> list[Line]:
    keywords = [mark.replace("-", " ") for mark in entry.keywords if mark is not Mark.SEVERAL]
    pool, difficulty = "", ""
    if entry.against:
        pool, difficulty = f"{entry.attribute} + {entry.ability}", " + ".join(entry.against)
    elif entry.event:
        pool, difficulty = "best Attribute + Flaw", "the Willpower that is left"
    lines = {
        "Pool": pool,
        "Difficulty": difficulty,
        "Cost": "" if entry.event else f"Limit {entry.limit}, Willpower {entry.willpower}",
        "Speed": entry.speed,
        "Keywords": ", ".join(keywords if entry.external else ["internal", *keywords]),
        "Turns": str(entry.duration or ""),
    }
    return [Line(label, value) for label, value in lines.items() if value]
