"""Prints the moves of the game on the board, and its result.

Needs dbus-fast (Debian's python3-dbus-fast). Pass --session for services on the session bus.
"""

import asyncio
import sys
from typing import Any

from dbus_fast.aio import MessageBus
from dbus_fast.constants import BusType

NAME = "org.cyberchess.Game1"
PATH = "/org/cyberchess/Game1"


def print_move(_uci: str, san: str, fen: str) -> None:
    _, turn, *_, number = fen.split()
    print(f"{number}. {san}" if turn == "b" else f"{int(number) - 1}... {san}", flush=True)


async def follow(bus_type: BusType) -> None:
    bus = await MessageBus(bus_type=bus_type).connect()
    # The proxy's members are made from the service's introspection, so they have no static type.
    game: Any = bus.get_proxy_object(NAME, PATH, await bus.introspect(NAME, PATH)).get_interface(NAME)
    ending: asyncio.Future[str] = asyncio.Future()
    game.on_moved(print_move)
    game.on_over(lambda result, reason: ending.set_result(f"{result}, {reason}"))
    print("Following from", await game.get_fen(), flush=True)
    print(await ending)


if __name__ == "__main__":
    asyncio.run(follow(BusType.SESSION if "--session" in sys.argv else BusType.SYSTEM))
