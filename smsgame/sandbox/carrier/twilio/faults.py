"""What can go wrong at Twilio. Change any field at any time."""

from dataclasses import dataclass, field

from smsgame.sandbox.carrier.faults import CallFaults


@dataclass(slots=True)
class Faults(CallFaults):
    # Error codes for chosen numbers
    refuse: dict[str, int] = field(default_factory=dict)  # on the call
    bounce: dict[str, int] = field(default_factory=dict)  # by callback

    # And for every number
    refuse_all: int | None = None
    bounce_all: int | None = None

    quiet_hours: bool = False  # Compliance Toolkit holds whatever may be marketing

    # Status callbacks
    callbacks: bool = True
    lose_callback_one_in: int = 0
    repeat_callback_one_in: int = 0
    reorder_callbacks_one_in: int = 0
    early_callbacks_one_in: int = 0  # before the answer to the call that sent the text

    # Players' texts
    repeat_webhook_one_in: int = 0
    forward_help: bool = True  # Twilio's docs leave this open
