"""Rules of the layout that import-linter can't state."""

import re
from graphlib import TopologicalSorter
from pathlib import Path

import grimp


def test_no_modules_import_each_other_in_a_circle():
    """Imports for typing and inside functions count."""
    graph = grimp.build_graph("provoco", "provoco_engine", "provoco_assets", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(imports)


def test_only_host_opens_a_transaction():
    source = Path(__file__).parents[1] / "bot/provoco"
    writers = {
        file.relative_to(source).parts[0]
        for file in source.rglob("*.py")
        if re.search(r"\.transaction\(|host\.editing|\bWriter\b", file.read_text("utf-8"))
    }
    assert writers == {"host", "store"}
