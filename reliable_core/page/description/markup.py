"""Turns the blocks that are only text into HTML for assets/css/blocks.css. All of their text is escaped."""

import re
from base64 import b64encode
from collections.abc import Iterable
from html import escape

from reliable_core.figures.views.rule_words import Rule
from reliable_core.page.description.block import Block
from reliable_core.page.description.blocks import (
    Allowance,
    Allowances,
    Listing,
    Note,
    Numbers,
    Preview,
    Prose,
    Rules,
    Table,
    Verdict,
)


def html(block: Block) -> str:
    """Return a block of text as HTML, or raise TypeError for any other kind of block."""
    match block:
        case Note(text, "small" | "plain" as tone):
            return f'<div class="lab-{tone}">{escape(text)}</div>'
        case Note(text, tone):
            role = ' role="alert"' if tone == "error" else ""  # assets/js/page/announcer.js speaks the others
            return f'<div class="lab-message lab-{tone}"{role}>{escape(text)}</div>'
        case Numbers(numbers):
            cells = (
                f'<div class="lab-number"><span>{escape(label)}</span> <b>{escape(value)}</b> '
                f"<small>{escape(note)}</small></div>"
                for label, value, note in numbers
            )
            return f'<div class="lab-numbers">{"".join(cells)}</div>'
        case Verdict(outcome, title, lines, against):
            head = f"<b>{escape(title)}</b>" + (f" <small>against {escape(against)}</small>" if against else "")
            return f'<div class="lab-verdict lab-{outcome}">{head}{_each("div", map(_with_its_sign, lines))}</div>'
        case Prose(markup, part):
            return f'<div class="lab-prose-{part}">{markup}</div>'
        case Allowances(bars):
            return f'<div class="lab-allowances">{"".join(map(_allowance, bars))}</div>'
        case Rules(heading, rules, tone, numbered):
            items = "".join(map(_rule, rules)) or "<li>no rule</li>"
            tag = "ol" if numbered else "ul"
            return f'<div class="lab-rules lab-rules-{tone}"><span>{escape(heading)}</span><{tag}>{items}</{tag}></div>'
        case Preview(content):
            source = f"data:image/png;base64,{b64encode(content).decode()}"
            return f'<img class="lab-preview" alt="A preview of the printed figure" src="{source}">'
        case Listing():
            return _listing(block)
        case Table(header, rows):
            body = "".join(f"<tr>{_each('td', row)}</tr>" for row in rows)
            table = f"<table><thead><tr>{_each('th', header)}</tr></thead>{body}</table>"
            return f'<div class="lab-table" tabindex="0" role="group" aria-label="Table">{table}</div>'  # it may scroll
    raise TypeError(f"{block!r} is not text.")


def _allowance(bar: Allowance) -> str:
    """Return a bar whose whole length is the allowance, or the run's rate if that is more."""
    parts = {"slack": ("ε", bar.slack)}
    if bar.tolerance is not None:
        parts = {"tolerance": ("τ", bar.tolerance)} | parts
    allowed = sum(size for _, size in parts.values())
    length = max(allowed, bar.rate)
    said = f"{bar.name} {bar.rate:.1%}, of {100 * allowed:.3g}% allowed"
    pieces = "".join(
        f'<span class="lab-{kind}" style="width: {size / length:.1%}">{symbol}</span>'
        for kind, (symbol, size) in parts.items()
    )
    marker = f'<i style="width: {bar.rate / length:.1%}"></i>'
    return (
        f'<div class="lab-allowance"><small>{escape(said)}</small><div aria-hidden="true">{pieces}{marker}</div></div>'
    )


def _with_its_sign(line: str) -> str:
    """Join a closing tick or cross to the word before it, so that it never wraps on to a line of its own."""
    return re.sub(r" ([✓✗?])$", "\u00a0\\1", line)


def _each(tag: str, texts: Iterable[str]) -> str:
    return "".join(f"<{tag}>{escape(text)}</{tag}>" for text in texts)


def _rule(rule: Rule) -> str:
    words = f" {rule.joiner} ".join(f"<b>{escape(part)}</b>" for part in rule.parts)
    faint = ' class="lab-to-come"' if rule.faint else ""
    counts = f"<small>{_each('div', rule.counts)}</small>" if rule.counts else ""
    return f'<li tabindex="0" data-light="{escape(rule.light)}"{faint}><span>{words}</span>{counts}</li>'


def _listing(listing: Listing) -> str:
    items = "".join(
        f"<li{' aria-current=step' if place == listing.current else ''}>{_bold(line)}</li>"
        for place, line in enumerate(listing.lines)
    )
    comment = f'<p class="lab-now">{_bold(listing.comment)}</p>' if listing.comment else ""
    return f'<div class="lab-listing">{_bold(listing.head)}<ol>{items}</ol>{_bold(listing.foot)}</div>{comment}'


def _bold(text: str) -> str:
    return re.sub(r"\*\*(.+?)\*\*", r"<b>\1</b>", escape(text))
