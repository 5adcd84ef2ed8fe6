import asyncio
import queue

from games.stream.hub import Hint, Hub
from games.stream.publishing import Holdback
from games.stream.sign_ins import SignIn


def minor(game, version):
    return Hint(game, version, ["ana"], is_minor=True)


def test_a_burst_leaves_by_itself_as_the_newest_hint_of_each_game():
    sent = queue.Queue()
    holdback = Holdback(sent.put)
    with holdback.changed:
        for hint in (minor("a", 1), minor("a", 3), minor("a", 2), minor("b", 1)):
            holdback.add(hint)
    assert sent.get(timeout=60) == [minor("a", 3), minor("b", 1)]
    holdback.add(minor("a", 4))
    assert sent.get(timeout=60) == [minor("a", 4)]


def test_a_minor_hint_is_told_only_if_it_is_news():
    async def heard(*hints):
        hub, each = Hub(), []
        with hub.applying() as listener:
            hub.admit(listener.ticket, SignIn("ana"))
            for hint in hints:
                hub.tell([hint])
                await asyncio.sleep(0)
                each.append({pk: one.version for pk, one in listener.take().changes.items()})
        return each

    told = asyncio.run(heard(Hint("a", 5, ["ana"]), minor("a", 4), minor("a", 6)))
    assert told == [{"a": 5}, {}, {"a": 6}]
