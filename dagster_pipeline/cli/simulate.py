"""`statusflow simulate`: write a seeded log and its true schema.

Heavy imports stay inside functions, so that `statusflow --help` is quick.
"""

import gzip
import shutil
from dataclasses import fields, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from python_models.simulator import Simulation, Workflow

SUFFIXES = (".csv", ".csv.gz", ".parquet")
SHARE = click.FloatRange(0, 1)
COMMON_OPTIONS = {"object_count", "seed"}
DEMO_OPTIONS = COMMON_OPTIONS | {"days", "substitution", "insertion", "skip", "frozen_share"}
WORKFLOW_OPTIONS = DEMO_OPTIONS | {"open_share", "actor_count"}
NAMED_LOG_OPTIONS = {
    "demo": DEMO_OPTIONS,
    "chaotic": COMMON_OPTIONS,
    "schema": COMMON_OPTIONS,
    "noisy": COMMON_OPTIONS | {"substitution"},
    "random": WORKFLOW_OPTIONS | {"status_count"},
}


@click.command()
@click.argument("log", default="demo")
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    help="A .csv, .csv.gz or .parquet file.  [default: LOG.csv, or simulated.csv]",
)
@click.option(
    "--objects",
    "object_count",
    type=click.IntRange(1, 100_000_000),
    help="Number of objects.  [default: 1000; demo: 4000]",
)
@click.option(
    "--statuses",
    "status_count",
    type=click.IntRange(2, 2_000),
    help="Size of the random workflow.  [default: 12]",
)
@click.option("--seed", type=click.IntRange(min=0), default=0, show_default=True)
@click.option("--days", type=float, help="Days over which objects arrive.  [default: 365]")
@click.option("--substitution", type=SHARE, help="Share of rows whose status is redrawn.")
@click.option("--insertion", type=SHARE, help="Share of rows followed by a spurious one.")
@click.option("--skip", type=SHARE, help="Share of rows lost.")
@click.option("--frozen-share", type=SHARE, help="Share of objects that stop for ever.")
@click.option("--open-share", type=SHARE, help="Share of the other objects left unfinished.")
@click.option("--actors", "actor_count", type=click.IntRange(0, 1_000_000), help="Number of teams.")
@click.option("--force", is_flag=True, help="Overwrite existing files.")
def simulate(log: str, out: Path | None, force: bool, **options: Any) -> None:
    """Write a simulated log, and its true edges beside it.

    \b
    LOG is one of:
      demo      a year of order fulfilment (the default)
      chaotic   five statuses in random order
      schema    1>2>3 or 1>2>4>5
      noisy     the schema log with 5% of its statuses redrawn
      random    a random workflow
      FILE      a workflow as CSV: from,to[,share,median_hours,sigma]
    """
    given = {name: value for name, value in options.items() if value is not None}
    is_named = log in NAMED_LOG_OPTIONS
    _check_options(log, given)
    out = out or Path(f"{log if is_named else 'simulated'}.csv")
    schema_out = _schema_path(out)
    try:
        _check_files(None if is_named else Path(log), (out, schema_out), force=force)
        simulation = _simulation(log, given)
        _write(simulation, out, schema_out)
    except (ValueError, OSError) as error:
        raise click.UsageError(str(error)) from error
    except MemoryError as error:
        raise click.UsageError("The log does not fit in memory; lower --objects.") from error

    objects = simulation.object_truth
    click.echo(
        f"Wrote {out}: {len(simulation.log):,} rows, {len(objects):,} objects "
        f"({objects['is_open'].sum():,} open), as of {simulation.as_of} UTC.\n"
        f"Wrote {schema_out}: {len(simulation.schema):,} true edges."
    )


def _check_options(log: str, given: dict[str, Any]) -> None:
    allowed = NAMED_LOG_OPTIONS.get(log, WORKFLOW_OPTIONS)
    flags = {param.name: param.opts[0] for param in simulate.params}
    if unused := sorted(given.keys() - allowed):
        raise click.UsageError(
            f"{flags[unused[0]]} does not apply to the log {log!r}, which takes "
            f"{', '.join(flag for name, flag in flags.items() if name in allowed)}."
        )


def _schema_path(out: Path) -> Path:
    for suffix in SUFFIXES:
        if out.name.lower().endswith(suffix):
            return out.with_name(f"{out.name[: -len(suffix)]}_schema.csv")
    raise click.UsageError(f"Cannot write {out}; end --out with one of {', '.join(SUFFIXES)}.")


def _check_files(workflow: Path | None, targets: tuple[Path, Path], *, force: bool) -> None:
    if workflow and not workflow.is_file():
        raise click.UsageError(
            f"There is no log or file {str(workflow)!r}; "
            f"give a workflow CSV or one of {', '.join(NAMED_LOG_OPTIONS)}."
        )
    for target in filter(Path.exists, targets):
        if not target.is_file():
            raise click.UsageError(f"{target} is not a file; choose another --out.")
        if workflow and target.samefile(workflow):
            raise click.UsageError(f"{target} is the workflow being read; choose another --out.")
        if not force:
            raise click.UsageError(f"{target} exists; add --force or choose another --out.")


def _simulation(log: str, given: dict[str, Any]) -> "Simulation":
    from python_models import simulator
    from python_models.simulator.orders import NOISE as DEMO_NOISE

    if log in simulator.EXPERIMENTS:
        return simulator.experiment(log, **given)
    rate_names = {field.name for field in fields(simulator.Noise)}
    rates = {name: value for name, value in given.items() if name in rate_names}
    settings = {name: value for name, value in given.items() if name not in rate_names}
    if log == "demo":
        return simulator.demo(noise=replace(DEMO_NOISE, **rates), **settings)
    if log == "random":
        workflow = simulator.random_workflow(settings.pop("status_count", 12), seed=given["seed"])
    else:
        workflow = _read_workflow(Path(log))
    settings.setdefault("object_count", 1000)
    return simulator.simulate(workflow, noise=simulator.Noise(**rates), **settings)


def _read_workflow(path: Path) -> "Workflow":
    import pandas as pd

    from python_models.simulator import Workflow

    try:
        # Read as a header, a line shorter than the rows would turn their first cell into an index.
        cells = pd.read_csv(path, dtype=str, keep_default_na=False, header=None, compression=None)
    except ValueError as error:
        raise click.UsageError(
            f"Cannot read {path}; give a UTF-8 CSV headed from,to, with commas between its fields "
            f"and points in its numbers ({str(error).strip()})."
        ) from error
    return Workflow.from_frame(cells[1:].set_axis(cells.iloc[0].str.strip(), axis="columns"))


def _write(simulation: "Simulation", out: Path, schema_out: Path) -> None:
    """Build both files in a hidden folder, so that a failure leaves no partial log."""
    import duckdb
    import pyarrow as pa
    from pyarrow import parquet

    table = pa.Table.from_pandas(simulation.log, preserve_index=False).replace_schema_metadata()
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".simulate", dir=out.parent.resolve()) as folder:
            log_draft, schema_draft = Path(folder, "log"), Path(folder, "schema")
            if out.name.lower().endswith(".parquet"):
                parquet.write_table(table, log_draft)
            else:
                with duckdb.connect(config={"autoinstall_known_extensions": False}) as connection:
                    connection.from_arrow(table).write_csv(str(log_draft))
            if out.name.lower().endswith(".gz"):
                log_draft = _compress(log_draft)
            simulation.schema.to_csv(schema_draft, index=False, lineterminator="\n")
            log_draft.replace(out)
            schema_draft.replace(schema_out)
    except (OSError, duckdb.IOException) as error:
        raise click.UsageError(f"Cannot write {out} ({error}); choose another --out.") from error


def _compress(path: Path) -> Path:
    """Gzip at the fastest level, which DuckDB does not offer, and without a time stamp."""
    packed = path.with_suffix(".gz")
    with path.open("rb") as source, gzip.GzipFile(packed, "wb", compresslevel=1, mtime=0) as target:
        shutil.copyfileobj(source, target)
    return packed
