#!/usr/bin/python3
"""Checks that the compatibility tests use all of the stable API and every flag.

Usage: coverage.py GNOMON_PROGRAM

Stable is what the public headers declare in namespace gnomon, but for the nested namespaces in
UNSTABLE and members marked @private. Clang resolves each use, so every overload counts by itself.
"""

import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from clang.cindex import (AccessSpecifier, Cursor, CursorKind, Diagnostic, Index,  # type: ignore
                          conf)

HERE = Path(__file__).resolve().parent
INCLUDE_FOLDERS = sorted((HERE.parents[1] / "engine").glob("*/include"))
UNSTABLE = {"detail", "experimental", "lottie", "overlay", "svg"}
TYPES = {CursorKind.CLASS_DECL, CursorKind.CLASS_TEMPLATE, CursorKind.ENUM_DECL,
         CursorKind.STRUCT_DECL}
MEMBERS = {CursorKind.CONSTRUCTOR, CursorKind.CONVERSION_FUNCTION, CursorKind.CXX_METHOD,
           CursorKind.ENUM_CONSTANT_DECL, CursorKind.FIELD_DECL, CursorKind.FUNCTION_DECL,
           CursorKind.FUNCTION_TEMPLATE, CursorKind.TYPE_ALIAS_DECL, CursorKind.VAR_DECL}

Place = tuple[str, int]


def place_of(declaration: Cursor) -> Place:
    """The same for all declarations of one thing, and for a template and its instances."""
    location = declaration.canonical.location
    return (location.file.name if location.file else "", location.offset)


def is_hidden(cursor: Cursor) -> bool:
    return (cursor.access_specifier in (AccessSpecifier.PRIVATE, AccessSpecifier.PROTECTED)
            or "@private" in (cursor.raw_comment or "")
            or "experimental::" in cursor.type.spelling)


def is_special(cursor: Cursor) -> bool:
    """Copying and moving, which a test checks with type traits."""
    return bool(cursor.is_copy_constructor() or cursor.is_move_constructor()
                or cursor.spelling == "operator=")


def stable_declarations(scope: Cursor) -> Iterator[Cursor]:
    for cursor in scope.get_children():
        if cursor.kind == CursorKind.NAMESPACE:
            if cursor.spelling not in UNSTABLE:
                yield from stable_declarations(cursor)
        elif cursor.kind == CursorKind.FRIEND_DECL:
            yield from (f for f in cursor.get_children() if f.kind == CursorKind.FUNCTION_DECL)
        elif is_hidden(cursor) or cursor.semantic_parent != cursor.lexical_parent:
            continue
        elif cursor.kind in TYPES:
            if cursor.is_definition() and "<" not in cursor.type.spelling:
                yield cursor
                yield from stable_declarations(cursor)
        elif cursor.kind in MEMBERS and not is_special(cursor):
            yield cursor


def uses_in(scope: Cursor) -> Iterator[Place]:
    for cursor in scope.get_children():
        used = cursor.referenced
        if used is not None and used != cursor:
            yield place_of(used)
            # An instance lies where its template is defined, which may be outside its class.
            template = conf.lib.clang_getSpecializedCursorTemplate(used)
            if template is not None and template.kind == CursorKind.FUNCTION_TEMPLATE:
                yield place_of(template)
            if used.semantic_parent is not None and used.semantic_parent.kind in TYPES:
                yield place_of(used.semantic_parent)
        yield from uses_in(cursor)


def parse_tests() -> Cursor:
    headers = [header for folder in INCLUDE_FOLDERS for header in folder.glob("gnomon/*/*.hpp")
               if header.parent.name != "gpu"]
    source = "".join(f'#include "{file}"\n' for file in sorted(HERE.glob("*/*.cpp")) + headers)
    arguments = ["-std=c++20", '-DGNOMON_PROGRAM=""', '-DGNOMON_TEST_FOLDER=""', f"-I{HERE.parent}"]
    arguments += [f"-I{folder}" for folder in INCLUDE_FOLDERS]
    unit = Index.create().parse("all.cpp", arguments, [("all.cpp", source)])
    for problem in unit.diagnostics:
        if problem.severity >= Diagnostic.Error:
            sys.exit(str(problem))
    return unit.cursor


def check_api() -> list[str]:
    stable: dict[Place, Cursor] = {}
    used: set[Place] = set()
    for top in parse_tests().get_children():
        file = Path(top.location.file.name if top.location.file else "")
        if HERE in file.parents:
            used.update(uses_in(top))
        elif top.spelling == "gnomon" and any(f in file.parents for f in INCLUDE_FOLDERS):
            stable.update((place_of(cursor), cursor) for cursor in stable_declarations(top))

    types = [cursor for cursor in stable.values() if cursor.kind in TYPES]
    print(f"The stable API has {len(types)} types and {len(stable) - len(types)} other names.")
    faults = [(cursor, "is not used") for place, cursor in stable.items() if place not in used]
    faults += [(cursor, "has no comment") for cursor in types if not cursor.raw_comment]
    return [f"{cursor.location.file.name}:{cursor.location.line}: {cursor.displayname} {fault}"
            for cursor, fault in faults]


def check_flags(program: str) -> list[str]:
    def help_for(*command: str) -> str:
        return subprocess.check_output([program, *command, "--help"], text=True)

    tests = "".join(file.read_text(encoding="utf-8") for file in HERE.glob("*/*.cpp"))
    words = set(re.findall(r"[-\w]+", tests))
    faults = []
    for command in re.findall(r"^  ([a-z]+) ", help_for(), re.MULTILINE):
        flags = re.findall(r"^  (--[-a-z]+)(?: (\S+))?", help_for(command), re.MULTILINE)
        for flag, value in flags:
            choices = [choice for choice in value.split("|") if choice.islower()]
            faults += [f"gnomon {command} {flag}: {word} is not used"
                       for word in (command, flag, *choices) if word not in words]
    return faults


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    sys.exit("\n".join(check_api() + check_flags(sys.argv[1])) or None)
