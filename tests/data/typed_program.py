"""A user's program. A game's name, an id or a chart's type carries through every call."""

from typing import assert_type

import catalog
import gempin
import gyoku
import marker

window = catalog.charts("marker")[0]
chart = catalog.load("gyoku-4x4-001")
assert_type(window, marker.Chart)
assert_type(chart, gyoku.Chart)
assert_type(catalog.load(str(chart.id)), gyoku.Chart | marker.Chart)
assert_type(next(gempin.read("published")), gyoku.Chart | marker.Chart)
assert_type(next(gempin.generate("marker", 4)), marker.Chart)

assert_type(gempin.solve(chart)[0], gyoku.Board)
assert_type(gempin.solve(window)[0], marker.Partition)
assert_type(gempin.verify(chart).solutions[0], gyoku.Board)
assert_type(gempin.explain(window).chart, marker.Chart | gempin.Sketch[marker.Chart] | None)
assert_type(gempin.inspect(gyoku.Chart.from_code("g4_05z825416zj6")).fixes[0].chart, gyoku.Chart)
assert_type(marker.Game.replay(window, []).game, marker.Game)

own = catalog.init("mine", "moss")
assert_type(catalog.add("mine", [window])[0].chart, marker.Chart)
assert_type(catalog.Catalog("mine").entries("marker", tag=[])[0].chart, marker.Chart)

# The types may also be written without saying which game they are about.
result: gempin.Result = gempin.verify(window)
solutions: gempin.Solutions = gempin.solve(catalog.load(str(chart.id)))
entry: catalog.Entry = catalog.Catalog().entry("gyoku-4x4-001")
puzzles: list[gempin.Puzzle] = [*catalog.charts("gyoku", 4), *gempin.read("published")]
