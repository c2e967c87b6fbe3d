"""What simulated games add up to."""

from collections import Counter
from collections.abc import Iterable
from statistics import mean, median, quantiles

from msgspec.structs import replace

from smsgame.gsm import outside_gsm, segments
from smsgame.sandbox.offline import Delivered
from smsgame.sandbox.simulation import Played
from smsgame.settings import GameSettings
from smsgame.writing.compose import Purpose
from smsgame.writing.fitting import PROMPT_SEGMENTS

WAKING_HOURS_IN_A_DAY = 13
KINDS = [purpose for purpose in Purpose if purpose not in (Purpose.UNWORDED, Purpose.FAREWELL)]


def summarise(played: Iterable[Played], settings: GameSettings) -> dict[str, float]:
    games: list[Played] = []
    sent: Counter[int] = Counter()  # texts, by their length in segments
    prompts: Counter[int] = Counter()
    spent_on: Counter[Purpose] = Counter()
    segments_in = outside_gsm7 = 0
    for game in played:
        games.append(replace(game, transcript=[]))
        for line in game.transcript:
            if isinstance(line, Delivered):
                sent[line.segments] += 1
                spent_on[line.purpose] += line.segments
                prompts[line.segments] += line.purpose is Purpose.PROMPT
                outside_gsm7 += bool(outside_gsm(line.body))
            else:
                segments_in += segments(line[1])
    segments_out = sum(length * texts for length, texts in sent.items())
    short_prompts = sum(texts for length, texts in prompts.items() if length <= PROMPT_SEGMENTS)
    turns = sum(game.turns for game in games)
    figures = {
        "games": len(games),
        "solved_share": mean(game.solved for game in games),
        "turns_median": median(game.turns for game in games),
        "turns_p95": _p95([game.turns for game in games]),
        "waking_hours_median": median(game.waking_hours for game in games),
        "waking_hours_p95": _p95([game.waking_hours for game in games]),
        "within_13_hours": mean(game.waking_hours <= WAKING_HOURS_IN_A_DAY for game in games),
        "deputy_share": sum(game.deputy_turns for game in games) / turns,
        "segments_per_turn": segments_out / turns,
        "segments_out_per_game": segments_out / len(games),
        "segments_in_per_game": segments_in / len(games),
        "dollars_per_game": settings.dollars(segments_out, segments_in) / len(games),
        "prompts_within_two_segments": short_prompts / max(prompts.total(), 1),
        "longest_text_segments": max(sent),
        "texts_outside_gsm7": outside_gsm7,
        **{f"segments_per_turn_{kind}": spent_on[kind] / turns for kind in KINDS},
    }
    return {name: round(value, 3) for name, value in figures.items()}


def _p95(values: list[float]) -> float:
    return quantiles(values, n=20, method="inclusive")[-1] if len(values) > 1 else values[0]
