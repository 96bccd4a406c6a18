"""Fills the starter notebooks in with the model solutions, and runs notebooks in a fresh kernel."""

import ast

import nbformat
from nbclient import NotebookClient

from reliable_core.teaching.notebooks import starter_notebooks
from tests.labs.students import SOLUTIONS

STUB = "    # YOUR CODE HERE\n    raise NotImplementedError()"


def starter(lab):
    return nbformat.reads(starter_notebooks()[lab.file_name].decode(), as_version=4)


def solved(lab, wrap="{}"):
    """Return the notebook with each stub replaced by the body of that function in the solution, inside `wrap`."""
    notebook, text = starter(lab), (SOLUTIONS / f"{lab.name}.py").read_text(encoding="utf-8")
    functions = {node.name: node for node in ast.parse(text).body if isinstance(node, ast.FunctionDef)}
    for cell in notebook.cells:
        if STUB in cell.source:
            function = functions[ast.parse(cell.source).body[0].name]
            body = "\n".join(text.splitlines()[function.lineno : function.end_lineno])
            cell.source = cell.source.replace(STUB, wrap.format(body))
    return notebook


def executed(notebook, folder, allow_errors=False):
    """Run the notebook in this Python, which ipykernel offers as the kernel "python3"."""
    resources = {"metadata": {"path": str(folder)}}
    return NotebookClient(
        notebook, timeout=900, startup_timeout=300, allow_errors=allow_errors, resources=resources
    ).execute()
