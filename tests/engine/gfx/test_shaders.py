"""What GLSL 3.30 leaves undefined, and Mesa's software drivers would forgive."""

import re
from pathlib import Path

import pytest

SHADERS = Path(__file__).parents[3] / "glsl"
# A look-up that chooses its own mipmap level takes a derivative too.
DERIVATIVE = r"\b(?:dFdx|dFdy|fwidth|texture)\("
ASSIGNMENT = r"(\w+)(?:\.\w+)? [-+*/]?= (.*)"
BRANCH = r"\b(?:if|while|discard)\b|\?"


def arguments_of_derivatives(statement):
    for call in re.finditer(DERIVATIVE, statement):
        depth = 1
        end = call.end()
        while depth:
            depth += {"(": 1, ")": -1}.get(statement[end], 0)
            end += 1
        yield statement[call.end() : end]


def undefined_derivatives(source):
    """Statements that take a derivative of a derivative, or one after their function has branched."""
    source = re.sub(r"//.*|^#.*", "", source, flags=re.MULTILINE)
    found = []
    for function in source.split("\n}"):
        derived = DERIVATIVE
        has_branched = False
        for statement in map(" ".join, map(str.split, function.split(";"))):
            has_branched = has_branched or re.search(BRANCH, statement)
            if any(has_branched or re.search(derived, text) for text in arguments_of_derivatives(statement)):
                found.append(statement)
            assignment = re.search(ASSIGNMENT, statement)
            if assignment and re.search(derived, assignment[2]):
                derived += rf"|\b{assignment[1]}\b"
    return found


def test_no_shader_takes_an_undefined_derivative():
    sources = [path.read_text("utf-8") for path in (*SHADERS.glob("*.frag"), *SHADERS.glob("*.glsl"))]
    assert any("dFdx" in source for source in sources)
    assert [found for source in sources for found in undefined_derivatives(source)] == []


@pytest.mark.parametrize(
    "source",
    ["a -= dFdx(a) * b; return dFdy(a);", "return dFdy(dFdx(a));", "if (a > 0.0) discard; b = fwidth(a);"],
)
def test_the_check_finds_one(source):
    assert len(undefined_derivatives(source)) == 1
