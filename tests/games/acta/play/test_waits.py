"""Standing orders and targets, which save a wait."""

from tests.games.acta.board import RULES, Board, alongside, gun


def convoy(initiative="Convoy"):
    board = Board(turn=2)
    board.battle.initiative = initiative
    board.battle.sides["Convoy"].stops_for_civilians = False
    hawk = board.add("Raider", "Hawk", (36, 14), weapons=[gun("phaser-1", 2)])
    guard = board.add("Convoy", "Guard", (42, 24), weapons=[gun("phaser-1", 2)], shields=9)
    return board, hawk, guard, board.freighter(at=(36, 24), heading=90, shields=9)


def test_civilians_move_unasked_when_their_side_has_the_initiative():
    board, _, _, mule = convoy()
    assert (board.begin().battle.due, mule.now.moved) == (["Raider"], True)


def test_civilians_are_ordered_with_the_escorts_when_their_side_has_lost_it():
    board, _, guard, mule = convoy("Raider")
    assert board.begin().battle.to_act("Convoy") == [guard, mule]


def test_a_side_that_has_asked_to_stop_for_its_civilians_is_asked():
    board, _, _, mule = convoy()
    board.battle.sides["Convoy"].stops_for_civilians = True
    assert board.begin().battle.to_act("Convoy") == [mule]
    board.order("break civilians off", "Convoy")
    assert not board.battle.sides["Convoy"].stops_for_civilians


def test_a_standing_course_and_action_are_followed_in_later_turns():
    board, _, _, mule = convoy()
    board.begin().order("civilians standing stop, standing blast doors", "Convoy")
    at = mule.at
    while not (board.battle.turn == 4 and mule.now.moved):
        board.ready(board.battle.due[0])
    assert (mule.at, mule.orders.special.name) == (at, "blast doors")


def test_sides_that_give_targets_with_their_moves_are_not_asked_to_fire():
    board, _, _, _ = convoy()
    board.begin().order("Hawk stop, target Mule")
    board.ready()
    board.order("all target any", "Convoy")
    outcome = board.ready("Convoy")
    assert board.battle.turn == 3
    shots = [fact for fact in outcome.facts if type(fact).__name__ == "Attacked"]
    assert {(shot.ship.name, shot.damage.ship.name) for shot in shots} == {
        ("Hawk", "Mule"),
        ("Guard", "Hawk"),
    }


def test_a_side_with_no_target_is_still_asked_to_fire():
    board, _, _, _ = convoy()
    board.begin().order("Hawk stop, target any")
    board.ready()
    board.ready("Convoy")
    assert (board.battle.step, board.battle.due) == ("fire", ["Convoy"])


def test_a_prize_does_not_bring_back_the_question_that_a_target_saved():
    board, _, mule = alongside(weapons=[gun("phaser-3")])
    board.add("Convoy", "Guard", (39, 24), weapons=[gun("phaser-1")]).now.moved = True
    board.order("Hawk board Mule with 1, target any")
    board.ready(dice=[6])
    assert (mule.side, board.battle.step, board.battle.due) == ("Raider", "fire", ["Convoy"])


def test_standing_orders_and_targets_are_on_their_owners_panel_and_in_no_other_view():
    board, _, _, _ = convoy()
    board.begin()

    def seen_by_others():
        return [RULES.view(board.battle, seat) for seat in ("Raider", None)]

    def page(seat):
        return RULES.panel(RULES.view(board.battle, seat), "").text

    before = seen_by_others()
    board.order("civilians standing avoid Hawk, standing blast doors", "Convoy")
    assert seen_by_others() == before
    assert "Mule. Standing orders: avoid Hawk; Close Blast Doors!" in page("Convoy")
    board.order("Hawk stop, target Mule")
    assert "then fires at Mule first" in page("Raider")
    assert "first" not in page("Convoy")


def test_a_standing_action_that_damage_bars_does_not_block_other_orders_and_comes_back():
    board, _, _, mule = convoy("Raider")
    board.begin().order("Mule standing blast doors", "Convoy")
    mule.criticals = {"crew": 6}
    while not (board.battle.turn > 2 and "Convoy" in board.battle.due and board.battle.step == "move"):
        board.battle.sides["Convoy"].stops_for_civilians = True
        board.ready(board.battle.due[0])
    board.order("Mule 4; Mule auto", "Convoy")
    assert mule.orders.special is None
    mule.criticals = {}
    board.order("Mule auto", "Convoy")
    assert mule.orders.special.name == "blast doors"
