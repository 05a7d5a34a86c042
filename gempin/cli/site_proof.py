"""The catalog behind a site, which tells players that every chart in it is proved."""

from functools import partial

from catalog.reader import Catalog
from gempin.cli import console
from gempin.cli.batch import Batch
from gempin.cli.console import Exit
from gempin.files.item import Item
from gempin.workers.parallel_map import Workers
from proofs.verdict import verify


def prove_all(catalog: Catalog, timeout: float | None, jobs: int | None) -> Exit:
    """Name each chart that is not unique. Retired ones count too, since their links still work."""
    items = [Item(entry.chart, source=entry.id) for entry in catalog.entries(retired=True)]
    batch = Batch()
    with batch.results("Proving", partial(verify, timeout=timeout), items, Workers(jobs), len(items)) as results:
        for item, _, result in results:
            batch.count(result.verdict)
            if not result:
                console.warn(f"{item.name}: {result.verdict}{f': {result.reason}' if result.reason else ''}")
    if batch.exit:
        console.note(f"nothing was published, since not every chart in {catalog.folder} is proved unique")
    return batch.exit
