"""`-m tests.faults.launcher PORT PULSE ARGUMENTS`: the real `fleetref`, able to reach only that local port."""

import os
import sys

import discord
import yarl

from bot import hosting
from bot.cli import app
from bot.referee.flow import errands
from bot.referee.messages import outbox

HOST = "127.0.0.1"


def confine(port):
    """A library that ignored the addresses below would end the process, and never reach the real Discord."""

    def guard(event, arguments):
        wanted = {"socket.connect": arguments[1:2], "socket.getaddrinfo": (arguments[:2],)}.get(event)
        if wanted and wanted[0] != (HOST, port):
            os.write(2, f"The launcher refused a connection to {wanted[0]}\n".encode())
            os._exit(99)

    sys.addaudithook(lambda event, arguments: event.startswith("socket.") and guard(event, arguments))
    discord.http.Route.BASE = f"http://{HOST}:{port}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{HOST}:{port}/gateway")


def prepare(port, pulse):
    """Only the waits are shortened."""
    confine(int(port))
    hosting.PULSE, errands.RETRY = float(pulse), 0.3
    outbox.FIRST_RETRY, outbox.LONGEST_RETRY = 0.1, 2


if __name__ == "__main__":
    prepare(*sys.argv[1:3])
    app(sys.argv[3:])
