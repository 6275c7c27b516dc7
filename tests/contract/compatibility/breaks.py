"""What counts as a breaking change.

An interface maps each thing's name to its facts. `A > b` names a part of `A`.
"""

import operator

LOWER_BOUNDS = ("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties")
UPPER_BOUNDS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties")


def breaks_between(old, new):
    for name, facts in old.items():
        if name not in new:
            yield f"{name} is gone"
            continue
        for fact in sorted(facts.keys() | new[name].keys()):
            if not _still_holds(fact, before := facts.get(fact), after := new[name].get(fact)):
                yield f"{name}: {fact} was {before}, and is now {after}"
    for name, facts in new.items():
        if name not in old and facts.get("required") and name.rpartition(" > ")[0] in old:
            yield f"{name} is new, and required"


def _still_holds(fact, before, after):
    if before == after:
        return True
    if fact in ("accepts", "spellings", "fields", "keywords", "is a"):
        return _covers(after or [], before or [])
    if fact == "gives":
        return _covers(before or [], after or [])
    if fact == "required":
        return not after
    if fact in ("always", "default", "position", "repeats"):
        return before is None
    if fact in (*LOWER_BOUNDS, *UPPER_BOUNDS):
        is_looser = operator.le if fact in LOWER_BOUNDS else operator.ge
        return after is None or (before is not None and is_looser(after, before))
    return fact in ("pattern", "format") and after is None


def _covers(wide, narrow):
    """`string` covers `string=on`, which is one of a fixed set."""
    return "any" in wide or all(each in wide or each.partition("=")[0] in wide for each in narrow)
