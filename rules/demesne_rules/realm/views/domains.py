"""How sharing a domain, leaving it and handing it over read."""

from dataclasses import replace

from demesne_rules.engine.words.reports import Line, Report, Section
from demesne_rules.engine.words.wording import Reader, Wording, word
from demesne_rules.realm.domains.corulers import (
    HandedOver,
    Invitation,
    Invited,
    RulerJoined,
    RulerSteppedDown,
    RuleTakenUp,
    WouldHandOver,
    WouldInvite,
    WouldLeave,
    WouldPart,
)
from demesne_rules.realm.domains.domains import name_of

words = Wording()


@words
def _would_invite(fact: WouldInvite, reader: Reader) -> Report:
    text = "They will read all that this court has been told, and can give any order."
    return Report(f"Share {name_of(reader.view, fact.domain)} with {fact.guest}?", text)


@words
def _invited(fact: Invited, reader: Reader) -> Report:
    text = "To accept, type /domain join on the campaign's server within two turns."
    return Report(f"You are invited to rule {name_of(reader.view, fact.domain)}", text)


@words
def _invitation(request: Invitation, reader: Reader) -> Report:
    text = f"{request.guest} is invited. They can accept it themselves, or you can answer."
    return Report(f"Another ruler for {name_of(reader.view, request.domain)}", text)


@words
def _ruler_joined(fact: RulerJoined, reader: Reader) -> Report:
    text = f"{fact.guest} now shares the rule of {name_of(reader.view, fact.domain)}. {fact.note}"
    return Report("A new ruler", text.strip(), tone="good")


@words
def _would_leave(fact: WouldLeave, reader: Reader) -> Report:
    title = f"End {fact.leaver}'s rule of {name_of(reader.view, fact.domain)}?"
    return Report(title, _afterwards(fact), tone="bad")


@words
def _ruler_stepped_down(fact: RulerSteppedDown, reader: Reader) -> Report:
    news = f"{fact.leaver} no longer rules {name_of(reader.view, fact.domain)}."
    return Report("A ruler steps down", f"{news} {_afterwards(fact)}")


def _afterwards(fact: WouldLeave | RulerSteppedDown) -> str:
    if fact.is_last:
        return "The DM runs it until a player asks for it."
    return "Its other rulers carry on."


@words
def _would_hand_over(fact: WouldHandOver, reader: Reader) -> Report:
    effects = []
    if fact.ousts_players:
        effects.append("Its present rulers lose its court, and their invitations lapse.")
    if fact.to_a_player:
        effects.append(f"{fact.heir} will read all that the court has been told.")
    text = " ".join([*effects, "Its ruler in the game stays the same."])
    return Report(f"Hand {name_of(reader.view, fact.domain)} to {fact.heir}?", text)


@words
def _rule_taken_up(fact: RuleTakenUp, reader: Reader) -> Report:
    text = "/inbox shows what waits, /domain sheet how things stand, and /help your orders."
    return Report(f"You rule {name_of(reader.view, fact.domain)}", text, pings=True)


@words
def _handed_over(fact: HandedOver, reader: Reader) -> Report:
    name = name_of(reader.view, fact.domain)
    return Report(f"{name} changes hands", f"{name} is now in the hands of {fact.heir}.")


@words
def _would_part(fact: WouldPart, reader: Reader) -> Report:
    sections = [
        Section("Pending orders, which run unless dropped", [Line(*each) for each in fact.pending]),
        Section("These go on either way", [Line(*each) for each in fact.lasting]),
    ]
    return replace(word(fact.warning, reader), sections=sections)
