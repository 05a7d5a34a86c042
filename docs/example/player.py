"""Plays either game, first at random and then by hints."""

import random

import catalog
import gempin

for name in ("gyoku-4x4-001", "marker-5x5-001"):
    game = gempin.new_game(catalog.load(name))
    trial = game.copy()
    trial.place(random.choice(trial.placements()))
    print(trial.text(labels=True))
    while not game.solved:
        hint = game.next_step()
        print(hint)
        game.follow(hint)
    print(gempin.resume(game.save()))
