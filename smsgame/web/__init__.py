"""The Flask layer: thin routes over the service."""

import logging

from flask import Flask, Response
from werkzeug.exceptions import HTTPException

from smsgame.service import Service
from smsgame.service.house import describe
from smsgame.settings import Settings
from smsgame.store import StoreError
from smsgame.web import health, metrics, pages, webhooks

MAX_REQUEST_BYTES = 64 * 1024  # 1,600 emoji, form-encoded, come to 19 KB

log = logging.getLogger("smsgame")


def create_app(settings: Settings, service: Service) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = MAX_REQUEST_BYTES
    app.register_blueprint(webhooks.routes(settings, service))
    app.register_blueprint(health.routes(service))
    app.register_blueprint(metrics.routes(settings, service))
    app.register_blueprint(pages.routes(settings, service.house.cases))
    app.register_error_handler(Exception, _failure)
    return app


def _failure(error: Exception) -> HTTPException | Response:
    """A 5xx makes Twilio try again."""
    if isinstance(error, HTTPException):
        return error
    unavailable = isinstance(error, StoreError)
    log.error("event=request_failed error=%r", str(error) if unavailable else describe(error))
    return Response("Try again shortly.\n", 503 if unavailable else 500, mimetype="text/html")
