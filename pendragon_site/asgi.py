import os
from typing import Any

from channels.auth import AuthMiddlewareStack
from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pendragon_site.settings")
pages = get_asgi_application()

# Models can be imported only once Django is set up.
from campaigns.accounts.sessions import Credentials  # noqa: E402
from campaigns.urls import sockets  # noqa: E402

_route = URLRouter(sockets)


async def signed_in_sockets(scope: Any, receive: Any, send: Any) -> None:
    """A socket needs only its credentials, so it does not keep the middleware, the session or the user."""

    async def note_credentials(known: Any, *_: Any) -> None:
        if (user := known["user"]).is_authenticated:
            scope["credentials"] = Credentials(user.pk, known["session"].session_key, user.password)

    sign_in: Any = AuthMiddlewareStack(note_credentials)
    await sign_in(scope, receive, send)
    await _route(scope, receive, send)


application = ProtocolTypeRouter({"http": pages, "websocket": signed_in_sockets})
