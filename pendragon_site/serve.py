"""`pendragon serve`: migrate, say where to go, and run daphne."""

import asyncio
import contextvars
import ipaddress
import os
import socket
import sys

import ifaddr
from django.conf import settings
from django.core.management import call_command
from django.db import OperationalError, connections

from .assets import publish_assets
from .home import HomeInUse, start_django, using

EVERY_ADDRESS = ("0.0.0.0", "::")
_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "tun", "utun")


def run_server(host: str, port: int) -> None:
    if sys.platform != "win32":
        import uvloop

        # daphne makes its loop as Django imports it.
        asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())
    # Light commands count on Django to refuse a query on the event loop.
    os.environ.pop("DJANGO_ALLOW_ASYNC_UNSAFE", None)
    start_django()
    if not settings.DEBUG:
        publish_assets()
    try:
        with using(settings.PENDRAGON_HOME):
            _serve(host, port)
    except HomeInUse:
        sys.exit("pendragon serve: a backup is being restored. Start again when that has finished.")


def _serve(host: str, port: int) -> None:
    from daphne.endpoints import build_endpoint_description_strings

    from campaigns.accounts.first_start import first_start_path

    from .archive.bin import sweep
    from .asgi import application
    from .gate import Gate

    try:
        address = str(socket.getaddrinfo(host, port, socket.AF_INET6 if ":" in host else socket.AF_INET)[0][4][0])
        call_command("migrate", verbosity=0)
        sweep()
        setup_path = first_start_path()
    except socket.gaierror:
        sys.exit(f"pendragon serve: {host} is not an address of this computer.")
    except OperationalError as error:
        sys.exit(f"pendragon serve: the database does not answer. {error}")
    connections.close_all()
    settings.HOST_NAMES.append(host)
    reachable = _network_address() if address in EVERY_ADDRESS else address
    if reachable and not ipaddress.ip_address(reachable).is_loopback:
        settings.NETWORK_URL = _url(reachable, port)
    local = settings.PUBLIC_URL or _url("127.0.0.1" if address in EVERY_ADDRESS else address, port)

    def greet() -> None:
        server.collector.take_over()
        print(f"Pendragon Table is at {local}/ and keeps its data in {settings.PENDRAGON_HOME}")
        if settings.NETWORK_URL and not settings.PUBLIC_URL:
            print(f"On your network: {settings.NETWORK_URL}/")
        if setup_path:
            print(f"Open this link to create the site's owner. It works once:\n{local}{setup_path}")
        sys.stdout.flush()

    server = Gate(application, build_endpoint_description_strings(host=address, port=port), ready_callable=greet)
    # Every socket and request would otherwise carry its own copy of the context variables that start-up set.
    contextvars.Context().run(server.run)
    if server.abort_start:
        sys.exit(f"pendragon serve: cannot listen on {host} port {port}. Try another --port.")


def _url(address: str, port: int) -> str:
    return f"http://{f'[{address}]' if ':' in address else address}:{port}"


def _network_address() -> str:
    """This computer's likeliest address on a home network."""
    adapters = sorted(ifaddr.get_adapters(), key=lambda adapter: adapter.nice_name.startswith(_VIRTUAL_ADAPTERS))
    addresses = [ipaddress.ip_address(ip.ip) for adapter in adapters for ip in adapter.ips if isinstance(ip.ip, str)]
    return next((str(address) for address in addresses if not address.is_loopback and not address.is_link_local), "")
