"""What people type when they do not know our names for things, and what they are told."""

import re

import pytest

from demesne_bot.app import create_bot
from demesne_bot.cogs.guide import entries
from demesne_rules.campaign.configuration import GROUPS, Configure
from demesne_rules.campaign.rules import RULES
from demesne_rules.campaign.views.everyday import SIGNPOSTS
from demesne_rules.campaign.views.rulebook import rules_report, topics_like
from demesne_rules.engine.orders import Order
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.forms import as_text, filled
from tests.harness.realm import barony, plain
from tests.harness.riches import rich
from tests.harness.table import text

QUESTIONS = [
    ("march", "Marching and supply", "force move"),
    ("army", "Troops and wages", "force hire"),
    ("attack", "Battles", "force attack"),
    ("troops", "Troops and wages", "force hire"),
    ("battle", "Battles", "force attack"),
    ("taxes", "Income and tax", "tax"),
    ("levy", "Recruiting", "recruit"),
    ("conquer", "Conquest and peace", "force attack"),
    ("map", "Scouts and spies", "map"),
    ("limit", "Limit and Limit Break", "mandate sheet"),
    ("Armies", "Troops and wages", "force hire"),
    ("How do I raise taxes?", "Income and tax", "tax"),
    ("alliance", "Pacts", "pact propose"),
]
VALIDATORS = re.compile(r"Input |should |Value error|Field required|valid |function-|\[")


def test_a_question_opens_its_rule_which_names_its_command():
    world = rich().world
    for typed, page, command in QUESTIONS:
        report = rules_report(world, typed, for_dm=False)
        assert report.title == page, typed
        assert f"/{command}" in plain(report), typed


async def test_a_question_finds_its_command(table, ashford):
    await table.confirmed(table.dm, "campaign systems", system="mandate", on=True)
    for typed, _, command in QUESTIONS:
        assert f"/{command}" in text(await ashford.slash(table.hall, "help", topic=typed)), typed
    offered = await ashford.autocomplete(table.hall, "help", "topic", "march")
    assert offered[0]["value"] == "force move"


async def test_help_starts_a_ruler_at_home_and_says_when_a_word_s_rules_are_off(table, ashford):
    assert "`/home` is your whole turn" in text(await ashford.slash(table.hall, "help"))
    assert "does not play" in text(await ashford.slash(table.hall, "help", topic="limit"))


async def test_every_signpost_leads_to_a_page_and_to_commands_of_its_rules(tmp_path):
    bot = create_bot(tmp_path / "unused.db")
    await bot.add_commands()
    needs = {entry.name: entry.systems for entry in entries(bot.tree)}
    unseen = {signpost.page for signpost in SIGNPOSTS}
    for system in ("dominion", "liege", "holdings", "encounters", "mandate"):
        pages = topics_like(barony(system).world, "", for_dm=False)
        unseen -= set(pages)
        for signpost in (each for each in SIGNPOSTS if each.page in pages):
            for name in signpost.command_names:
                assert not needs[name] or system in needs[name], (system, signpost.page, name)
    assert not unseen


def refusal_of(work, *arguments, **fields):
    try:
        work(*arguments, **fields)
    except Refusal as refusal:
        return str(refusal)
    return ""


ODD = ("", "lots", "-99999", "9" * 30, "1.5", "x" * 2000)


def test_no_order_and_no_setting_is_refused_in_a_validator_s_words():
    said = {
        refusal_of(kind, **{name: typed})
        for kind in RULES.kinds(Order).values()
        for name in kind.model_fields
        for typed in (*ODD, -1, 10**15)
    }
    said |= {
        refusal_of(filled, kind(), {name: typed})
        for kind in GROUPS.values()
        for name in kind.model_fields
        for typed in ODD
    }
    assert len(said) > 500
    assert not [each for each in said if VALIDATORS.search(each)]


def test_every_setting_takes_its_value_as_it_is_printed():
    for kind in GROUPS.values():
        for name, field in kind.model_fields.items():
            value = getattr(kind(), name)
            ways = [as_text(field, value)]
            if ways[0].lstrip("-").isdigit() and type(value) is int:
                ways.append(f"{value:+,}".replace("-", "−"))
            if "percent" in name:
                ways.append(f"{value}%")
            for typed in ways:
                assert filled(kind(), {name: typed}) == kind(), (name, typed)


@pytest.mark.parametrize(
    ("setting", "typed", "cause"),
    [
        ("dominion.spendable_percent", "5%", "dominion.spendable_percent: it must be at least 20."),
        ("dominion.disaster", "−11", "dominion.disaster: it must be at least −10."),
        ("dominion.war_wages", "2%", "dominion.war_wages: write a whole number."),
        ("dominion.steward", "maybe", "dominion.steward: write on or off."),
        ("holdings.coin", "1,001", "holdings.coin: it must be at most 1,000 gp."),
    ],
)
def test_a_refused_setting_is_named_with_its_bound(setting, typed, cause):
    barony("dominion", "holdings").refuses(Configure(setting=setting, value=typed), cause)


async def test_a_refusal_names_the_option_as_it_was_typed(table, ashford):
    await table.confirmed(table.dm, "campaign systems", system="holdings", on=True)
    refused = await ashford.slash(table.hall, "fort retire", character="***", level=9)
    assert text(refused) == "character: a name needs at least one letter or digit."


async def test_an_invited_player_s_inbox_shows_the_invitation(table, ashford):
    newcomer, neighbour = table.join("newcomer"), await table.found("Carrow")
    for guest in (newcomer, neighbour):
        assert "Ashford. `/domain join`" not in text(await guest.slash(table.hall, "inbox"))
        await table.confirmed(ashford, "domain invite", player=guest)
        assert "Ashford. `/domain join`" in text(await guest.slash(table.hall, "inbox"))


async def test_a_ruler_s_own_words_are_kept_in_their_court_alone(table, ashford, dice):
    rival = await table.found("Carrow")
    await ashford.slash(table.hall, "domain deposit", amount="5", source="A dragon's tooth")
    await ashford.slash(table.hall, "order", text="Dam the river")
    dice.report(1)
    await table.advance()
    await table.dm.react(table.prompt(table.desk, "🎲"), "✅")
    (decision,) = table.waiting(table.court("Ashford"))
    box = "What do you do? The DM will rule on it."
    await table.fill(ashford, decision, "Other orders…", {box: "Dig a pit"})

    for words in ("A dragon's tooth", "Dam the river", "Dig a pit"):
        assert table.read(table.court("Ashford")).count(words) == 1
        assert words not in table.seen_by(rival)
