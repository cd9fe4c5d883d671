"""Hits that wait on a sheet, applied late, in parts or from an old message."""

DUEL = "red: /tracker ship ship:Hood design:Harrier\nblue: /tracker ship ship:Ajax design:Harrier\n"
STARS = "red: /tracker ship ship:Hood design:Lodestar\nblue: /tracker ship ship:Ajax design:Lodestar\n"


async def test_hits_of_two_turns_make_a_threshold_check_each(table):
    # Armour 2, then rows of 4 and 3: 6 points end row 1, and 3 more end row 2.
    await table.do(DUEL + "red: /fire ship:Hood weapon:torpedo target:Ajax range:5 dice:6,4")
    await table.do("red: /fire ship:Hood weapon:beam 2a target:Ajax range:5 dice:5,5\nred: /turn next")
    await table.do("red: /fire ship:Hood weapon:beams target:Ajax range:5 dice:5,5,5,1,1")
    applied = (await table.do(f"blue: /tracker damage ship:Ajax dice:{','.join('1' * 20)}")).text
    assert "row 1, failing on 6+" in applied
    assert "row 2, failing on 5+" in applied


async def test_the_side_that_is_chosen_leaves_alone_a_hit_whose_side_is_known(table):
    await table.do(STARS + "red: /fire ship:Hood weapon:photon 1 target:Ajax range:4 shield:2 dice:1")
    await table.do("red: /fire ship:Hood weapon:photon 2 target:Ajax range:4 dice:1")
    assert "shields #1-6: 28, 17, 21, 13, 21, 25" in (await table.do("blue: choose Shield 4")).text


async def test_a_side_that_is_typed_corrects_hits_whose_sides_are_all_known(table):
    await table.do(STARS + "red: /fire ship:Hood weapon:photon 1 target:Ajax range:4 shield:2 dice:1")
    assert (
        "shields #1-6: 28, 25, 21, 13, 21, 25"
        in (await table.do("blue: /tracker damage ship:Ajax shield:4")).text
    )


async def test_an_old_dismiss_does_not_throw_away_later_hits(table):
    await table.do(DUEL + "red: /fire ship:Hood weapon:beam 2a target:Ajax range:5 dice:5,5")
    await table.do("red: /fire ship:Hood weapon:beam 2b target:Ajax range:5 dice:5,5")
    assert "Now Ajax has 4 waiting" in await table.refused("red: scroll 1\nred: click Dismiss")
    assert "Ajax had 4 waiting" in (await table.do("red: click Dismiss")).text


async def test_a_sheet_says_what_waits_and_that_it_is_bobbled(table, no_pictures):
    await table.do(DUEL + "red: /fire ship:Hood weapon:beam 2a target:Ajax range:5 dice:5,5")
    await table.do("red: /bobbler duration ship:Ajax dice:4")
    shown = (await table.do("red: /ship name:Ajax")).text
    assert "bobbled: 1 turn" in shown
    assert "2 waiting" in shown


async def test_a_hit_that_a_sheet_of_another_game_cannot_take_says_so(table):
    fired = await table.do(DUEL + 'red: /fire ship:Star weapon:photon target:ajax range:4" dice:1')
    assert "Star fires at Ajax" in fired.text
    assert "Nothing waits on Ajax" in fired.text


async def test_no_weapon_is_spent_on_a_wreck(table):
    await table.do(DUEL + "blue: /tracker damage ship:Ajax points:30")
    assert "Ajax is destroyed" in await table.refused("red: /fire ship:Hood weapon:all target:Ajax range:5")


async def test_a_repair_of_what_is_whole_is_refused(table):
    await table.do(DUEL)
    assert "no damage to repair" in await table.refused("red: /tracker repair ship:Hood system:armour")
