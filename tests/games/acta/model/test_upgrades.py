"""States that release 0.1.0 stored."""

import json

from tests.games.acta.board import RULES
from tests.store import corpus


def test_format_1_keeps_every_ship_order_counter_and_prize():
    met, unset = set(), dict.fromkeys(("target", "routine", "drill"))
    for position in corpus.read("0.1.0-acta"):
        old, new = json.loads(position["state"]), RULES.load(position["state"], 1)
        for was, ship in zip(old["ships"], new.ships, strict=True):
            assert (ship.id, ship.brought_by, ship.side) == (was["number"], was["side"], was["holder"])
            orders = old["orders"].get(str(ship.id))
            assert not orders or json.loads(ship.orders.model_dump_json()) == orders | unset
            met |= {"prize" if ship.prize else "", "orders" if orders and orders["helm"] else ""}
        counters = {unit.name: list(unit.at) for unit in new.units.values() if unit.kind == "counter"}
        assert counters == old["counters"]
        assert [name for name, side in new.sides.items() if side.ready_made] == old["ready_made"]
        assert (new.resigned, new.new_id() in new.units) == (old["resigned"], False)
        met |= {"counter" if counters else "", new.step}
    assert met >= {"prize", "orders", "counter", "lobby", "deploy", "move", "fire"}
