"""reliable-lab run"""

import json
from pathlib import Path

import click

from reliable_core import pipeline
from reliable_core.cli.options import scenario_options, settings_from
from reliable_core.scenario import Scenario


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
@click.option("--figure", type=click.Path(path_type=Path), help="Also save the picture, as .pdf, .svg or .png.")
@scenario_options
def run(file: Path | None, as_json: bool, figure: Path | None, **flags: str | None) -> None:
    """Run one scenario and report whether the promise held."""
    report = pipeline.run(Scenario.from_dict(settings_from(file, flags)))
    if figure is not None:
        from reliable_core.figures.export import save_figure

        save_figure(report, figure)
    click.echo(json.dumps(report.to_dict(), indent=2) if as_json else str(report))
