"""A carrier's calls go straight to their handlers: Flask's dispatch would add a tenth to a move."""

from collections.abc import Iterable, Mapping
from operator import call
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask
from werkzeug import Request
from werkzeug.exceptions import MethodNotAllowed

from smsgame.carriers.kit import Route
from smsgame.web.errors import response_to

# In the environ, from a server that will itself run a webhook's act before it answers.
HAND_OVER = "smsgame.hand_over"


def mount(app: Flask, webhooks: Mapping[str, Route]) -> None:
    pages, most_bytes = app.wsgi_app, app.config["MAX_CONTENT_LENGTH"]

    def dispatch(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if (webhook := webhooks.get(environ["PATH_INFO"])) is None:
            return pages(environ, start_response)
        request = Request(environ, populate_request=False)
        request.max_content_length = most_bytes
        try:
            if request.method != "POST":
                raise MethodNotAllowed(["POST"])
            heard = webhook(request)
            if heard.act:
                environ.get(HAND_OVER, call)(heard.act)
            response = heard.response
        except Exception as error:
            response = response_to(error, app, environ)
        return response(environ, start_response)

    app.wsgi_app = dispatch  # type: ignore[method-assign]
