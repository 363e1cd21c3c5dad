"""The everyday words by which /rules and /help find things, and the commands of each rule."""

from typing import NamedTuple

from demesne_rules.engine.words.text import loose


class Signpost(NamedTuple):
    page: str
    """Of /rules."""
    words: str
    """Parted by spaces, and each in the singular."""
    commands: str
    """Parted by commas, the most used first."""

    @property
    def command_names(self) -> list[str]:
        return self.commands.split(", ")


# Where a word leads to several, the first that is in play comes first.
SIGNPOSTS = (
    Signpost(
        "Time and turns",
        "turn time deadline week month season date",
        "calendar, ready, inbox, domain away",
    ),
    Signpost(
        "Founding a domain",
        "start begin found join play",
        "domain found, domain invite, domain join",
    ),
    Signpost("Rulers and heirs", "name rename heir succession death", "domain ruler, domain list"),
    Signpost(
        "Troops and wages",
        "army troop soldier hire mercenary wage",
        "force hire, force list, force split, force merge, force disband",
    ),
    Signpost(
        "Marching and supply",
        "march move travel army supply",
        "force move, force stance, force attack",
    ),
    Signpost("Waging war", "war", "force attack, siege lay, peace offer"),
    Signpost("Battles", "attack battle fight combat war invade", "force attack, force stance"),
    Signpost(
        "Conquest and peace",
        "conquer conquest annex capture invade peace surrender war",
        "force attack, siege lay, peace offer, peace surrender",
    ),
    Signpost(
        "Walls and sieges",
        "siege besiege wall assault storm conquer",
        "siege lay, siege assault, siege relieve, siege lift, siege list",
    ),
    Signpost("Monsters and rebels", "monster bandit rebel", "force attack, order"),
    Signpost("Morale and desertion", "morale desert", "force list"),
    Signpost("Tribute", "tribute demand extort", "tribute propose, tribute stop"),
    Signpost("Scouts and spies", "spy scout map see fog", "map, spy"),
    Signpost(
        "Income and tax",
        "tax income money gold coin treasury",
        "tax, tithe, domain forecast, domain ledger",
    ),
    Signpost("Recruiting", "levy recruit conscript troop army soldier", "recruit"),
    Signpost(
        "Musters and war",
        "levy muster militia troop army soldier",
        "muster, fealty call-to-arms, stand-down",
    ),
    Signpost(
        "Forts",
        "fort castle stronghold garrison build levy troop army soldier",
        "build fort, fort garrison, fort levy, fort maintain, fort list",
    ),
    Signpost("Ways to a dominion", "found start", "domain found"),
    Signpost(
        "Fealty and dues",
        "vassal liege oath swear fealty due salt",
        "fealty offer, fealty dues, fealty renounce, fealty grant",
    ),
    Signpost("Growth", "grow population expand settle", "settle, domain forecast"),
    Signpost(
        "Confidence", "loyalty happiness popularity", "declare-holiday, tournament, tax, appoint"
    ),
    Signpost("Bands of confidence", "mood", "domain why, collect"),
    Signpost("Titles", "title rank promotion", "title"),
    Signpost(
        "Holidays and tournaments", "holiday feast festival joust", "declare-holiday, tournament"
    ),
    Signpost("Guests", "guest visit host", "visit"),
    Signpost("Wilderness reports", "lair monster raid", "domain clear-lair"),
    Signpost("Quests", "quest adventure", "quests, domain quest-done"),
    Signpost("Projects", "build building mill shrine", "build project, build list, build cancel"),
    Signpost("Treasure and spells", "treasure item loot", "domain use"),
    Signpost(
        "Influence and territory",
        "territory border claim expand map",
        "fort claim, fort garrison, map",
    ),
    Signpost(
        "Settlements and roads",
        "town village city road bridge build trade",
        "build settlement, build road, trade offer",
    ),
    Signpost("Development and requisitions", "buy good shop", "requisition"),
    Signpost("The Hazard Die", "hazard repair", "fort list, fort maintain"),
    Signpost("Vassals and retirement", "retire", "fort retire, fort entrust"),
    Signpost("Plague", "plague disease sickness", "quarantine"),
    Signpost("Unrest and revolt", "unrest revolt rebellion riot rebel", "suppress, relief"),
    Signpost("Relief", "famine aid", "relief"),
    Signpost("Foraging", "food forage feed supply", "forage, force standing-order"),
    Signpost("Torching", "burn torch raze", "torch"),
    Signpost(
        "Pacts",
        "ally alliance marry marriage treaty diplomacy trade",
        "pact propose, pact list, pact end, letter, proclaim",
    ),
    Signpost("Policy", "law", "policy"),
    Signpost("The Mandate of Heaven", "nation", "mandate act, mandate sheet, mandate create"),
    Signpost("Rounds", "round queue", "mandate act, mandate queue, mandate unqueue, mandate event"),
    Signpost("Actions, Events and traits", "action", "mandate act, mandate event"),
    Signpost("Limit and Limit Break", "limit strain stress", "mandate sheet, mandate queue"),
    Signpost("Willpower", "willpower", "mandate act, mandate sheet"),
    Signpost(
        "Savants and sorcerers", "leader hero stunt", "mandate leader, mandate lead, mandate guard"
    ),
    Signpost("Making a nation", "nation", "mandate create"),
)


def signposts_for(typed: str) -> list[Signpost]:
    """For a word or a question, such as “how do I raise taxes?”. Those that fit most come first."""
    asked = [_stems(word.strip("?!./")) for word in loose(typed).split()]

    def fit(signpost: Signpost) -> int:
        return sum(not stems.isdisjoint(signpost.words.split()) for stems in asked)

    return sorted(filter(fit, SIGNPOSTS), key=fit, reverse=True)


def _stems(word: str) -> set[str]:
    endings = (("s", ""), ("es", ""), ("ies", "y"), ("ing", ""), ("ing", "e"), ("ed", ""))
    return {word, *(word.removesuffix(end) + new for end, new in endings if word.endswith(end))}


def commands_of(page: str) -> list[str]:
    return [name for each in SIGNPOSTS if each.page == page for name in each.command_names]
