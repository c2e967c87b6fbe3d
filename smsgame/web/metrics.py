"""`/metrics`, for Prometheus. The figures come from the database, so all servers agree."""

from collections.abc import Iterator
from hmac import compare_digest

from flask import Blueprint, Response, abort, request
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from smsgame.service import Service
from smsgame.settings import Settings
from smsgame.store import reports
from smsgame.table.pace import DAY


def routes(settings: Settings, service: Service) -> Blueprint:
    blueprint = Blueprint("metrics", __name__)

    @blueprint.get("/metrics")
    def metrics() -> Response:
        if settings.smsgame_metrics_token is None:
            abort(404)
        given = request.authorization
        token = given.token if given and given.type == "bearer" else None
        wanted = settings.smsgame_metrics_token.get_secret_value()
        if not token or not compare_digest(token.encode(), wanted.encode()):
            return Response(status=401, headers={"WWW-Authenticate": "Bearer"})
        return Response(generate_latest(_Figures(service)), content_type=CONTENT_TYPE_LATEST)

    return blueprint


class _Figures(Collector):
    def __init__(self, service: Service) -> None:
        self._service = service

    def collect(self) -> Iterator[Metric]:
        runtime = self._service.runtime
        now, wall = runtime.clock(), runtime.wall()
        with runtime.store.session() as session:
            status, errors = reports.status(session), reports.recent_errors(session, now - DAY)
            waiting, lag = reports.texts_waiting(session), reports.outbox_lag(session, now)
            tables, aside = reports.count_open_tables(session), reports.count_tables_aside(session)
            sent = reports.segments_today(session, now)
            received = reports.texts_received_today(session, now)
        up = status.carrier_down_until <= wall and not status.stalled_since
        for name, meaning, value in [
            ("tables_open", "Lobbies and games in play", tables),
            ("tables_set_aside", "Tables stopped by a fault", aside),
            ("outbox_texts", "Texts not yet sent", waiting),
            ("outbox_lag_seconds", "How long the oldest sendable text has waited", lag),
            ("sweep_age_seconds", "Time since the last sweep", wall - status.beat_at),
            ("twilio_up", "0 while texts are not getting through, with either carrier", up),
            ("segments_today", "Segments sent since midnight UTC", sent),
            ("segments_budget", "Segments allowed a day", runtime.settings.smsgame_daily_segments),
            ("texts_received_today", "Texts received since midnight UTC", received),
        ]:
            yield GaugeMetricFamily(f"smsgame_{name}", meaning, value)
        failed = GaugeMetricFamily(
            "smsgame_delivery_errors", "Texts that met an error in the last day", labels=["code"]
        )
        for code, count in errors.items():
            failed.add_metric([str(code)], count)
        yield failed
