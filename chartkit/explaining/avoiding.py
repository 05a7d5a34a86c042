"""Solving without some techniques."""

from collections.abc import Collection
from copy import copy
from dataclasses import replace
from functools import partial

from chartkit.explaining.reasoner import ANY, BROKEN, Page, Reasoner, Technique
from chartkit.explaining.steps import WHAT_IF


def without(reasoner: Reasoner, names: Collection[str]) -> Reasoner:
    """The reasoner of a person who does not know these. A look then gives only what the other techniques find."""

    def bound(technique: Technique) -> Technique:
        # A technique itself still weighs all that there is at its place.
        return replace(technique, find=lambda _, page, place, wanted: technique.find(reasoner, page, place, wanted))

    known = [bound(each) for each in reasoner.techniques if each.name not in names]
    looks_deep = any(each.scope == "deep" for each in known)

    def look(page: Page, place: int, deep: bool) -> int:
        if (everything := reasoner.look(page, place, deep and looks_deep)) in (0, BROKEN):
            return everything
        is_near = reasoner.look(page, place, deep=False)
        found = 0
        for technique in known:
            if (technique.scope == "near" and is_near) or (technique.scope == "deep" and deep):
                for finding in technique.find(reasoner, page, place, ANY):
                    found |= finding.draws
        return found & everything

    limited = copy(reasoner)
    vars(limited).update(
        techniques=known, look=look, looks=partial(Reasoner.looks, limited), takes_what_ifs=WHAT_IF not in names
    )
    return limited if names else reasoner
