from graphlib import TopologicalSorter

import grimp


def test_no_modules_import_each_other_in_a_circle_even_lazily():
    graph = grimp.build_graph("engine", "finishpost", "generator", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert "generator.disciplines.sprint_finish.strategies" in imports["generator.disciplines.sprint_finish"]
    TopologicalSorter(imports).prepare()
