"""`reliable-lab fit`: certified rules for a table."""

import json
import re
from typing import BinaryIO

import click

from reliable_core.errors import quoted


@click.command()
@click.argument("table", type=click.File("rb"))
@click.option("--label", required=True, metavar="COLUMN", help="The column to predict.")
@click.option("--positive", required=True, metavar="VALUE", help="The value of that column which rules should catch.")
@click.option(
    "--false-positive", default=0.01, show_default=True, help="The share of all rows that may be false alarms."
)
@click.option("--confidence", default=0.95, show_default=True, help="The confidence of the certificate.")
@click.option(
    "--seed", type=click.IntRange(0, 2**32 - 1), default=0, show_default=True, help="Fixes the split of rows."
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def fit(
    table: BinaryIO, label: str, positive: str, false_positive: float, confidence: float, seed: int, as_json: bool
) -> None:
    """Learn certified rules from a table.

    TABLE is a CSV, TSV or xlsx file, or - for standard input.
    """
    from reliable_core.tabular.certificate import check_rate
    from reliable_core.tabular.files import MAX_BYTES
    from reliable_core.tabular.labelling import with_label
    from reliable_core.tabular.reading import read_table

    check_rate("false_positive", false_positive, 0.01)
    check_rate("confidence", confidence, 0.95)
    labelled = with_label(read_table(table.read(MAX_BYTES + 1)), label, positive)

    from reliable_core.tabular.models import RuleList, divide  # only now, so that a bad file is refused quickly

    parts = divide(labelled.features, labelled.positive, seed)
    for note in (*labelled.notes, *parts.notes):
        click.echo(f"Note: {note}", err=True)
    rule_list = RuleList.learn(parts, seed)
    count, certificate = rule_list.certify(false_positive, confidence)
    rules = [str(rule) for rule in rule_list.rules]
    if as_json:
        result = {"rules": rules[:count], "uncertified_rules": rules[count:], "certificate": certificate.to_dict()}
        click.echo(json.dumps(result, indent=2))
        if not certificate.certified:
            click.echo(f"Note: {certificate}", err=True)
        return

    places = rule_list.first_rule(labelled.features)
    for place, rule in enumerate(rules):
        if place == count:
            click.echo("\nNot certified, and not used:" if count else "Not certified, and not used:")
        elif place == 0:
            click.echo(f"{quoted(labelled.label)} is {quoted(labelled.value)} if any of these holds:")
        caught, rows = labelled.positive[places == place], "more of your rows" if place else "of your rows"
        click.echo(f"{place + 1:4}. {_printable(rule)}")
        click.echo(f"      catches {len(caught):,} {rows}, {(~caught).sum():,} wrongly")
    click.echo(f"\n{certificate}" if rules else certificate)


def _printable(text: str) -> str:
    """A cell's control characters must not steer the terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", lambda match: repr(match[0])[1:-1], text)
