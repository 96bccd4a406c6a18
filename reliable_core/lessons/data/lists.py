"""These blocks show a fit in words and numbers: its rates, its rules or weights, its rows and its downloads."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import pandas as pd

from reliable_core.figures.views.rule_words import Rule
from reliable_core.lessons.data.fits import Fit
from reliable_core.lessons.data.scenes import rule_light, shorten
from reliable_core.lessons.data.sidebar import IF_INDEPENDENT
from reliable_core.page.description.block import Block
from reliable_core.page.description.blocks import Download, Note, Number, Numbers, Rules, Table, Verdict
from reliable_core.tabular.models import model_files
from reliable_core.tabular.models.certificate import Certificate
from reliable_core.tabular.models.classifier import Model
from reliable_core.tabular.models.fitting import LinearSandwich
from reliable_core.tabular.models.score_certificate import ScoreCertificate
from reliable_core.tabular.study import downloads
from reliable_core.tabular.study.held_out import catches, model_of
from reliable_core.tabular.study.labelling import LabelledTable
from reliable_core.tabular.study.regions import columns_by_importance

LISTED_ROWS, LISTED_COLUMNS = 50, 12


def headline(fit: Fit) -> Numbers:
    """Return the three numbers that stand beside the picture."""
    rates, model = fit.outcome.rates, fit.outcome.model
    return Numbers(
        Number("false positives", f"{rates.false_positive:.1%}", "of held-out rows"),
        Number("false negatives", f"{rates.false_negative:.1%}", "of held-out rows"),
        Number("says ?", f"{rates.abstain:.1%}", "of held-out rows")
        if isinstance(model, LinearSandwich)
        else Number("rules certified", str(model.count), f"of {len(model.rules)} learned"),
    )


def certificate_card(certificate: Certificate | ScoreCertificate, labelled: LabelledTable) -> Verdict:
    """Return the certificate as a verdict. If dependent rows may have cost it, the card says so."""
    outcome, title = ("holds", "Certified") if certificate.certified else ("undecided", "Not certified")
    doubt = "" if certificate.certified else labelled.examples.doubt
    return Verdict(outcome, title, [str(certificate), *([f"{doubt} {IF_INDEPENDENT}"] if doubt else [])])


def download_buttons(fit: Fit) -> Iterator[Download]:
    """Yield the buttons that download the rules or weights, the predictions and the model."""

    def download(name: str, table: Callable[[], pd.DataFrame], input_separator: str = ",") -> Download:
        return Download(f"Download {name}", f"{name}.csv", lambda: downloads.to_csv(table(), input_separator))

    study, outcome = fit.study, fit.outcome
    if isinstance(outcome.model, LinearSandwich):
        yield download("weights", partial(downloads.weights_table, outcome.model))
    else:
        yield download("rules", partial(downloads.rules_table, study, outcome))
    separator = study.labelled.table.raw.separator
    yield download("predictions", partial(downloads.predictions_table, study, outcome), separator)
    yield save_button(partial(model_of, study, outcome))


def save_button(model: Callable[[], Model]) -> Download:
    return Download("Save the model", "model.json", lambda: model_files.to_json(model()).encode())


def model_list(fit: Fit) -> list[Block]:
    """Return the rules with what they catch, or the whole of a sandwich."""
    labelled, model = fit.study.labelled, fit.outcome.model
    if isinstance(model, LinearSandwich):
        return [Table(*downloads.weights_as_text(model)), Note(downloads.HOW_TO_READ_WEIGHTS)]
    rules = []
    for catch in catches(fit.study, fit.outcome):
        caught = fit.study.held_out & catch.new_rows
        counts = [f"adds {caught.sum():,}, {(caught & ~labelled.positive).sum():,} wrongly"]
        if not catch.certified:
            counts.append("not certified")
        rules.append(Rule(catch.rule.parts, light=rule_light(catch.number), faint=not catch.certified, counts=counts))
    title = f"Say {shorten(labelled.label)} = {shorten(labelled.value)} if any of these holds:"
    return [Rules(title, rules, numbered=True)]


def row_list(fit: Fit, groups: dict[str, np.ndarray]) -> Iterator[Block]:
    """Yield a table of some rows from each named mask, as they stand in the file, the most important columns first."""
    labelled = fit.study.labelled
    names = [labelled.label, *columns_by_importance(fit.study)[:LISTED_COLUMNS]]
    rows = []
    for kind, mask in groups.items():
        listed = labelled.table.raw.texts.loc[labelled.features.index[mask][:LISTED_ROWS], names]
        rows += [[str(line), kind, *(shorten(cell, 60) for cell in cells)] for line, *cells in listed.itertuples()]
    if rows:
        yield Table(["line", "", *map(shorten, names)], rows)
    total = sum(int(mask.sum()) for mask in groups.values())
    if len(rows) < total or len(names) <= labelled.features.shape[1]:
        yield Note(f"{len(rows):,} of {total:,} rows. The predictions hold every row and column.")
