"""Makes lichess-bot accept only the starts of Largesse's ladder, with the bot as the giver.

Copy it over the file of that name in a checkout of lichess-bot. `largesse` must be on the PATH.
"""

import json
import subprocess
from functools import cache
from typing import Protocol


class Challenge(Protocol):
    initial_fen: str
    color: str  # the challenger's


def output_of(*arguments: str) -> list[dict[str, str]]:
    text = subprocess.check_output(["largesse", *arguments, "--json"], text=True)
    return [json.loads(line) for line in text.splitlines()]


def start_of(fen: str) -> tuple[str, ...]:
    """The men and the turn. Castling is left out, since people seldom set it to match."""
    return tuple(fen.split()[:2])


@cache
def givers() -> dict[tuple[str, ...], str]:
    return {
        start_of(output_of("position", "--odds", step["odds"], "--giver", giver)[0]["fen"]): giver
        for step in output_of("odds", "ladder")
        for giver in ("white", "black")
    }


def is_supported_extra(challenge: Challenge) -> bool:
    return givers().get(start_of(challenge.initial_fen)) not in (None, challenge.color)


def game_specific_options(_game: object) -> dict[str, object]:
    return {}
