"""The order in which a ruler's moves come, and what is left unweighed."""

import pytest

from demesne_rules.engine.refusal import Refusal
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.land.hexes import hexes_of, home_of
from demesne_rules.realm.npc.choosing import Ranking, counsel_of, ranked_moves
from demesne_rules.realm.npc.moves import Motive, Move, Prospect, Reason
from demesne_rules.realm.npc.rivals.neighbours import nearest_domains
from demesne_rules.realm.npc.temperaments import Temperament
from demesne_rules.realm.projects.building import Build
from tests.harness.realm import CARROW, Realm
from tests.rules.realm.npc.test_rivals import border


def counsel_in(realm, temperament="builder"):
    return counsel_of(realm.world, realm.world.get(Domain, CARROW), Temperament(temperament))


@pytest.fixture(scope="module")
def counsel():
    return counsel_in(border("builder"))


def move(name, safety):
    return Move(Build(project=name), Reason(), {Motive.SAFETY: safety})


def concern(*moves, looks=None):
    def look(_):
        if looks is not None:
            looks.append(look)
        yield from moves

    return look


def prospect(safety, *moves, looks=None):
    return Prospect({Motive.SAFETY: safety}, concern(*moves, looks=looks)(None))


def names(moves):
    return [each.order.project for each in moves]


def test_a_prospect_s_moves_come_by_their_own_scores_and_in_its_place_among_equals(counsel):
    works = concern(move("mill", 2), prospect(9, move("shrine", 2), move("granary", 0)))
    walls = concern(move("castle", 5), move("palisade", 2))
    assert names(Ranking(counsel, [works, walls], {})) == ["castle", "mill", "shrine", "palisade"]


def test_a_prospect_is_not_looked_into_while_something_better_is_left(counsel):
    looks = []
    works = concern(prospect(2, move("mill", 2), looks=looks), move("castle", 5))
    moves = iter(Ranking(counsel, [works], {}))
    assert (names([next(moves)]), len(looks)) == (["castle"], 0)
    assert (names(moves), len(looks)) == (["mill"], 1)


def test_after_an_order_a_concern_is_looked_into_only_when_it_would_come_next(counsel):
    looks = []
    concerns = [concern(*found, looks=looks) for found in ([move("a", 2)], [move("b", 5)], [])]
    first = Ranking(counsel, concerns, {})
    assert (names([next(iter(first))]), looks) == (["b"], concerns)

    looks.clear()
    again = iter(Ranking(counsel, concerns, first.hopes))
    assert (names([next(again)]), looks) == (["b"], [concerns[1]])
    assert (names(again), looks) == (["a"], [concerns[1], concerns[0]])


def test_a_prospect_that_cannot_be_weighed_stops_no_other_move(counsel):
    def landless():
        yield move("mill", 9)
        raise Refusal("That takes land.")

    works = concern(Prospect({Motive.SAFETY: 9}, landless()), move("castle", 1))
    assert names(Ranking(counsel, [works], {})) == ["castle"]


@pytest.mark.parametrize("temperament", ["builder", "warlord", "schemer"])
@pytest.mark.parametrize("systems", [("dominion", "encounters", "liege"), ("holdings", "mandate")])
def test_no_move_is_better_than_its_prospect_promised(temperament, systems):
    realm, seen = border(temperament, *systems), 0
    for _ in range(4):
        counsel = counsel_in(realm, temperament)
        scores = [counsel.score(each) for each in ranked_moves(counsel)]
        assert scores == sorted(scores, reverse=True)
        seen += len(scores)
        realm.advance()
    assert seen


@pytest.mark.parametrize("gap", [1, 4, 12])
def test_neighbours_are_the_nearest_however_far_they_lie(gap):
    seats = {f"Shire {letter}": f"{1 + n * gap:02}01" for n, letter in enumerate("DBFAECG")}
    world = Realm(
        systems=("liege",),
        hexes=[
            {"hex": seat, "domain": name, "families": 50, "terrain": "plains"}
            for name, seat in seats.items()
        ],
        domains=[{"name": name} for name in seats],
    ).world
    (westmost,) = (d.id for d in world.all(Domain) if hexes_of(world, d.id)[0].id == "0101")
    nearest = [home_of(world, each.id).id for each in nearest_domains(world, westmost)]
    assert nearest == list(seats.values())[1:5]
