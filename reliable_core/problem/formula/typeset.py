"""A formula as it was understood, in LaTeX."""

from reliable_core.problem.formula.syntax import Node

# How tightly each kind binds. A part that binds more loosely than its place needs gets brackets.
_CHOICE, _OR, _AND, _NOT, _COMPARE, _SUM, _PRODUCT, _POWER, _ATOM = range(9)
_SYMBOLS = {"eta": r"\eta", "pi": r"\pi", "r": "r", "e": "e"}
_SIGNS = {"<=": r"\le", ">=": r"\ge", "==": "=", "!=": r"\ne", "*": r"\cdot"}
_WITHOUT_AMSMATH = {
    r"\dfrac": r"\frac",
    r"\text": r"\mbox",
    r"\operatorname": r"\mathrm",
    r"\lvert": "|",
    r"\rvert": "|",
}
_SHORT = 24  # characters of LaTeX above a fraction's bar or below it. A fraction cannot be broken across lines


def latex(tree: Node) -> str:
    return _written(tree)[0]


def plain_latex(tree: Node) -> str:
    """For a line of text, in a document that has no amsmath."""
    text = latex(tree)
    for ams, plain in _WITHOUT_AMSMATH.items():
        text = text.replace(ams, plain)
    return text


def _at(node: Node, least: int) -> str:
    text, binding = _written(node)
    return text if binding >= least else f"({text})"


def _written(node: Node) -> tuple[str, int]:
    children = node.children
    match node.kind:
        case "number":
            return _number(node.value)
        case "coordinate":
            return f"x_{{{node.value + 1}}}", _ATOM
        case "or":
            return r" \lor ".join(_at(child, _NOT) for child in children), _OR
        case "and":
            return r" \land ".join(_at(child, _NOT) for child in children), _AND
        case "not":
            return rf"\lnot {_at(children[0], _ATOM)}", _NOT
        case "compare":
            return _chain(node, _SUM, _SUM), _COMPARE
        case "negative":
            return f"-{_at(children[0], _PRODUCT)}", _SUM
        case "arithmetic":
            return _arithmetic(node)
        case "paint" | "cells":
            return rf"\text{{paint over }}\allowbreak ({latex(children[0])})", _POWER
        case "call":
            return _call(node)
    return _SYMBOLS[node.kind], _ATOM


def _number(value: float) -> tuple[str, int]:
    lead, _, power = f"{value:.10g}".replace("inf", r"\infty").partition("e")
    return (rf"{lead} \cdot 10^{{{int(power)}}}", _PRODUCT) if power else (lead, _ATOM)


def _chain(node: Node, first: int, rest: int) -> str:
    links = zip(node.value, node.children[1:], strict=True)
    return " ".join([_at(node.children[0], first), *(f"{_SIGNS.get(op, op)} {_at(one, rest)}" for op, one in links)])


def _arithmetic(node: Node) -> tuple[str, int]:
    if node.value[0] in "+-":
        return _chain(node, _SUM, _PRODUCT), _SUM
    left, right = latex(node.children[0]), latex(node.children[1])
    if node.value[0] in ("^", "**"):
        return f"{_at(node.children[0], _ATOM)}^{{{right}}}", _POWER
    if node.value == ("/",) and max(len(left), len(right)) <= _SHORT:
        return rf"\dfrac{{{left}}}{{{right}}}", _POWER
    return _chain(node, _PRODUCT, _POWER), _PRODUCT


def _call(node: Node) -> tuple[str, int]:
    arguments = [latex(child) for child in node.children]
    match node.value:
        case "where":
            condition, taken, otherwise = node.children
            otherwise_text = rf"\text{{, else }}\allowbreak {latex(otherwise)}"
            return rf"{_at(taken, _OR)}\text{{ if }}\allowbreak {_at(condition, _OR)}{otherwise_text}", _CHOICE
        case "xor" if len(arguments) > 1:
            return r" \oplus ".join(_at(child, _ATOM) for child in node.children), _OR
        case "abs":
            return rf"\lvert {arguments[0]} \rvert", _ATOM
        case "sqrt":
            return rf"\sqrt{{{arguments[0]}}}", _ATOM
    listed = r",\allowbreak ".join(arguments)
    return rf"\operatorname{{{node.value}}}({listed})", _ATOM
