"""No folder grows past what a reader can take in, and a name means one thing."""

import ast
from collections import Counter, defaultdict
from pathlib import Path

import rhetora

PACKAGE = Path(rhetora.__file__).parent
MODULES = sorted(PACKAGE.rglob("*.py"))

MOST_MODULES = 20
SHARED_NAMES = {
    "Counts",  # both are documented: of `evaluation` and of `vectors`
}


def type_names(module):
    """The public classes and aliases that a module defines."""
    for node in ast.parse(module.read_text(encoding="utf-8")).body:
        match node:
            case ast.ClassDef(name) | ast.Assign([ast.Name(name)]) | ast.TypeAlias(ast.Name(name)):
                if name[0].isupper() and not name.isupper():
                    yield name


def test_no_folder_has_too_many_modules():
    sizes = Counter(module.parent for module in MODULES if module.name != "__init__.py")
    assert {folder.name: size for folder, size in sizes.items() if size > MOST_MODULES} == {}


def test_a_name_is_defined_once():
    homes = defaultdict(list)
    for module in MODULES:
        for name in type_names(module):
            homes[name].append(module.relative_to(PACKAGE).as_posix())
    assert {name: own for name, own in homes.items() if len(own) > 1 and name not in SHARED_NAMES} == {}
