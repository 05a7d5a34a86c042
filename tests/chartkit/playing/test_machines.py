"""Random play, with what must hold after every move."""

import json

import pytest
from hypothesis import settings, strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

import gempin
import gyoku
import marker
from chartkit.games import kit_of
from chartkit.grid import all_cells
from marker.rules import relic_fault
from scripts.make_vectors import KEYS
from tests.support.helpers import gyoku_charts, marker_charts

PLACES = st.integers(0, 19)


class Playing(RuleBasedStateMachine):
    was_eligible = True

    def open(self, chart):
        self.game = kit_of(chart).game(chart)

    def cell(self, place):
        cells = all_cells(self.game.chart.shape)
        return cells[place % len(cells)]

    def play(self, *move):
        before = self.game.state(), self.game.log
        if self.game.play(move):
            assert (self.game.state(), self.game.log) == before

    @rule(name=st.sampled_from(["tap", "tap", "clear"]), place=PLACES)
    def point(self, name, place):
        self.play(name, self.cell(place))

    @rule(places=st.lists(PLACES, max_size=12))
    def drag(self, places):
        self.play("drag", [self.cell(place) for place in places])

    @rule(key=st.sampled_from(KEYS), shift=st.booleans())
    def press(self, key, shift):
        self.play("press", key, shift)

    @rule(name=st.sampled_from(["undo", "redo", "restart", "checkpoint", "go-back"]))
    def travel(self, name):
        self.play(name)

    @rule(hints=st.integers(1, 8))
    def follow_hints(self, hints):
        for _ in range(hints):
            self.game.follow(self.game.hint())

    @rule(steps=st.integers(1, 8))
    def follow_steps(self, steps):
        for _ in range(steps):
            self.game.follow(self.game.next_step())

    @precondition(lambda self: self.game.can_undo)
    @rule()
    def undo_then_redo_restores_the_state(self):
        def board():
            return {key: value for key, value in self.game.state().items() if key != "selected"}

        before = board()
        self.game.undo()
        assert board() != before
        self.game.redo()
        assert board() == before

    @invariant()
    def a_replay_and_a_resumed_save_give_the_same_board(self):
        game, state = self.game, self.game.state()
        assert type(game).replay(game.chart, json.loads(json.dumps(game.log))).game.state() == state
        assert type(game).resume(game.save()).state() == state | {"local_reasons": [*game.local_reasons, "resumed"]}

    @invariant()
    def eligibility_never_comes_back(self):
        assert self.was_eligible or not self.game.record_eligible
        self.was_eligible = self.game.record_eligible


class PlayingGyokuseki(Playing):
    @initialize(chart=gyoku_charts())
    def start(self, chart):
        self.open(chart)

    @rule(place=PLACES)
    def note(self, place):
        self.play("note", self.cell(place))

    @rule()
    def check(self):
        self.play("check")

    @invariant()
    def solved_agrees_with_the_rule_checker(self):
        game = self.game
        assert game.solved == gyoku.is_solution(game.chart, game.rows)
        assert all(game.rows[row][col] == "." for row, col in game.notes)


class PlayingMarker(Playing):
    @initialize(chart=marker_charts())
    def start(self, chart):
        self.open(chart)

    @rule()
    def lift(self):
        self.play("lift")

    @invariant()
    def relics_are_valid_and_never_overlap(self):
        game = self.game
        panes = [pane for group in (*game.relics, game.draft) for pane in group]
        assert len(panes) == len(set(panes) & set(game.chart.open_panes))
        assert not any(relic_fault(game.chart, relic) for relic in game.relics)
        assert game.selected in (None, *game.relics)

    @invariant()
    def solved_agrees_with_the_rule_checker(self):
        game = self.game
        assert game.solved == marker.is_solution(game.chart, game.partition)
        assert game.solved == (game.partition in gempin.solve(game.chart, limit=500))


TestGyokuseki, TestMarker = PlayingGyokuseki.TestCase, PlayingMarker.TestCase
TestGyokuseki.settings = TestMarker.settings = settings(max_examples=60, stateful_step_count=30)

pytestmark = pytest.mark.slow
