"""Prints each link in a folder's Markdown pages that leads nowhere."""

import re
import sys
from pathlib import Path


def prose(page: Path) -> str:
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", prose(page), flags=re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(page: Path, link: str) -> bool:
    name, _, anchor = link.partition("#")
    target = page.parent / name if name else page
    return target.is_file() and (not anchor or anchor in anchors(target))


for page in sorted(Path(sys.argv[1]).rglob("*.md")):
    for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]*)', prose(page)):
        if not leads_somewhere(page, link):
            print(f"{page.name}: {link}")
