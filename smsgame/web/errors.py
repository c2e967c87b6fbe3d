"""The page for a request that fails. It reads nothing, so it works while the database is down."""

from wsgiref.types import WSGIEnvironment

from flask import Flask, Response, render_template
from werkzeug.exceptions import HTTPException, InternalServerError, ServiceUnavailable

from smsgame.logs import describe, log
from smsgame.store import StoreError
from smsgame.web.pages import HEADERS


def page_for(error: Exception) -> Response:
    failure = error if isinstance(error, HTTPException) else _logged(error)
    # What `abort` was told, as opposed to the framework's stock sentence.
    reason = failure.description if failure.description != type(failure).description else None
    page = render_template("error.html", status=failure.code, reason=reason)
    response = Response(page, failure.code, [*failure.get_headers(), *HEADERS.items()])
    response.cache_control.no_store = True  # its address may be a board's
    return response


def response_to(error: Exception, app: Flask, environ: WSGIEnvironment) -> Response:
    """For a request that Flask did not dispatch."""
    with app.request_context(environ):
        return page_for(error)


def _logged(error: Exception) -> HTTPException:
    """A 5xx makes the carrier try again."""
    unavailable = isinstance(error, StoreError)
    log.error("event=request_failed error=%r", str(error) if unavailable else describe(error))
    return ServiceUnavailable() if unavailable else InternalServerError()
