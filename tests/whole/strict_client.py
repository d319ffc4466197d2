"""Builds a proxy for each interface from its live introspection, reads every property, and prints the interface's name.

dbus-fast refuses XML that is not well-formed, a bad name or signature, and a value of another type than was declared.
"""

import asyncio

from dbus_fast.aio import MessageBus
from dbus_fast.proxy_object import BaseProxyInterface

SERVICES = {"Board1": ["Board1", "Builder1", "Sim1"], "Game1": ["Game1", "Library1", "Seats1"]}


async def read_properties(proxy: BaseProxyInterface) -> None:
    for member in dir(proxy):
        if member.startswith("get_"):
            await getattr(proxy, member)()


async def main() -> None:
    bus = await MessageBus().connect()
    for service, interfaces in SERVICES.items():
        name = f"org.cyberchess.{service}"
        path = f"/org/cyberchess/{service}"
        served = bus.get_proxy_object(name, path, await bus.introspect(name, path))
        for interface in interfaces:
            await read_properties(served.get_interface(f"org.cyberchess.{interface}"))
            print(interface)


if __name__ == "__main__":
    asyncio.run(main())
