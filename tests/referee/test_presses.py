"""How many presses a job takes, by buttons alone. A form is two, opening and sending, and a pick for each field."""

import pytest

from bot.table.layouts import text_of

pytestmark = pytest.mark.usefixtures("no_pictures")


async def press(table, user, *steps):
    """Returns the count."""
    assert all(step.startswith(("click ", "choose ")) for step in steps)
    await table.do("\n".join(f"{user}: {step}" for step in steps))
    return len(steps)


async def begin(table, scenario):
    await table.do(f"red: /game new scenario:{scenario}\nblue: click Join\nred: click Start")


async def test_one_star_fleet_ships_speed_arming_turn_and_fire_take_six(table):
    await begin(table, "sfb-duel")
    picks = ("Speed 16", "Arm each disruptor = 4", "Turn right", "Everything at range 4")
    assert (
        await press(table, "blue", "click Plan", *(f"choose {pick}" for pick in picks), "click Submit") <= 6
    )
    [ship] = (await table.sitting()).state.active("Patrol")
    assert (ship.form.speed, set(ship.form.arming.values())) == (16, {4})
    assert (list(ship.plan.steps.values()), [shot.range for shot in ship.plan.shots]) == (["right"], [4])


async def test_one_speed_for_six_ships_takes_three_with_ready(table):
    await begin(table, "misfire")
    assert await press(table, "blue", "click Orders", "choose Speed 14", "click Ready") <= 3
    assert [ship.form.speed for ship in (await table.sitting()).state.active("Attackers")] == [14] * 6


async def test_a_form_gives_one_plan_to_the_ships_that_are_ticked(table):
    await begin(table, "misfire")
    await table.do("blue: click Plan\nrestart\nblue: submit Ships = Talon, Fang; Speed = Speed 12; Hold fire")
    ships = (await table.sitting()).state.active("Attackers")
    assert [s.name for s in ships if s.form.speed == 12] == ["Talon", "Fang"]
    assert [s.name for s in ships if not s.plan.at_will] == ["Talon", "Fang"]


async def test_a_form_that_is_left_as_it_opened_orders_nothing(table):
    await begin(table, "sfb-duel")
    before = await table.state()
    assert "No change" in (await table.do("blue: click Plan\nblue: submit")).text
    assert await table.state() == before


async def test_answers_that_clash_are_refused_whole_and_come_back_to_be_edited(table):
    await begin(table, "sfb-duel")
    await table.do("blue: click Plan")
    before, fastest = await table.state(), table.table.open_form("blue").menus[0][1]
    assert "None of these" in await table.refused(f"blue: submit {fastest}; Arm each disruptor = 4")
    assert await table.state() == before
    await table.do("blue: click Edit orders")
    assert fastest.lower() in str(table.table.open_form("blue").shown.modal)


async def test_a_form_that_comes_back_after_the_game_has_moved_on_changes_nothing(table):
    await begin(table, "sfb-duel")
    await table.do("blue: click Plan\nblue: /ready\nred: /ready")
    before = await table.state()
    assert "old" in await table.refused("blue: submit Speed 20")
    assert await table.state() == before


async def test_the_cards_form_is_only_for_a_player_and_its_answer_is_private(table):
    await begin(table, "sfb-duel")
    assert "not playing" in await table.refused("green: click Plan")
    assert not (await table.do("blue: click Plan\nblue: submit Speed 20")).public


async def test_a_turn_is_one_card_and_the_last_keeps_its_report_and_map(battle):
    await battle.do("red: /ready")
    [card] = (await battle.do("blue: /ready")).public
    assert ("Turn 1 of 10: movement**" in card.text, len(card.files), card.pings) == (
        True,
        1,
        ["red", "blue"],
    )
    assert {"Orders", "Ready", "Map", "Status", "Working"} <= set(card.buttons)
    await battle.do("restart\nred: /ready\nblue: /ready")
    messages = battle.world.env.backend.messages[battle.world.channels["table"].id].values()
    [old] = [message for message in messages if text_of(message).startswith("**Turn 1 of 10: movement**")]
    assert ("Waiting for" in text_of(old), len(old.attachments)) == (False, 1)
    assert "Working" in str(old.components)
    assert "Ready" not in str(old.components)


async def test_a_sheet_the_status_and_a_rule_are_one_press_from_the_card_and_from_a_panel(battle):
    await battle.do("red: /ready\nblue: /ready")
    assert (await battle.do("green: choose Sheet of Tempest")).to("green").files
    assert "hull 26/26" in (await battle.do("blue: click Status")).to("blue").text
    assert "**M.A.D. Generator**" in (await battle.do("green: choose Rule: M.A.D.")).text
    await battle.do("red: click Orders")
    assert "Stops time" in (await battle.do("red: choose Rule: Bobbler")).to("red").text
    assert "hull 23/23" in (await battle.do("red: choose Status")).text
    await battle.do("red: click Valiant")  # the panel is still there


async def five_ships(table, *others):
    await table.do("red: /game new scenario:full-thrust")
    await table.do("red: /fleet add design:5 Harrier name:Ash, Birch, Cedar, Deal, Elm")
    for user in others:
        await table.do(f"{user}: click Join\n{user}: /fleet add design:Harrier")
    await table.do("\n".join(["red: click Start", *(f"{user}: click Ready" for user in ("red", *others))]))


async def test_five_full_thrust_ships_are_each_steered_differently_in_eight_with_ready(table):
    await five_ships(table, "blue")
    ships = (await table.sitting()).state.fleet("Red")
    speed = ships[0].velocity
    helms = [
        ("Port 1", 0),
        ("Starboard 2", 0),
        ("Straight on", 2),
        ("Port 2", 2),
        ("Straight on", -1),
    ]
    picks = [
        f"choose {s.name} = {way}, velocity {speed + n}" for s, (way, n) in zip(ships, helms, strict=True)
    ]
    assert await press(table, "red", "click Steer", *picks, "click Submit", "click Ready") <= 8
    ships = (await table.sitting()).state.fleet("Red")
    assert [str(ship.orders.helm) for ship in ships] == ["P1", "S2", "+2", "P2+2", "-1"]


async def test_a_menu_of_several_values_ticks_and_unticks(table):
    async def spared():
        return (await table.sitting()).state.sides["Red"].spares

    await five_ships(table, "blue", "green", "gold")
    await table.do("red: click Orders\nrestart\nred: choose Truce with Blue, Truce with Gold")
    assert await spared() == ("Blue", "Gold")
    await table.do("red: choose Truce with Green")
    assert await spared() == ("Green",)
    await table.do("red: choose Truces = none")
    assert await spared() == ()


async def test_a_large_fleets_page_and_its_sheets_leave_no_ship_out(table):
    await table.do("red: /game new scenario:full-thrust\nred: /fleet add design:60 Harrier\nblue: click Join")
    await table.do("blue: /fleet add design:Kestrel\nred: click Start\nred: click Ready\nblue: click Ready")
    names = [ship.name for ship in (await table.sitting()).state.fleet("Red")]
    [page] = await table.do("red: click Orders")
    text = page.text
    while not (more := next(label for label in page.buttons if label.startswith("Read on"))).startswith(
        f"Read on ({more[-2]} "
    ):
        [page] = await table.do(f"red: click {more}")
        text += page.text
    assert all(f"**{name}: straight on**" in text for name in names)
    assert text.count("hull 13/13") == 60
    said = await table.do("red: choose Other ships\nred: choose Other ships\nred: choose Other ships")
    assert {f"Sheet of {name}" for name in names} <= {entry for seen in said for entry in seen.menus[0]}


async def test_a_form_whose_prompt_was_deleted_while_it_was_open_is_answered(table, no_pictures):
    await table.do("red: /game new scenario:sfb-duel\nblue: /game join\nred: /game start")
    await table.do("red: click Plan")
    opener = table.table.open_form("red").shown._interaction
    del table.world.env.backend.messages[opener.channel_id][opener.source_message_id]
    assert "Turn" in (await table.do("red: submit")).text
