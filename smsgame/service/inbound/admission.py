"""Which phones are served, and when one is first stored."""

from smsgame.logs import log
from smsgame.phones import country_of, guess_zone, subscriber_number
from smsgame.players import Player, Profile
from smsgame.service.unit_of_work import UnitOfWork
from smsgame.store import ConflictError
from smsgame.table.clock import Hours


def sender(phone: str, player_id: str, uow: UnitOfWork) -> Player | None:
    """None if their phone is not served. A newcomer is stored only by `enrol`."""
    known, coverage = uow.player_with_table(player_id), uow.runtime.coverage
    if (
        known
        and not known.erased_at
        and (known.table_id or known.profile.country in coverage.countries)
    ):
        return known
    number = subscriber_number(phone) if phone != coverage.number else None
    if number is None or (country := country_of(number)) not in coverage.countries:
        log.info("event=text outcome=not_served country=%s", number and country_of(number))
        return None
    hours = Hours(guess_zone(number), uow.runtime.settings.smsgame_quiet_hours)
    newcomer = Player(player_id, phone, Profile(country=country, hours=hours), heard_at=0)
    if known:  # erasure keeps an opt-out and the phone's limits
        newcomer.opted_out, newcomer.profile.limits = known.opted_out, known.profile.limits
        newcomer.erased_at = known.erased_at
        newcomer.profile.owed_way_back = known.profile.owed_way_back
    return newcomer


def is_stored(player: Player, uow: UnitOfWork) -> bool:
    return uow.players.get(player.id) is player


def enrol(player: Player, uow: UnitOfWork) -> None:
    if is_stored(player, uow):
        return
    player.heard_at, player.erased_at = uow.now, None
    if player.id in uow.players:
        uow.tx.players.save(player)  # the outbox reads the row
    elif not uow.tx.players.add(player):
        raise ConflictError("Another first text from this phone came first. Try again.")
    uow.players[player.id] = player
