"""`reliable-lab fit` learns certified rules or a sandwich from a table, or certifies a column of scores."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, NamedTuple

import click

from reliable_core.cli.outputs import OUTPUT, escape_controls, force_option, print_notes
from reliable_core.cli.paths import paths_of, sheet_option, table_argument
from reliable_core.scenario import KEYS
from reliable_core.utils.errors import ScenarioError, quote_value
from reliable_core.utils.files import check_output, write_file
from reliable_core.utils.numbers import number_readings

if TYPE_CHECKING:  # pandas is slow to load, so the command imports each part only once it is needed
    from reliable_core.tabular.models.classifier import Model
    from reliable_core.tabular.models.fitting import LinearSandwich
    from reliable_core.tabular.models.rule_list import CertifiedRules
    from reliable_core.tabular.models.score_cut import Request
    from reliable_core.tabular.reading.rows import Kind
    from reliable_core.tabular.study.labelling import LabelledTable
    from reliable_core.tabular.study.scored import ScoredTable

_KIND_BY_FLAG: "dict[str, Kind]" = {
    "ignore": "left out",
    "categorical": "category",
    "numeric": "number",
    "group": "group",
}


@click.command()
@table_argument
@click.option("--label", required=True, metavar="COLUMN", help="The column to predict.")
@click.option(
    "--positive",
    required=True,
    multiple=True,
    metavar="VALUE",
    help="The value of that column to catch. It may repeat.",
)
@click.option("--method", type=click.Choice(["rules", "sandwich"]), help="What to learn.  [default: rules]")
@click.option("--score", metavar="COLUMN", help="Learn nothing, and certify thresholds on this column of scores.")
@click.option(
    "--of",
    type=click.Choice(["all", "class", "answers"]),
    help="With --score, what a tolerance is a share of: all rows, one class (false-positive rate, 1 - recall), or the "
    "rows given an answer (1 - precision).  [default: all]",
)
@click.option("--false-positive", metavar="SHARE", help="The share that may be false alarms.  [default: 0.01]")
@click.option(
    "--false-negative", metavar="SHARE", help="The share that may be misses.  [default for a sandwich: the same]"
)
@click.option(
    "--confidence", metavar="SHARE", default="0.95", show_default=True, help="The confidence of the certificate."
)
@click.option("--seed", metavar="N", default="0", show_default=True, help="Fixes the split of rows.")
@click.option("--ignore", multiple=True, metavar="COLUMNS", help="Leave these out. Commas separate them.")
@click.option("--categorical", multiple=True, metavar="COLUMNS", help="Read these as categories.")
@click.option("--numeric", multiple=True, metavar="COLUMNS", help="Read these as numbers.")
@click.option(
    "--group", multiple=True, metavar="COLUMN", help="Rows with one value of it, such as a patient, go together."
)
@click.option("--independent", is_flag=True, help="Take every row for a separate case, however alike some look.")
@sheet_option
@click.option("--save", type=OUTPUT, metavar="MODEL.json", help="Write the model, for `predict`.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@force_option
def fit(
    table: BinaryIO,
    label: str,
    positive: tuple[str, ...],
    method: str | None,
    score: str | None,
    of: str | None,
    false_positive: str | None,
    false_negative: str | None,
    confidence: str,
    seed: str,
    independent: bool,
    sheet: str | None,
    save: Path | None,
    as_json: bool,
    force: bool,
    **columns: tuple[str, ...],
) -> None:
    """Learn certified rules or a sandwich from a table, or certify your own model's scores in it.

    TABLE is a CSV, TSV, xlsx or ARFF file, or - for standard input.
    """
    from reliable_core.tabular.models import model_files
    from reliable_core.tabular.models.score_cut import Request

    if score is not None and method is not None:
        raise ScenarioError("--score learns nothing, so it takes no --method.", "Leave one of them out.")
    if score is None and of not in (None, "all"):
        raise ScenarioError(f"--of {of} is for a column of scores.", "Add --score COLUMN, or leave it out.")
    if false_negative is not None and score is None and method != "sandwich":
        raise ScenarioError("--false-negative is for a sandwich.", "Add --method sandwich or --score, or leave it out.")
    if independent and columns["group"]:
        raise ScenarioError("--independent says that the rows form no groups.", "Leave out either it or --group.")
    plus, minus, level = map(_read_rate, (false_positive, false_negative, confidence))
    request, split = Request.checked(plus, minus, of or "all", level), KEYS["seed"].read(seed)
    if save is not None:
        check_output("save", save, model_files.is_model_file, force, paths_of(table))
    labelled, score = _read_labelled_table(table, sheet, label, positive, independent, score, columns)
    print_notes(labelled.notes)
    if doubt := labelled.examples.doubt:
        print_notes([f"{doubt} If the rows are independent, add --independent."])

    found = _learn(labelled, method, request, split) if score is None else _threshold(labelled, score, request, split)
    if save is not None:
        write_file("save", save, model_files.to_json(found.model).encode())
    certificate = found.model.classifier.certificate
    if not as_json:
        click.echo("\n".join([*map(escape_controls, found.lines), "", str(certificate)]).lstrip("\n"))
        return
    click.echo(json.dumps(found.data | {"certificate": certificate.to_dict()}, indent=2))
    print_notes([] if certificate.certified else [certificate])


class _Found(NamedTuple):
    """A model, with the lines that describe it and the keys that --json prints before the certificate."""

    model: "Model"
    lines: Iterable[str]
    data: dict[str, object]


def _learn(labelled: "LabelledTable", method: str | None, request: "Request", seed: int) -> _Found:
    from reliable_core.tabular.models.certificate import DEFAULT_TOLERANCE
    from reliable_core.tabular.models.classifier import Classifier
    from reliable_core.tabular.models.fitting import LinearSandwich, split_table
    from reliable_core.tabular.models.rule_list import RuleList

    parts, plus = split_table(labelled.examples, seed), request.false_positive or DEFAULT_TOLERANCE
    print_notes(parts.notes)
    if method == "sandwich":
        sandwich = LinearSandwich.learn(parts, plus, request.false_negative or plus, request.confidence)
        print_notes(sandwich.scores.notes)
        model = labelled.model(Classifier.of_sandwich(sandwich))
        return _Found(model, _sandwich_lines(labelled, sandwich), {"rules": [], "uncertified_rules": []})
    rules = RuleList.learn(parts, seed).certify(plus, request.confidence)
    data: dict[str, object] = {"rules": list(map(str, rules.used)), "uncertified_rules": list(map(str, rules.unused))}
    return _Found(labelled.model(Classifier.of_rules(rules)), _rule_lines(labelled, rules), data)


def _threshold(labelled: "LabelledTable", score: str, request: "Request", seed: int) -> _Found:
    from reliable_core.tabular.models.model_files import cut_data
    from reliable_core.tabular.study.scored import ScoredTable

    scored = ScoredTable.certify(labelled, score, request, seed)
    print_notes(scored.cut.surprises(scored.scores))
    cuts = {"score": score, "upper": cut_data(scored.cut.upper), "lower": cut_data(scored.cut.lower)}
    return _Found(scored.model, _score_lines(scored), {"rules": [], "uncertified_rules": [], **cuts})


def _read_rate(text: str | None) -> float | str | None:
    """Return the rate that a flag gives, such as 0.01 or 1%, or else its text, which `Request` then refuses."""
    readings = number_readings(text or "")
    return float(readings[0]) if readings else text


def _read_labelled_table(
    table: BinaryIO,
    sheet: str | None,
    label: str,
    positive: tuple[str, ...],
    independent: bool,
    score: str | None,
    columns: dict[str, tuple[str, ...]],
) -> "tuple[LabelledTable, str | None]":
    """Read the table, give the columns that flags name their kinds, and choose the label and its positive values.

    The name of the score is returned too, as the table spells it.
    """
    from reliable_core.tabular.reading.column_types import assign_kinds, column_named, match_name
    from reliable_core.tabular.reading.raw_table import read_raw_table
    from reliable_core.tabular.reading.rows import MAX_BYTES
    from reliable_core.tabular.study.labelling import with_label

    raw = read_raw_table(table.read(MAX_BYTES + 1), sheet, label)
    names = raw.texts.columns.tolist()
    choices = tuple(
        (column_named(name, names, flag), _KIND_BY_FLAG[flag])
        for flag, texts in columns.items()
        for text in texts
        for name in ([text] if match_name(text, names) else text.split(","))  # a name may hold a comma
    )
    if (match_name(label, names), "group") in choices:
        raise ScenarioError(
            f"{quote_value(label)} is the label.", "Choose the column that says whose row it is.", key="group"
        )
    score = None if score is None else column_named(score, names, "score")
    return with_label(assign_kinds(raw, choices), label, positive, independent, score), score


def _rule_lines(labelled: "LabelledTable", rules: "CertifiedRules") -> Iterator[str]:
    """Yield the lines that list the rules, with the rows that each catches."""
    places = rules.first_rule(labelled.features)
    for place, rule in enumerate(rules.rules):
        if place == rules.count:
            yield from ("", "Not certified, and not used:")
        elif place == 0:
            yield f"{quote_value(labelled.label)} is {quote_value(labelled.value)} if any of these holds:"
        caught, rows = labelled.positive[places == place], "more of your rows" if place else "of your rows"
        yield f"{place + 1:4}. {rule}"
        yield f"      catches {len(caught):,} {rows}, {(~caught).sum():,} wrongly"


def _sandwich_lines(labelled: "LabelledTable", sandwich: "LinearSandwich") -> Iterator[str]:
    """Yield the lines that give a sandwich's weights, and how it answers the table's rows."""
    from reliable_core.tabular.study.downloads import HOW_TO_READ_WEIGHTS, weights_as_text

    if sandwich.thresholds.certificate.certified:
        header, rows = weights_as_text(sandwich)
        widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
        for name, *numbers in (header, *rows):
            yield "  ".join([name.ljust(widths[0]), *map(str.rjust, numbers, widths[1:])]).rstrip()
        yield from ("", HOW_TO_READ_WEIGHTS, "")
    answers = sandwich.answers(labelled.features)
    for answer, word in ((1, labelled.value), (0, labelled.otherwise)):
        truths = labelled.positive[answers == answer]
        yield f"It says {quote_value(word)} on {len(truths):,} of your rows, {(truths != answer).sum():,} wrongly."
    yield f"It abstains on {(answers < 0).sum():,}."


def _score_lines(scored: "ScoredTable") -> Iterator[str]:
    """Yield the lines that give each answer's scores, and how the table's rows fare there."""
    for band in scored.bands() if scored.cut.certificate.certified else ():
        if band.answer < 0:
            yield f"It abstains {band.condition}, on {band.rows:,} of your rows."
        else:
            yield f"{quote_value(scored.labelled.label)} is {quote_value(band.word)} if {band.condition}"
            yield f"      on {band.rows:,} of your rows, {band.wrong:,} wrongly"
