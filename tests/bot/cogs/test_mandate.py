"""Each Mandate command, as a player or the DM types it."""

import re
from functools import partial
from itertools import product

import pytest

from demesne_rules.engine.world import Charter
from demesne_rules.systems.mandate.actions.queueing import QueueAction
from demesne_rules.systems.mandate.actions.rehearsal import after_queue, next_actions, open_targets
from demesne_rules.systems.mandate.nations.nations import nation_named
from demesne_rules.systems.mandate.settings import MandateSettings
from tests.harness.table import text

SAMPLES = ("Genericia", "Genericopolis", "Generic City", "Genericton", "GenericVille")


@pytest.fixture
async def mandate(table):
    """A campaign of this system alone, in which no Event comes unless the DM picks it."""
    await table.arrange(lambda game: game.put(game.get(Charter).with_(systems=("mandate",))))
    await table.arrange(lambda game: game.put(MandateSettings(event_source="dm")))
    return table


async def crown(table, sample):
    player = table.join(f"ruler-{SAMPLES.index(sample)}")
    await player.slash(table.hall, "mandate create", sample=sample)
    await table.dm.react(table.prompt(table.desk, f"The nation of {sample}\n"), "✅")
    return player


@pytest.fixture
async def king(mandate):
    return await crown(mandate, "Genericia")


@pytest.fixture
async def mayor(mandate, king):
    return await crown(mandate, "Generic City")


def court(table, name):
    return table.court(name.replace(" ", "-"))


async def said(table, who, command, **options):
    return text(await who.slash(table.hall, command, **options))


async def suggested(table, who, command, option, typed="", **options):
    found = await who.autocomplete(table.hall, command, option, typed, **options)
    return [choice["name"] for choice in found]


async def test_from_nothing_to_a_court_and_a_sheet(mandate):
    player = mandate.join("newcomer")
    assert "Ask for one with /mandate create" in await said(mandate, player, "mandate sheet")
    await player.slash(mandate.hall, "mandate create", name="*Thorns*", abilities="Lore")
    edits = {"Magnitude": "4", "Backgrounds, such as Wealth 2, Might 1": "Arsenal 2, Wealth 3"}
    await mandate.fill(mandate.dm, mandate.prompt(mandate.desk, "*Thorns*"), "Edit", edits)
    await mandate.dm.react(mandate.prompt(mandate.desk, "Arsenal 2"), "✅")

    sheet = mandate.read(mandate.court("thorns"))
    for line in ("Magnitude: 4 (large city", "Lore 4", "Arsenal: 2", "/mandate act"):
        assert line in sheet
    assert "*Thorns* rises" in mandate.read(mandate.chronicle)
    assert "Mandate of Heaven\nMagnitude: 4" in await mandate.sheet(player)


async def test_a_first_round_can_be_undone_and_played_again(server, dice):
    await server.dm.slash(server.hall, "campaign setup", systems="mandate")
    await server.dm.slash(server.desk, "clock pace", turn="season")
    king = await crown(server, "Genericia")
    await server.confirmed(king, "mandate act", action="Found Dominion", name="Marches")
    dice.always["mandate.action"] = 10
    before = server.state()
    await server.advance()
    assert "Marches rise among the nations" in server.read(server.chronicle)
    await server.undo()
    assert server.state() == before
    await king.click(server.prompt(server.court("Genericia"), "looms over"), label="Refuse")
    await server.advance()
    assert ": refused" in server.read(server.court("Genericia"))
    assert "Marches: Magnitude 4" in await said(server, king, "mandate world")


async def test_the_system_must_be_switched_on(table, ashford):
    await table.offer_every_command()
    for command in ("mandate create", "mandate sheet", "mandate world"):
        assert "switched off" in await said(table, ashford, command)
    assert await suggested(table, ashford, "mandate act", "action") == []


async def test_act_offers_what_is_legal_and_keeps_secrets(mandate, king, mayor, dice):
    assert await suggested(mandate, king, "mandate act", "action", "attack") == []
    warning = await mandate.confirmed(king, "mandate act", action="Declare War")
    assert "Limit: 5 → 8\nWillpower: 7 → 6\nMore Limit, if it succeeds: 8 → 9" in warning
    assert "Chance: 59.2%" in warning
    assert await suggested(mandate, king, "mandate act", "action", "attack") == ["Attack Military"]
    targets = await suggested(mandate, king, "mandate act", "target", action="Attack Military")
    assert targets == ["Generic City"]
    warning = await mandate.confirmed(king, "mandate act", action="attack military")
    assert "Difficulty: their Military + Valor + Arsenal" in warning
    assert "this brings Limit Break" in warning

    assert "2. Attack Military → Generic City" in await said(mandate, king, "mandate queue")
    assert "Action 1: Declare War" in await said(mandate, mandate.dm, "mandate-dm round")
    assert "Only a DM" in await said(mandate, mayor, "mandate-dm round")
    assert "You do not rule" in await said(mandate, mayor, "mandate queue", domain="Genericia")
    assert await suggested(mandate, mayor, "mandate act", "action", domain="Genericia") == []
    assert "Declare War" not in mandate.seen_by(mayor)

    dice.script("mandate.action", 7, 7, 7, 1, 1, 1, 10, 10, 9, 8, 7, 2)
    await mandate.advance(3)

    assert "Military: 2 → 0" in mandate.read(court(mandate, "Generic City"))
    assert "Military: 2 → 0" not in mandate.seen_by(king)
    assert "Margin: 3 (rolled 10 10 9 8 7 2: 7 successes)" in mandate.read(mandate.desk)
    assert "Wars\nGenericia and Generic City" in await said(mandate, mayor, "mandate world")
    await mandate.undo()
    assert "Wars" not in await said(mandate, mayor, "mandate world")


async def test_willing_nations_make_peace_in_a_round(mandate, king, mayor, dice):
    war = {"nation": "Genericia", "other": "Generic City", "footing": "war"}
    await mandate.dm.slash(mandate.desk, "mandate-dm relate", **war)
    assert await suggested(mandate, king, "mandate agree", "action", "req") == ["Request Peace"]
    await king.slash(mandate.hall, "mandate agree", nation="Generic City")
    assert "Genericia agrees to Request Peace" in mandate.read(court(mandate, "Generic City"))
    warning = await mandate.confirmed(mayor, "mandate act", action="Request Peace")
    assert "Difficulty: 1 (already agreed +1)\nChance: 92.2%" in warning
    dice.script("mandate.action", 7, 2, 2, 2, 2)
    await mandate.confirmed(mandate.dm, "mandate-dm resolve")
    assert "The war between Generic City and Genericia is over" in mandate.read(mandate.chronicle)


async def test_events_and_standing_choices(mandate, king):
    await mandate.dm.slash(mandate.desk, "mandate-dm event", nation="Genericia", event="Corruption")
    await king.click(mandate.prompt(mandate.court("Genericia"), "Corruption looms"), label="Refuse")
    assert "Corruption: to be refused" in await said(mandate, king, "mandate queue")
    assert "will accept Corruption" in await said(mandate, king, "mandate event", refuse=False)
    await king.slash(mandate.hall, "mandate standing", events="refuse", inflict="corruption")
    shown = await said(mandate, king, "mandate standing")
    assert "Events: refuse" in shown
    assert "initiative: Corruption" in shown
    await mandate.confirmed(king, "mandate act", action="Maintain Peace")
    assert "0 of 3 actions" in await said(mandate, king, "mandate unqueue")


async def test_a_sorcerer_leads_stunts_and_guards(mandate, king, dice):
    traits = "Backing 5, Influence 5, Allies 1, Integrity 5, Socialize 4, Motes 20"
    await king.slash(
        mandate.hall, "mandate leader", name="Sol", traits=traits, excellencies="Integrity"
    )
    await mandate.dm.react(mandate.prompt(mandate.desk, "A leader for Genericia"), "✅")
    assert await suggested(
        mandate, mandate.dm, "mandate-dm legitimacy", "leader", nation="Genericia"
    ) == ["Sol"]
    assert (
        await suggested(mandate, king, "mandate-dm legitimacy", "leader", nation="Genericia") == []
    )
    await mandate.dm.slash(mandate.desk, "mandate-dm legitimacy", nation="Genericia")
    assert "will stand in" in await said(mandate, king, "mandate guard")

    await mandate.confirmed(king, "mandate act", action="Maintain Peace")
    warning = await mandate.confirmed(king, "mandate lead", stunt="A speech", dice=2, motes=2)
    assert "Pool: 9 dice" in warning
    assert "Excellencies: 2 dice from Integrity (2 motes)" in mandate.read(mandate.desk)
    stunt = mandate.prompt(mandate.desk, "A speech")
    await mandate.fill(mandate.dm, stunt, "Edit", {"Stunt dice, 1 to 3": "3"})
    await mandate.dm.react(mandate.prompt(mandate.desk, "A speech"), "✅")
    await mandate.dm.slash(mandate.desk, "mandate-dm scene", nation="Genericia", result="won")
    # The scene meets the difficulty, and nine dice need one success more to remove any Limit.
    assert "Chance: 99% (of a margin of 1" in await said(mandate, king, "mandate queue")

    dice.script("mandate.action", 10, *[2] * 8)
    await mandate.confirmed(mandate.dm, "mandate-dm resolve")
    assert "Limit: 5 → 3" in mandate.read(mandate.court("Genericia"))


async def test_the_dms_tools(mandate, king):
    async def rule(command, **options):
        return await said(mandate, mandate.dm, f"mandate-dm {command}", **options)

    assert "Generic City and Genericopolis joined" in await rule("samples")
    own = {"nation": "Genericia"}
    assert "Only a DM" in await said(mandate, king, "mandate-dm set", traits="Might 5", **own)
    await rule("set", traits="Might 1, Magnitude 7", **own)
    await rule("patron", patron="The Realm", dots=2, **own)
    await rule("wealth", means="salary", rating=6, **own)
    await rule("place", tongues="Riverspeak", coastal=True, **own)
    await rule("relate", other="Genericton", route="sea", footing="alliance", spies=1, **own)
    await rule("charm", charm="Taboo-Inflicting Diatribe", successes=9, subject="Send Aid", **own)
    await king.slash(mandate.hall, "mandate policy", entry="Motivation", value="@everyone kneels")
    await king.slash(mandate.hall, "mandate rebuild", traits="Ride 3, Lore 1")
    sheet = await said(mandate, king, "mandate sheet")
    for line in (
        *("Magnitude: 7", "Might: 1", "Patron: 2 (The Realm)", "Wealth: 5", "Lore 1", "kneels"),
        *("Genericton: alliance (5 turns left)", "Genericton: 1 Spy", "Taboo: Send Aid"),
    ):
        assert line in sheet
    assert "speaks Riverspeak; on the coast" in await said(mandate, king, "mandate world")
    assert await suggested(mandate, mandate.dm, "mandate-dm lift", "subject", **own) == ["Send Aid"]
    assert "is free of it" in await rule("lift", subject="Send Aid", **own)

    asked = {"attribute": "Culture", "ability": "Ride", "virtue": "Valor"}
    await mandate.confirmed(king, "mandate spy", target="Genericton", **asked)
    assert "Culture: 2\nRide: 2\nValor: 3" in mandate.read(mandate.court("Genericia"))
    await mandate.confirmed(mandate.dm, "mandate-dm destroy", nation="Genericton")
    assert "Genericton falls" in mandate.read(mandate.chronicle)


async def test_a_player_takes_over_a_nation_of_the_dms(mandate):
    await mandate.dm.slash(mandate.desk, "mandate create", name="Lap", run_by="background")
    player = mandate.join("heir")
    assert await suggested(mandate, player, "mandate create", "name") == ["Lap"]
    await player.slash(mandate.hall, "mandate create", name="lap")
    await mandate.dm.react(mandate.prompt(mandate.desk, "A ruler for Lap"), "✅")
    await mandate.confirmed(player, "mandate act", action="Prevent Disaster")
    await mandate.advance(3)
    assert "Prevent Disaster: done" in mandate.read(mandate.court("Lap"))


async def test_looking_up_the_rules(mandate, king):
    assert "Lose Population" in await said(mandate, king, "rules", topic="actions")
    assert "Levy Taxes" in await said(mandate, king, "rules", topic="larceny")
    shown = await said(mandate, king, "rules", topic="crush dominion")
    assert "Pool: Military + War\nDifficulty: Military + Valor\nCost: Limit 4, Willpower 3" in shown
    assert await suggested(mandate, king, "mandate create", "bonus", "Lore 1, mar") == [
        "Lore 1, Martial Arts"
    ]


WISHES = (
    *("Attack Military", "Declare War", "Plant Spies", "Open Trade", "Improve Military"),
    *("Hold Festival", "Peace Agreement", "Improve Government", "Maintain Peace"),
)


def queue_wishes(game, turn):
    """Two for each ruler but the last, if they are open. Other tests type the command itself."""
    for seat, n in product(range(4), range(2)):
        own, wish = nation_named(game, SAMPLES[seat]), WISHES[(turn + seat + 4 * n) % len(WISHES)]
        for entry in (entry for entry in next_actions(game, own) if entry.name == wish):
            found = list(open_targets(after_queue(game, own), own, entry)) if entry.aimed else []
            target = found[turn % len(found)].name if found else ""
            QueueAction(domain=SAMPLES[seat], action=wish, target=target).carry_out(game)


async def test_the_five_samples_play_ten_rounds(mandate, dice):
    """Each ruler picks from what is open. GenericVille's player never comes back."""
    await mandate.dm.slash(
        mandate.desk, "campaign settings", setting="mandate.event_source", value="rivals"
    )
    await mandate.dm.slash(mandate.desk, "clock pace", turn="season")
    rulers = {name: await crown(mandate, name) for name in SAMPLES}
    for turn in range(10):
        await mandate.arrange(partial(queue_wishes, turn=turn))
        for seat, name in enumerate(SAMPLES[:4]):
            for prompt in mandate.waiting(court(mandate, name))[: turn % 2]:
                await rulers[name].click(prompt, label="Refuse" if seat % 2 else "Accept")
        await mandate.advance()

    assert "Round 11 covers a season" in await said(mandate, mandate.dm, "mandate world")
    for name, ruler in rulers.items():
        reports = mandate.read(court(mandate, name))
        assert re.findall(r"Mandate round (\d+)\n", reports) == [str(n) for n in range(1, 11)]
        assert "in full" not in mandate.seen_by(ruler)
    truth = mandate.read(mandate.desk)
    for happening in (": succeeded", ": failed", ": strikes", ": refused", "Limit Break ends"):
        assert happening in truth


async def test_an_event_s_deadline_is_no_later_than_the_round_s_close(server):
    await server.dm.slash(server.hall, "campaign setup", systems="mandate")
    await server.join("player").slash(server.hall, "mandate create", name="Thorns")
    await server.dm.react(server.waiting(server.desk)[0], "✅")
    prompt = server.prompt(server.court("Thorns"), "looms over Thorns")
    assert "the end of turn 2" in text(prompt)

    await server.dm.slash(server.desk, "clock pace", turn="season")
    await server.dm.slash(server.desk, "clock pause")

    assert "the end of turn 1" in text(server.current(prompt))


async def test_a_handover_lists_the_queue_and_offers_to_drop_it(mandate, king, mayor):
    await mandate.confirmed(king, "mandate act", action="Declare War", target="Generic City")
    warning = await mandate.dm.slash(mandate.desk, "dm handover", domain="Genericia")
    assert "Queued: Declare War → Generic City" in text(warning)

    await mandate.dm.click(warning.response, label="Confirm, and drop the pending orders")

    assert "in the hands of the DM" in mandate.read(mandate.chronicle)
    queue = await mandate.dm.slash(mandate.desk, "mandate queue", domain="Genericia")
    assert "0 of " in text(queue)
