"""The pages of the rules that no table or setting changes."""

from demesne_rules.engine.words.reports import Line
from demesne_rules.realm.views.rulebook import Page
from demesne_rules.systems.mandate.nations.nations import MOST_WILLPOWER

OUTLINE = Page(
    "The Mandate of Heaven",
    "You rule a nation. Each round, queue its actions in secret with /mandate act and answer its "
    "Event. Actions spend Willpower and add Limit, and too much Limit brings a turn of chaos.",
    [
        Line("Magnitude", working="how large the nation is, from a village to a world"),
        Line("Attributes", working="Military, Government and Culture: one is in every pool"),
        Line("Abilities", working="each adds its dice to a few actions"),
        Line("Virtues", working="with an Attribute, they resist what is done to the nation"),
        Line("The Flaw", working="a highest Virtue; Events that it resists cost more to refuse"),
        Line("Backgrounds", working="Arsenal, Might, Panoply, Patron and Wealth, set by the DM"),
    ],
)
KEYWORDS = Page(
    "Keywords and speed",
    "An action's keywords say when it can be taken.",
    [
        Line("Internal", working="aimed at your own nation, and resisted by its own traits"),
        Line("External", working="aimed at another nation, and capped by the limiters"),
        Line("War, peace, ally, not ally", working="how you must stand with the target"),
        Line("Espionage", working="it needs a Spy in the target"),
        Line("Covert", working="the target is not told who did it"),
        Line(
            "Diplomatic",
            working="harder for each treaty broken; see also /mandate agree",
        ),
        Line("Speed", working="the span in which it can succeed once; an instant one repeats"),
    ],
)
LIMITERS = Page(
    "Limiters",
    "On an External action, the dice of Ability and specialty together are capped by the lowest "
    "of these that applies. /mandate world shows tongues, realms and routes.",
    [
        Line("Linguistics", working="the action is not Military, and the two share no tongue"),
        Line("Occult", working="the target is supernatural, or in another realm"),
        Line("Ride", working="the route is by land, or by sea with either nation inland"),
        Line("Sail", working="the route is by sea"),
        Line("War", working="the action is Military, and the target is at least as large"),
    ],
)
WILLPOWER = Page(
    "Willpower",
    "It pays for actions, win or lose. One more point buys a success, or channels a Virtue "
    "for its dice. Each Recovery rolls the best Virtue, and gives a point back if the "
    "successes equal the Willpower that is left. Hold Festival and Sponsor Games restore it.",
    [
        Line("Its maximum", "the two best Virtues", f"up to {MOST_WILLPOWER}"),
        Line("After Limit Break", "+ the best Virtue", "even past the maximum"),
    ],
)
CHARMS = Page(
    "Charms",
    "A character rolls at the table, and the DM applies the result. It costs no action.",
    [
        Line("Bureau-Rectifying Method", working="cancels an Event, with no relief of Limit"),
        Line("Foul Air of Argument Technique", working="a round's actions lose successes"),
        Line("Immanent Solar Glory", working="a pool of motes that leading an action fills"),
        Line("Indolent Official Charm", working="wastes one action, but not a turn's last"),
        Line("Taboo-Inflicting Diatribe", working="bans an action, or ousts a leader"),
        Line("Wild Revelry Approach", working="brings Limit Break"),
        Line("Wise-Eyed Courtier Method", working="dictates a belief"),
        Line("Wyld Cauldron Technology", working="gives Might 1 or 2"),
        Line("Wyld-Shaping Technique", working="makes Wealth; see Standards of living"),
    ],
)
