"""Rules of the layout that import-linter can't state."""

from graphlib import TopologicalSorter

import grimp


def test_no_modules_import_each_other_in_a_circle():
    """Imports for typing and inside functions count."""
    graph = grimp.build_graph("provoco", "provoco_engine", "provoco_assets", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(imports)
