from collections.abc import Iterator
from pathlib import Path

import click

from chartkit.errors import OutOfBudgetError
from gempin.ci.certificates import certificate_finder, read_certificate
from gempin.cli import flags
from gempin.cli.batch import Batch
from gempin.files.item import Item
from proofs.certificate import CertificateError, recheck


@click.command("recheck", cls=flags.Command)
@flags.reads_charts
@click.option("--certificates", type=flags.FOLDER, metavar="DIR", help="The folder that verify wrote them to.")
@click.option("--cnf", type=flags.FILE, metavar="FILE", help="One certificate's CNF file.")
@click.option("--proof", type=flags.FILE, metavar="FILE", help="Its proof.  [default: the .drat beside it]")
@flags.timeout
@flags.as_json
def command(
    items: Iterator[Item],
    certificates: Path | None,
    cnf: Path | None,
    proof: Path | None,
    timeout: float | None,
    as_json: bool,
) -> int:
    """Confirm stored certificates against their charts, with no solver."""
    if (certificates is None) == (cnf is None) or (proof and not cnf):
        raise click.UsageError("Give either --certificates, or --cnf with or without --proof.")
    find = certificates and certificate_finder(certificates)
    batch = Batch(as_json)
    for item, chart in batch.charts(items):
        path = find(chart) if find else cnf
        if path is None:
            batch.invalid(item, f"there is no certificate for this chart in {certificates}")
            continue
        try:
            recheck(chart, read_certificate(path, proof or path.with_suffix(".drat")), timeout=timeout)
        except OSError as error:
            batch.invalid(item, f"cannot read {error.filename}: {error.strerror}")
        except (CertificateError, OutOfBudgetError) as error:
            verdict = "disputed" if isinstance(error, CertificateError) else "undecided"
            batch.verdict(item, verdict, str(error), {"reason": str(error)})
        else:
            batch.verdict(item, "unique", None, {"basis": "certificate"})
    return batch.finish()
