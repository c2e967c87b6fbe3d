"""The Flask layer: thin routes over the service."""

from flask import Flask

from smsgame.carriers import Carrier
from smsgame.carriers.choice import kit_for
from smsgame.service import Service
from smsgame.settings import Settings
from smsgame.web import board, errors, health, metrics, pages, webhooks

MAX_REQUEST_BYTES = 64 * 1024  # 1,600 emoji, form-encoded, come to 19 KB


def create_app(settings: Settings, service: Service, carrier: Carrier | None = None) -> Flask:
    """Given the `carrier`, `/healthz` can say why it is down."""
    kit = kit_for(settings)
    app = Flask(__name__, static_folder=None)
    app.url_map.strict_slashes = False  # a link that is retyped may gain one
    app.config["MAX_CONTENT_LENGTH"] = MAX_REQUEST_BYTES
    webhooks.mount(app, kit.routes(service))
    app.register_blueprint(health.routes(settings, service, kit, carrier))
    app.register_blueprint(metrics.routes(settings, service))
    app.register_blueprint(pages.routes(settings, service.runtime))
    app.register_blueprint(board.routes(settings, service))
    app.register_error_handler(Exception, errors.page_for)
    return app
