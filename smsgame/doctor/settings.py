"""Settings that load may still be wrong: a misspelt name is ignored, and a case may not play."""

import os
from collections.abc import Iterator
from difflib import get_close_matches

from dotenv import dotenv_values

from smsgame.casefile import CaseError, load_cases
from smsgame.findings import Finding, fail, note, ok
from smsgame.settings import Settings, setting_names


def check_settings(settings: Settings) -> Iterator[Finding]:
    try:
        cases = ", ".join(load_cases(settings.smsgame_cases))
        countries = ", ".join(sorted(settings.countries()))
        yield ok("settings", f"Serving phones in {countries}, with the cases {cases}.")
    except CaseError as error:
        yield fail("settings", str(error))
    known = setting_names()
    given = {name.upper() for name in (*os.environ, *dotenv_values(".env", encoding="utf-8-sig"))}
    for name in sorted(given - known):
        if name.startswith(("SMSGAME", "ANDROID_GATEWAY")):
            [nearest] = get_close_matches(name, known, n=1, cutoff=0)
            yield note("settings", f"{name} is ignored. Did you mean {nearest}?")
