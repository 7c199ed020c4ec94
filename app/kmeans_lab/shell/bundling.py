"""Joins JavaScript modules into one script, since the single file and some hosts cannot serve them one by one.

Each module gets a block of its own, so its names stay its own. Only the forms below are understood. Any other form
raises a ValueError here, and does not break the page later.

    import { a, b as c } from "./other.js"
    export function f() {}    (or async function, class, const)
"""

import re
from collections.abc import Iterable
from pathlib import Path

_IMPORT = re.compile(r'^import \{([\w\s,$]*)\} from "(\.[^"]+)";?$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async function|function|class|const) ([\w$]+))", re.MULTILINE)
_OTHER_FORM = re.compile(r"""^\s*(import|export)[\s{*"'].*|\bimport\s*(\.meta|\(\s*["'`]\.).*""", re.MULTILINE)


def bundle(modules: Iterable[Path]) -> str:
    """Return a script that runs the modules in order, each one once and after the modules that it imports."""
    blocks: list[str] = []
    exports: dict[Path, list[str]] = {}  # of the modules in `blocks`, in the same order

    def add(module: Path, importers: tuple[Path, ...]) -> None:
        if module in importers:
            raise ValueError(f"{module} and {importers[-1]} import each other.")
        if module in exports:
            return

        def declaration_for(statement: re.Match[str]) -> str:
            other = (module.parent / statement[2]).resolve()
            add(other, (*importers, module))
            names = [each.split() for each in statement[1].split(",") if each.strip()]  # [a] or [b, "as", c]
            if missing := [name for name, *_ in names if name not in exports[other]]:
                raise ValueError(f"{module} imports {missing[0]}, which {other} does not export.")
            pattern = ", ".join(name if not alias else f"{name}: {alias[-1]}" for name, *alias in names)
            return f"const {{ {pattern} }} = $exports[{list(exports).index(other)}];"

        source = module.read_text(encoding="utf-8")
        code = _EXPORT.sub(r"\1", _IMPORT.sub(declaration_for, source))
        if other_form := _OTHER_FORM.search(code):
            raise ValueError(f"{module} has an import or export that cannot be bundled: {other_form[0].strip()}")
        exports[module] = [name for _, name in _EXPORT.findall(source)]
        blocks.append(f"{{\n{code}\n$exports.push({{ {', '.join(exports[module])} }})\n}}\n")

    for module in modules:
        add(module.resolve(), ())
    return "const $exports = []\n" + "".join(blocks)
