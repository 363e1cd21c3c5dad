"""The page of the rules on battles."""

from collections.abc import Iterator

from demesne_rules.engine.words.reports import Line, Section
from demesne_rules.engine.words.text import capital, listed, signed
from demesne_rules.engine.world import World
from demesne_rules.realm.military.combat.tables import WarTables
from demesne_rules.realm.military.forces import Arm
from demesne_rules.realm.settings import CampaignSettings
from demesne_rules.realm.views.rulebook import Page, share, totals


def battle_pages(world: World) -> Iterator[Page]:
    war = world.tables(WarTables)
    text = (
        "Each side rolls 2d6 and adds its modifiers. The higher wins, and a tie goes to the "
        "defender. Losses are shared among the forces and arms that were there. The loser's march "
        "ends: it falls back one hex toward home and checks morale, and falls back another if that "
        "fails. With nowhere to go it surrenders."
    )
    if not world.one(CampaignSettings).battle_dice:
        text += " In this campaign the DM names the winner in place of the dice."
    edges = [
        Line("Strength", f"+1 for each full {war.strength_step}% more than the enemy's"),
        Line("Morale", "+1 for each point above the enemy's"),
        Line(
            "Defending rough ground",
            signed(war.terrain_bonus),
            listed(war.defensible, "or") if war.defensible else "",
        ),
        Line("Hunger", signed(-war.hunger_penalty)),
        Line("A plan", f"up to ±{war.plan_limit}", "the DM gives it"),
    ]
    strengths = [
        Line(capital(arm), f"{float(war.strength[arm]):g}") for arm in Arm if arm is not Arm.WAGONS
    ]
    margins = [
        Line(
            f"{totals(row)} or more" if row is war.margins.rows[-1] else totals(row),
            f"winner loses {row.winner_loses}%, loser {row.loser_loses}%",
            f"morale {signed(row.winner_morale)} and {signed(row.loser_morale)}",
        )
        for row in war.margins.rows
    ]
    lines = [
        Line("Nothing is rolled from", f"{war.overwhelming} to 1", "the weaker side is scattered"),
        Line("Losses, at most", f"{share(war.most_harm)} of the enemy's strength"),
        Line("A failed check costs", f"{share(war.rout_supplies)} of the supplies"),
    ]
    sections = [
        Section("Modifiers", edges),
        Section("The strength of one head", strengths),
        Section("By the winner's margin", margins),
    ]
    yield Page("Battles", text, lines, sections)
