"""A carrier's calls go straight to their handlers: Flask's dispatch would add a tenth to a move."""

from collections.abc import Iterable, Mapping
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask
from werkzeug import Request
from werkzeug.exceptions import MethodNotAllowed

from smsgame.carriers.kit import Route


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
            response = webhook(request)
        except Exception as error:
            with app.request_context(environ):
                response = app.make_response(app.handle_user_exception(error))
        return response(environ, start_response)

    app.wsgi_app = dispatch  # type: ignore[method-assign]
