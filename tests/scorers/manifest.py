"""A corpus's manifest.tsv, and the options of the scorers that read one."""

import argparse
import csv
from pathlib import Path

Row = dict[str, str]


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("corpus", type=Path, metavar="CORPUS_DIR")
    add("--feature", action="append", default=[], metavar="TAG", help="only rows with this tag")
    add("--without", action="append", default=[], metavar="TAG", help="skip rows with this tag")
    add("--min", type=float, default=0, metavar="PERCENT", help="exit 1 when fewer pass")
    add("--diffs", type=Path, metavar="DIR", help="write reference, output and error side by side")
    add("--jobs", type=int, default=1, metavar="N")


def tags(row: Row) -> set[str]:
    return set(row["features"].split(","))


def chosen_rows(args: argparse.Namespace) -> list[Row]:
    with open(args.corpus / "manifest.tsv", encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t")
                if tags(row).issuperset(args.feature) and tags(row).isdisjoint(args.without)]
    if not rows:
        raise ValueError("no row has the features asked for")
    return rows
