"""NAME, GUARD, QUIET and ZONE: kept in the profile, and applied to any seat at once."""

from msgspec.structs import replace

from smsgame.conversation.intents import NewSetting, Rename, SetGuard, SetQuiet, SetZone
from smsgame.conversation.messages import Message, lobby
from smsgame.players import Player
from smsgame.service.inbound import naming
from smsgame.service.unit_of_work import UnitOfWork
from smsgame.table import timers
from smsgame.table.lobby import rename


def change(setting: NewSetting, player: Player, uow: UnitOfWork) -> Message:
    profile, place = player.profile, uow.place_of(player)
    done: Message
    match setting:
        case Rename(name):
            others = [s for s in place.table.seats if s is not place.seat] if place else []
            profile.name = naming.checked_name(name, setting, others)
            if place:
                rename(place.table, place.number, name)
            return lobby.NameSet(name)
        case SetGuard(guard):
            profile.guard = guard
            if place:
                place.seat.guard = place.seat.chosen_guard = guard
            return lobby.GuardSet(guard)
        case SetQuiet(quiet):
            profile.hours = replace(profile.hours, quiet=quiet)
            done = lobby.QuietSet(*quiet) if quiet else lobby.QuietOff()
        case SetZone(zone):
            profile.hours = replace(profile.hours, zone=zone)
            done = lobby.ZoneSet(zone.replace("_", " "), uow.now)
    if place:
        timers.change_hours(place.table, place.number, profile.hours, uow.moment(place.table))
    return done
