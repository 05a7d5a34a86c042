from itertools import combinations

import networkx as nx
from hypothesis import given, settings, strategies as st

from gyoku.explaining.line_groups import tight_groups
from tests.support.random_charts import rngs


def by_trying_every_group(graph, size):
    if len(nx.bipartite.maximum_matching(graph, top_nodes=range(size))) < 2 * size:
        return []
    sides = range(size), range(size, 2 * size)
    groups = [group for count in range(1, size + 1) for side in sides for group in combinations(side, count)]
    used = {group: sorted(nx.node_boundary(graph, group)) for group in groups}
    tight = [group for group in groups if len(used[group]) == len(group)]
    return [(group, used[group]) for group in sorted({next(g for g in tight if line in g) for line in graph})]


def test_the_groups_are_the_smallest_that_use_up_their_crossings():
    found = []

    @settings(max_examples=300)
    @given(st.integers(2, 6), rngs())
    def check(size, rng):
        graph = nx.empty_graph(2 * size)
        graph.add_edges_from((row, size + col) for row in range(size) for col in range(size) if rng.happens(0.5))
        groups = tight_groups([list(graph[line]) for line in range(2 * size)])
        assert groups == by_trying_every_group(graph, size)
        found.append(any(1 < len(group) < size for group, _ in groups))

    check()
    assert sum(found) > 30
