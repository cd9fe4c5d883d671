import inspect

from bot.engine import actions
from bot.games.starmap.model import actions as starmap
from bot.games.tracker.model import actions as tracker
from bot.referee.transaction.actions import NAMES
from bot.store.database import Batch


def test_every_action_has_a_stored_name():
    classes = {
        kind
        for module in (actions, starmap, tracker)
        for _, kind in inspect.getmembers(module, inspect.isclass)
    }
    sent = {kind for kind in classes if issubclass(kind, actions.Action) and not kind.__subclasses__()}
    assert sent == set(NAMES)


async def test_undo_enters_again_a_charge_that_the_first_release_stored(battle):
    await battle.do("blue: /orders text:Tempest disarm mad\nblue: /mad charge ship:Tempest")
    charging = await battle.state()
    await battle.do("blue: /game undo\nred: /orders text:Valiant P1\nblue: /mad charge ship:Tempest")
    batch = Batch()
    batch.add("UPDATE actions SET kind = 'ChargeMad', action = ? WHERE kind = 'Charge'", '{"ship":"Tempest"}')
    await battle.world.bot.referee.commit(batch, None)
    assert (
        await battle.world.bot.referee.db.value("SELECT count(*) FROM actions WHERE kind = 'ChargeMad'") == 2
    )
    await battle.do("red: /game undo")
    assert await battle.state() == charging
