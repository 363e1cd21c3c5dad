"""Two systems' records of the phrases last used have become the one deck."""

from demesne_rules.engine.upgrades.step import Step, Stored


def _one_deck(world: Stored) -> Stored:
    """Holdings noted places in a table and not phrases, so its decks start afresh."""
    return {
        "deck": {
            f"court {domain} phrase": {
                "audience": ["court", domain],
                "step": "phrase",
                "recent": said.get("recent", []),
            }
            for domain, said in world["encounters.said"].items()
        }
    }


ONE_DECK = Step(2, ("deck", "encounters.said", "holdings.deck"), _one_deck)
