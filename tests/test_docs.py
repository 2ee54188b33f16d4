import doctest
import re
from pathlib import Path

from provoco.app import slash_commands

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]


def test_the_examples_run():
    failed, attempted = doctest.testfile(str(ROOT / "docs/library.md"), False, encoding="utf-8")
    assert attempted and not failed


def test_every_link_leads_somewhere():
    for page in PAGES:
        for target, anchor in re.findall(
            r"\]\((?!http)([^)#]+)#?([^)]*)\)", page.read_text("utf-8")
        ):
            assert (page.parent / target).exists(), (page, target)
            if anchor:
                text = (page.parent / target).read_text("utf-8").lower()
                assert f"# {anchor.replace('-', ' ')}\n" in text.replace("'", ""), (page, anchor)


def test_every_slash_command_is_in_the_manual():
    manual = (ROOT / "docs/playing.md").read_text("utf-8")
    assert [each.name for each in slash_commands() if f"`/{each.name}" not in manual] == []
