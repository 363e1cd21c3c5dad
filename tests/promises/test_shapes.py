"""No stored name, type or bound changes without a step. See Storage in docs/architecture.md."""

import json

import pytest

from demesne_rules.campaign.rules import RULES
from demesne_rules.engine.model import Tagged
from demesne_rules.engine.upgrades.realm.decks import ONE_DECK
from demesne_rules.engine.upgrades.realm.effects import ONE_EFFECT
from demesne_rules.engine.upgrades.realm.greetings import GREETINGS
from demesne_rules.engine.upgrades.realm.incidents import ONE_INCIDENT
from demesne_rules.engine.upgrades.realm.last_import import LAST_IMPORT
from demesne_rules.engine.upgrades.realm.marching import HALTS
from demesne_rules.engine.upgrades.realm.projects import ONE_PROJECT, WORKS
from demesne_rules.engine.upgrades.realm.relations import ONE_RELATION
from demesne_rules.engine.upgrades.step import Step
from demesne_rules.engine.upgrades.steps import steps_after
from demesne_rules.engine.upgrades.systems.mandate_names import MANDATE_NAMES
from demesne_rules.engine.upgrades.systems.statements import STATEMENTS
from tests.harness.kept import FOLDERS, FULL, campaigns_in, format_of, read
from tests.harness.saga import opened
from tests.harness.shapes import breaks, shapes, tagged

MENDED: dict[str, Step] = {
    "entity:holdings.project": ONE_PROJECT,
    "entity:encounters.project": ONE_PROJECT,
    "order:holdings-cancel": ONE_PROJECT,
    "order:cancel-project": ONE_PROJECT,
    "entity:encounters.works": WORKS,
    "entity:dominion.assessment/opening_score": STATEMENTS,
    "entity:dominion.assessment/opening_services": STATEMENTS,
    "entity:dominion.confidence/items": STATEMENTS,
    "entity:encounters.said": ONE_DECK,
    "entity:holdings.deck": ONE_DECK,
    "entity:mandate.agenda/omens": MANDATE_NAMES,
    "entity:mandate.fate/doom": MANDATE_NAMES,
    "entity:mandate.fate/change": MANDATE_NAMES,
    "entity:mandate.nation/stirred": MANDATE_NAMES,
    "question:mandate.looming/omen": MANDATE_NAMES,
    "question:mandate.looming/drawn": MANDATE_NAMES,
    "question:liege.halt": HALTS,
    "entity:estate/address": GREETINGS,
    "entity:map.last-import/part": LAST_IMPORT,
    "table:posts/body/greeting": GREETINGS,
    "part:dominion.ambush": ONE_EFFECT,
    "part:dominion.harm": ONE_EFFECT,
    "part:encounters.belonging": ONE_EFFECT,
    "part:encounters.citizens": ONE_EFFECT,
    "part:encounters.coin": ONE_EFFECT,
    "part:encounters.troops": ONE_EFFECT,
    "question:dominion.quandary/lines": ONE_EFFECT,
    "question:encounters.service/asked": ONE_EFFECT,
    "question:encounters.visit/asked": ONE_EFFECT,
    "question:free-order/confidence": ONE_EFFECT,
    "question:free-order/effects": ONE_EFFECT,
    "entity:dominion.lordship/at_war": ONE_RELATION,
    "entity:encounters.lair": ONE_INCIDENT,
    "entity:encounters.pending": ONE_INCIDENT,
    "entity:encounters.watch": ONE_INCIDENT,
    "entity:holdings.fort/crisis": ONE_INCIDENT,
    "question:encounters.report/threat": ONE_INCIDENT,
    "question:encounters.response": ONE_INCIDENT,
    "question:holdings.claim": ONE_INCIDENT,
    "question:holdings.defence": ONE_INCIDENT,
    "question:holdings.remedy": ONE_INCIDENT,
}
"""Each path that has changed, with the step that carries it and all below it forward.

For example: `"entity:mandate.nation/ready": cooldowns.STEP`.
"""


def unmended(found, steps, mended):
    return [
        f"{path} {fault}"
        for path, fault in found
        if not any(
            f"{path}/".startswith(f"{prefix}/") and step in steps and _reaches(step, path)
            for prefix, step in mended.items()
        )
    ]


def _reaches(step, path):
    family, _, tag = path.partition("/")[0].partition(":")
    is_in_a_card = "/cards/" in path or "/warning/" in path
    is_in_a_post = path.startswith("table:posts/body/")
    return {
        "entity": tag in step.kinds,
        "question": "matter" in step.kinds,
        "part": bool(step.kinds),
        "order": step.order is not dict,
        "table": step.card is not dict if is_in_a_card else is_in_a_post and step.post is not dict,
    }[family]


# The first folder's shapes are a part of those in 1-full, under older paths.
@pytest.mark.parametrize("folder", FOLDERS[1:], ids=lambda folder: folder.name)
def test_what_was_stored_can_still_be_read(folder):
    found = breaks(read(folder, "shapes"), shapes())
    assert unmended(found, steps_after(format_of(folder)), MENDED) == []


def test_every_stored_kind_is_in_a_fixture():
    """If this fails, add a scene to tests/fixtures/scenes.py and run tests.fixtures.make."""
    held = set()

    def note(body):
        if "tag" in body:
            held.add(body["tag"])
        return body

    for kept in (kept for folder in FOLDERS for kept in campaigns_in(folder)):
        world = opened(kept.export.read_bytes())["world"]
        held.update(record["kind"] for record in world)
        json.loads(json.dumps(world), object_hook=note)
    stored = {path: kind for path, kind in tagged().items() if not path.startswith("order:")}
    assert [path for path, kind in stored.items() if kind.tag not in held] == []


def test_the_full_fixture_holds_all_that_its_release_could_store():
    worlds = [opened(kept.export.read_bytes())["world"] for kept in campaigns_in(FULL)]
    records = [record for world in worlds for record in world]
    held = {f"entity:{record['kind']}" for record in records}
    held |= {f"question:{r['body']['question']['tag']}" for r in records if r["kind"] == "matter"}
    roots = [path for path in read(FULL, "shapes") if "/" not in path]
    assert held == {path for path in roots if path.startswith(("entity:", "question:"))}
    assert len(held) == 80 + 60
    parts = [path.removeprefix("part:") for path in roots if path.startswith("part:")]
    assert len(parts) == 18
    written = json.dumps(records)
    assert [tag for tag in parts if f'"tag": "{tag}"' not in written] == []


def test_renaming_any_tag_or_any_field_of_one_is_noticed(monkeypatch):
    kept, kinds = shapes(), RULES.kinds(Tagged)
    fields = {f"{path}/{name}" for path, kind in tagged().items() for name in kind.model_fields}
    without = {path: holds for path, holds in kept.items() if path not in fields}
    assert fields <= dict(breaks(kept, without)).keys()
    gone = dict.fromkeys(tagged(), "is gone")
    monkeypatch.setattr(RULES, "kinds", lambda _: {f"{tag}2": kinds[tag] for tag in kinds})
    assert dict(breaks(kept, shapes())) == gone


def test_each_change_of_shape_is_noticed():
    kept = {
        "entity:a": [],
        "entity:a/gone": ["int"],
        "entity:a/gone/below": ["int"],
        "entity:a/retyped": ["str"],
        "entity:a/terrain": ["=hills", "=lava"],
        "entity:a/narrowed": ["ge 0", "int", "le 9"],
        "entity:a/widened": ["ge 0", "int", "le 9"],
        "entity:a/bounded": ["str"],
    }
    now = {path: holds for path, holds in kept.items() if "gone" not in path} | {
        "entity:a/retyped": ["int"],
        "entity:a/terrain": ["=hills", "=ice"],
        "entity:a/narrowed": ["ge 1", "int", "le 9"],
        "entity:a/widened": ["ge -1", "int"],
        "entity:a/bounded": ["max_length 5", "str"],
        "entity:a/needed": ["int", "required"],
        "entity:a/optional": ["int"],
    }
    assert dict(breaks(kept, now)) == {
        "entity:a/gone": "is gone",
        "entity:a/retyped": "no longer holds str",
        "entity:a/terrain": "no longer holds =lava",
        "entity:a/narrowed": "is narrowed to ge 1",
        "entity:a/bounded": "is narrowed to max_length 5",
        "entity:a/needed": "needs a default",
    }


def test_only_a_later_step_that_reaches_a_path_excuses_it():
    step = Step(2, ("hex",))
    paths = ["entity:hex/people", "entity:hex/peoples", "entity:estate/xp", "order:pay/to"]
    found = [(path, "is gone") for path in paths]
    mended = dict.fromkeys(("entity:hex/people", "entity:estate", "order:pay"), step)
    assert unmended(found, [step], mended) == [f"{path} is gone" for path in paths[1:]]
    assert len(unmended(found, [], mended)) == len(paths)
