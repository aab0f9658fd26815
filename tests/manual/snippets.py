#!/usr/bin/python3
"""Checks that the manual's C++ compiles, its links work, and the tutorial matches its example.

Usage: snippets.py COMPILER [FLAG...]

A block sees what the blocks above it on its page declare, and what assumed.hpp does.
"""

import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
LANGUAGES = {"cmake", "cpp", "csv", "glsl", "sh", "xml"}  # So that no C++ hides under another name.
FENCED = re.compile(r"^ *```([^\n]*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)
INCLUDE = re.compile(r"^#include .*", re.MULTILINE)
FUNCTION = re.compile(r"^[\w:]+ \w+\(.*\) \{$", re.MULTILINE)
LINK = re.compile(r"""(?:\]\(|src=")(?!https?:)([^)" ]+)[)"]""")
END_OF_FUNCTION = re.compile(r"^\}$", re.MULTILINE)


class Block(NamedTuple):
    line: int
    language: str
    code: str


def blocks_of(page: Path) -> Iterator[Block]:
    text = page.read_text(encoding="utf-8")
    for match in FENCED.finditer(text):
        line = text.count("\n", 0, match.start(2)) + 1
        if match[1] not in LANGUAGES:
            sys.exit(f"{page}:{line - 1}: '{match[1]}' is not one of {sorted(LANGUAGES)}")
        yield Block(line, match[1], match[2])


def source_of(page: Path) -> str:
    """Includes and functions go outside one function, which nests a scope for each block."""
    includes = definitions = statements = ""
    scopes = 0
    in_function = False  # The tutorial's main spans two blocks.
    for line, language, code in blocks_of(page):
        if language != "cpp":
            continue
        for match in INCLUDE.finditer(code):
            includes += placed(page, line + code.count("\n", 0, match.start()), match[0])
        code = INCLUDE.sub("", code)
        split = 0
        if in_function or FUNCTION.search(code):
            ends = [match.end() for match in END_OF_FUNCTION.finditer(code)]
            in_function = not ends
            split = ends[-1] if ends else len(code)
        # Only the global main may leave out its return.
        definitions += placed(page, line, code[:split].replace("int main(", "void main("))
        statements += "{\n" + placed(page, line + code.count("\n", 0, split), code[split:])
        scopes += 1
    name = re.sub(r"\W", "_", page.stem)
    return (f"{includes}namespace manual::{name} {{\n{definitions}"
            f"void snippets() {{\n{statements}{'}' * scopes}}}}}\n")


def placed(page: Path, line: int, code: str) -> str:
    return f'#line {line} "{page.as_posix()}"\n{code}\n'


def tutorial_faults() -> Iterator[str]:
    """Other tests build and run the example, which proves the page while the two agree."""
    page = ROOT / "docs/tutorial.md"
    files = {"cmake": "CMakeLists.txt", "cpp": "main.cpp", "xml": "assets/planet.svg"}
    before_the_hud = {"app.draw(scene, camera);"}  # A later step replaces it.
    for first, language, code in blocks_of(page):
        if language == "sh":
            continue
        example = ROOT / "examples/tutorial" / files[language]
        known = {text.strip() for text in example.read_text(encoding="utf-8").split("\n")}
        for line, text in enumerate(code.splitlines(), first):
            if text.strip() not in known | before_the_hud:
                yield f"{page}:{line}: this line is not in {example}"


def anchors_of(page: Path) -> set[str]:
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def link_faults(page: Path) -> Iterator[str]:
    for link in LINK.findall(FENCED.sub("", page.read_text(encoding="utf-8"))):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors_of(target)):
            yield f"{page}: the link to {link} leads nowhere"


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    pages = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    count = sum(block.language == "cpp" for page in pages for block in blocks_of(page))
    source = '#include "assumed.hpp"\n' + "".join(map(source_of, pages))
    flags = ["-std=c++20", "-pedantic-errors", "-fsyntax-only", f"-I{HERE}", "-x", "c++", "-"]
    compiled = subprocess.run([*sys.argv[1:], *flags], input=source.encode()).returncode == 0
    faults = [*tutorial_faults(), *(fault for page in pages for fault in link_faults(page))]
    if not compiled or count == 0:
        faults.append("the manual's C++ does not compile" if count else "the manual has no C++")
    if faults:
        sys.exit("\n".join(faults))
    print(f"{count} blocks of C++ compile")


if __name__ == "__main__":
    main()
