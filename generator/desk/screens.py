"""Giving a page its address."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from flask import Blueprint, redirect, request
from werkzeug import Response

from generator.desk.forms import submitted
from generator.desk.parts import Page
from generator.desk.showing import rendered
from generator.desk.state import the_desk

screens = Blueprint("desk", __name__)
Drawn = TypeVar("Drawn", bound=Callable[..., Page])


def screen(address: str, *, needs_club: bool = True) -> Callable[[Drawn], Drawn]:
    """The function takes a transaction that only looks, and the address's parts."""

    def register(draw: Drawn) -> Drawn:
        def respond(**parts: object) -> str | Response:
            desk = the_desk()
            if needs_club and desk.root is None:
                return redirect("/start", 303)
            if request.method == "POST":
                return submitted(partial(draw, **parts))
            return rendered(draw(desk.look(), **parts))

        screens.add_url_rule(address, address, respond, methods=["GET", "POST"])
        return draw

    return register
