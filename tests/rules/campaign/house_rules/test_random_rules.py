"""Whatever house rules are accepted can be played, by all five systems, and changed in mid-game."""

import re
import tomllib
from collections import defaultdict
from contextlib import suppress
from copy import deepcopy
from random import Random

import pytest
import tomli_w

from demesne_bot.render.cards import cards, pages
from demesne_rules.campaign.decide import decide
from demesne_rules.campaign.house_rules.adoption import SetHouseRules
from demesne_rules.campaign.house_rules.files import KINDS, check_house_rules
from demesne_rules.campaign.rules import RULES
from demesne_rules.campaign.scenario import bundled_scenarios
from demesne_rules.campaign.systems import SYSTEMS
from demesne_rules.campaign.views.rulebook import rules_report, topics_like
from demesne_rules.engine.audience import REFEREE, Actor
from demesne_rules.engine.dice import SecretDice
from demesne_rules.engine.game import Unconfirmed
from demesne_rules.engine.matters import Stage
from demesne_rules.engine.orders import Order
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import WORDS_LIMIT
from demesne_rules.realm.desk.answers import Answer, form_of, options_of
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.systems.dominion.tables import DominionTables, Title
from demesne_rules.systems.encounters.dm.encounters import encounter_kinds
from demesne_rules.systems.mandate.tables import MandateTables
from tests.harness.fuzz import FUZZ
from tests.harness.realm import Realm

NUMBERS = [-(10**9), -100, -50, -10, -1, 0, 0, 1, 1, 2, 3, 6, 9, 10, 20, 24, 25, 32, 48, 50, 100]
NUMBERS += [120, 480, 500, 1000, 10**4, 10**6, 10**7, 10**8, 10**9, 10**12, 2**63 - 1]
SUMS = [*NUMBERS, 0.01, 0.5, float("nan"), float("inf"), "1/0", "1/9999", "90%", "1e999", "1 cp"]
DICE = ["0", "1", "d1", "d2-1", "d6-5", "d12", "d50", "d90", "d100", "100d1", "50d2", "d350"]
DICE += ["d1000", "d0", "100d100x100", "100d999999999", "1000000", "2d6+1", 3]
BLANKS = "region domain force hex who place fort name wares kind resource item goods target choice"
TEXTS = [f"{{{slot}}} {{{slot}}}" for slot in (*BLANKS.split(), "The", "den", "a_target")]
TEXTS += ["", " ", "x", "{", "{}", "{0}", "{place.__class__}", "{place:>99999}", "{place!r}"]
TEXTS += ["[is|are] [{place}|}] [", "@everyone **é** =1+1", "ß İ", "a\0b", "a,b"]
TEXTS += ["*" * (length - 1) + "W" for length in (25, 30, 60, 100, 400, 5000)]
KEYS = ("id", "name", "title", "number", "least_cr")


def entries(value, path, shape):
    """Each entry of the printed tables: its place with rows left unnamed, its place, its value."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from entries(inner, (*path, key), (*shape, key))
    elif isinstance(value, list) and value and isinstance(value[0], dict):
        yield shape, path, value
        for row in value:
            yield from entries(row, (*path, name_of(row)), shape)
    else:
        yield shape, path, value


def name_of(row):
    return str(next(row[key] for key in KEYS if key in row))


def printed_entries():
    """Grouped, so that a hundred creatures are no likelier to be changed than one price."""
    groups = defaultdict(list)
    for name, kind in KINDS.items():
        for shape, path, value in entries(kind.printed().model_dump(mode="json"), (name,), (name,)):
            groups[shape[:2], shape[-1]].append((path, value))
    return list(groups.values())


PRINTED = printed_entries()


def another(random, value):
    if isinstance(value, bool):
        return not value
    if isinstance(value, list):
        item = random.choice(value or ["x"])
        changed = [another(random, each) if random.random() < 0.5 else each for each in value]
        return random.choice([[], [item], changed, changed, [another(random, item)] * 2])
    if not isinstance(value, str):
        return random.choice(NUMBERS)
    if value.endswith(" gp") or "/" in value[:3]:
        return random.choice(SUMS)
    return random.choice([*DICE, "90%"] if re.fullmatch(r"[-+\ddx]+", value) else TEXTS)


def mutation(random):
    """The place of an entry, and what the house rules say of it."""
    group = random.choice(PRINTED)
    path, value = random.choice(group)
    if not (isinstance(value, list) and value and isinstance(value[0], dict)):
        # Another row's value is the likeliest to be one of the few words that are allowed.
        theirs = random.choice(group)[1]
        mine = another(random, value)
        return path, (False if theirs is None else theirs) if random.random() < 0.3 else mine
    rows = without_nulls(value)
    chosen = random.sample(rows, random.choice([1, 1, len(rows) // 2, len(rows) - 2]))
    if "span" in rows[0]:
        return path, respanned(random, rows)
    if random.random() < 0.5:
        return path, {name_of(row): {"remove": True} for row in chosen}
    return path, {random.choice(TEXTS): without_its_name(random.choice(rows))}


def without_nulls(value):
    """TOML has none."""
    if isinstance(value, dict):
        return {k: without_nulls(v) for k, v in value.items() if v is not None}
    return [without_nulls(each) for each in value] if isinstance(value, list) else value


def without_its_name(row):
    return {k: v for k, v in row.items() if k != next(key for key in KEYS if key in row)}


def respanned(random, rows):
    """In another order, and perhaps with a row added or dropped, or one that takes every roll."""
    start, end = rows[0]["span"][0], rows[-1]["span"][1]
    changes = {row["id"]: {} for row in random.sample(rows, len(rows))}
    if random.random() < 0.3:
        changes["new"] = without_its_name(random.choice(rows))
    dropped = [random.choice(rows)["id"]] if random.random() < 0.3 else []
    kept = [row for name, row in changes.items() if name not in dropped]
    beyond = range(end, end + len(kept))
    ends = [*sorted(random.sample(range(start, end), min(len(kept) - 1, end - start))), end]
    for row, last in zip(kept, random.choice([ends, beyond]), strict=False):
        row["span"], start = [start, last], last + 1
    return changes | {name: {"remove": True} for name in dropped}


def random_rules(random, tries):
    """As many of so many random changes as are accepted together."""
    rules = defaultdict(dict)
    for _ in range(tries):
        (section, *parents, name), value = mutation(random)
        tried = holder = deepcopy(rules[section])
        for parent in parents:
            holder = holder.setdefault(parent, {})
        holder[name] = value
        with suppress(Refusal):
            check_house_rules(tomli_w.dumps({section: tried}))
            rules[section] = tried
    return tomli_w.dumps(rules)


def random_order(random, world):
    pick = random.choice
    domain, other = random.sample(["Ashford", "Carrow", "Dunmere"], 2)
    own = {"Ashford": "0101", "Carrow": "0201", "Dunmere": "0301"}[domain]
    mandate, title = world.tables(MandateTables), pick(list(Title))
    nation, rival = random.sample([sample.name for sample in mandate.samples], 2)
    action = pick(mandate.actions)
    ruling = {
        "add-event": {"event": pick(world.tables(DominionTables).events).name},
        "summon-encounter": {"kind": pick(encounter_kinds(world)).name},
        "judge-confidence": {"reason": "Fate", "points": pick([-200, -10, 200]), "check": True},
        "tax": {"rate": pick([0, 100, 500])},
        "declare-holiday": {"name": "Feast"},
        "entertain": {"title": title},
        "claim-title": {"title": title},
        "hire": {"count": 30, "arm": pick(["archers", "light horse", "wagons"])},
        "move": {"to": pick(["0101", "0201", "0202", "0301"])},
        "build-project": {"project": pick(["mill", "shrine", "folly"])},
        "holdings-requisition": {"what": "Rope", "value": 100, "rarity": pick([1, 5])},
        **{tag: {"hex": own} for tag in ("holdings-build-settlement", "holdings-build-road")},
        **{tag: {} for tag in ("holdings-build-fort", "holdings-maintain", "clear-lair", "use")},
        **{tag: {} for tag in ("forage", "recruit", "torch", "quarantine", "suppress", "collect")},
        **{tag: {} for tag in ("succession", "tournament", "visit", "finish-quest")},
    }
    orders = [(tag, {"domain": domain, **options}) for tag, options in ruling.items()]
    acting = {"domain": nation, "action": action.name, "target": rival if action.aimed else ""}
    orders += [
        *[("mandate-act", acting)] * 4,
        *orders[:2] * 3,
        ("mandate-resolve", {}),
        ("mandate-create", {"name": domain, "magnitude": pick([0, 3, 10])}),
        ("mandate-pick-event", {"nation": nation, "event": pick(mandate.events).name}),
        ("mandate-set", {"nation": nation, "traits": f"Might {pick([0, 3, 6])}"}),
        ("survey", {"hex": "0102"}),
        ("found", {"name": f"New {other}"}),
    ]
    tag, options = pick(orders)
    # Outside the caller's net for refusals, so that a mistake in these options fails the test.
    return RULES.kinds(Order)[tag](**options)


def check_the_desk(realm):
    for matter in realm.matters:
        assert len(pages(cards(matter.present(realm.world)))) == 1
        assert options_of(realm.world, matter)
        if matter.stage is not Stage.DECISION:
            for blank in form_of(realm.world, matter):
                assert len(blank.value) <= (WORDS_LIMIT if blank.path in ("words", "note") else 200)


def adopt(realm, text):
    try:
        decide(realm.world, SetHouseRules(text=text), REFEREE, realm.dice, confirmed=False)
    except Unconfirmed as pause:
        warning = pause.warning
    except Refusal:
        return
    assert len(pages(cards(warning))) == 1
    realm.give(SetHouseRules(text=text))


@pytest.mark.parametrize("seed", range(2 * FUZZ))
def test_accepted_house_rules_can_be_played(seed):
    random = Random(seed)
    first = random_rules(random, min(100 * (seed + 1), 300))
    assert len(list(entries(tomllib.loads(first), (), ()))) > 20
    marches = next(each for each in bundled_scenarios() if each.name == "The Marches")
    realm = Realm(
        SecretDice(str(seed)),
        {"dominion": {"events": random.choice(["weighted", "raw"]), "kings_month": 2}},
        systems=[system.name for system in SYSTEMS],
        hexes=marches.hexes,
        domains=[domain.with_(treasury=10**8) for domain in marches.domains],
        house_rules=first,
    )
    with suppress(Refusal):
        realm.give(RULES.kinds(Order)["mandate-samples"](background=False))

    for month in range(13):
        if month in (4, 9):
            adopt(realm, random_rules(random, 50) if month == 4 else "")
        for _ in range(14):
            order = random_order(random, realm.world)
            if realm.matters and random.random() < 0.5:
                matter = random.choice(realm.matters)
                option = random.choice(options_of(realm.world, matter))
                order = Answer(
                    matter=matter.id, option=option.id, words="Go." if option.needs_words else ""
                )
            with suppress(Refusal):
                realm.give(order, Actor(user=7, is_dm=True))
        realm.advance()
        check_the_desk(realm)
        if month == 3:
            for domain in realm.world.all(Domain):
                assert domain.name in realm.sheet(domain.id)
            topic = random.choice(topics_like(realm.world, "", for_dm=True))
            assert rules_report(realm.world, topic, for_dm=True).title == topic

    assert realm.world.week == 52
