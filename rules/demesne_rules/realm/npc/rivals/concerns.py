"""All that these rulers look into under any rules."""

from demesne_rules.realm.npc.moves import ANSWERS, MOVES
from demesne_rules.realm.npc.rivals.ambitions import send_spies, settle_land
from demesne_rules.realm.npc.rivals.answering import answer_offers
from demesne_rules.realm.npc.rivals.army import keep_an_army
from demesne_rules.realm.npc.rivals.lessons import lessons
from demesne_rules.realm.npc.rivals.memory import LESSONS
from demesne_rules.realm.npc.rivals.peace import sue_for_peace
from demesne_rules.realm.npc.rivals.prey import curb_a_conqueror, demand_tribute, start_a_war
from demesne_rules.realm.npc.rivals.warfare import (
    answer_for_wars,
    take_a_stance,
    wage_war,
)
from demesne_rules.realm.npc.rivals.works import build_walls, build_works

RIVALRY = (
    LESSONS(lessons),
    ANSWERS(answer_offers),
    ANSWERS(answer_for_wars),
    MOVES(sue_for_peace),
    MOVES(wage_war),
    MOVES(take_a_stance),
    MOVES(start_a_war),
    MOVES(curb_a_conqueror),
    MOVES(demand_tribute),
    MOVES(keep_an_army),
    MOVES(settle_land),
    MOVES(send_spies),
    MOVES(build_works),
    MOVES(build_walls),
)
