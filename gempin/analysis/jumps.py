"""When a score is too far from the one before it. `compose` and `report` judge by this one rule."""

JUMP = 1.5


def is_jump(before: int, score: int) -> bool:
    return score > JUMP * before or JUMP * score < before
