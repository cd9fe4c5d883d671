from bot.engine.actions import Ready
from bot.engine.cards import cards_of
from tests.games.fullthrust.board import RULES, Board, battle, ship


def test_a_fleet_of_100_is_all_on_its_page_and_keeps_its_status_short():
    match = battle(dict.fromkeys(["Red", "Blue"], (RULES.stock["Harrier"],) * 100))
    while match.decision.id != "move3":
        view = match.view("Red")
        assert RULES.panel(view, "").text.count("\n-# hull ") == len(view.known.fleet("Red"))
        assert len(RULES.status(view)) <= 1700
        match.act(match.decision.due[0], Ready())


def test_every_table_is_on_a_card_and_every_link_leads_to_one():
    cards = cards_of("fullthrust")
    assert {table for card in cards for table in card.tables} == RULES.tables().keys()
    assert {link for card in cards for link in card.related} <= {card.id for card in cards}


def test_the_first_page_and_ready_warn_of_a_ship_that_will_leave_however_large_the_fleet():
    fleet = [ship(f"Ship {n}", (n + 1, 50)) for n in range(40)] + [ship("Last", (50, 198), velocity=4)]
    board = Board(fleet, ship("B", (150, 9)))
    board.red("Last withdraw")
    assert "Last will fly off the table" in board.panel("Red", "").text
    assert RULES.outlook(board.view("Red")).startswith("**Last will fly off the table")
    board.red("Last stop")
    assert "off the table" not in board.panel("Red", "").text


def test_suggest_orders_is_on_the_first_page_and_is_its_only_advice():
    board = Board(ship("A", (50, 50)), ship("B", (9, 9)))
    assert [press.order for press in board.panel("Red", "").presses() if press.advice] == ["suggest"]


def notes(board, page):
    """Of the first menu."""
    return {entry.label.split(":")[0]: entry.note for entry in board.panel("Red", page).rows[0].entries}


def test_a_travelling_bolt_is_promised_only_to_a_ship_that_it_reaches_in_this_turn():
    board = Board(ship("A", (50, 50), "expl 6"), [ship("Near", (50, 74.5)), ship("Far", (52, 80))])
    assert notes(board, "s1w1")["Near"] == "6D6, if it flies straight on"
    assert notes(board, "s1w1")["Far"] == "It does not reach that ship in this turn"


def test_a_declared_wave_gun_has_the_odds_of_the_range_after_the_move():
    gunship = ship("A", (50, 50), "wave gun 3", charge=6, velocity=10)
    board = Board(gunship, ship("B", (50, 70)), options="wave-declared")
    assert notes(board, "s1w1")["B"] == "4D6, if it flies straight on"


def test_fire_everything_counts_a_wave_gun_alone():
    board = Board(
        ship("A", (50, 50), "wave gun 3", "fire control", "2 x beam 1", charge=6), ship("B", (50, 60))
    )
    board.phase()
    assert notes(board, "s1") == {"B": "1 weapon, expect 14.0 damage"}
    board.red("fire at B")
    board.phase(1, 1, 1, 1)
    assert board["B"].damage == 4


def test_the_fleets_page_names_the_systems_that_are_out():
    board = Board(ship("A", (50, 50), "beam 2"), ship("B", (50, 160)))
    board.system("A", "beam").out = True
    assert "hull 120/120; out: Beam 2" in board.panel("Red").text


def test_a_ships_page_rings_that_ship_alone():
    board = Board([ship("A", (50, 50), velocity=4), ship("B", (54, 50), velocity=4)], ship("C", (50, 90)))

    def ringed(page):
        return [token.name for token in board.panel("Red", page).picture.tokens if token.halo is not None]

    assert (ringed(""), ringed("s1"), ringed("s2")) == ([], ["A"], ["B"])


def test_a_fighter_type_that_costs_less_has_a_minus_sign():
    assert dict(RULES.tables()["ft-fighters"].rows)["robot"] == "-6"


def test_a_crowded_battle_offers_ordnance_its_nearest_eight_targets():
    foes = [ship(f"B{n}", (50, 60 + n / 8)) for n in range(60)]
    board = Board(ship("A", (50, 50), "fire control", "salvo rack"), foes)
    entries = board.panel("Red", "s1w2").rows[0].entries
    assert [entry.label.split(":")[0] for entry in entries] == [*(f"B{n}" for n in range(8)), "Hold its fire"]
    board.red("A launch salvo at B59")
    assert board["A"].orders.aims[2].target == board["B59"].id
