"""Joined modules do what they would do apart, or are refused."""

import shutil
import subprocess

import pytest

from kmeans_lab.shell.bundling import bundle

SHARED = """console.log("shared runs")
const name = "shared's own"
const Map = "not the global"
export const a = 1
export function b() { return name }
export async function c() { return 3 }
export class D {}
"""
MAIN = """import {
  a as b,
  b as a,
} from "./shared.js"
import { c, D } from "./shared.js"
import { twice } from "./inner/twice.js"

const name = "main's own"
console.log(a(), b, await c(), D.name, twice, name, typeof Map)
"""


def written(folder, **modules):
    for name, code in modules.items():
        (folder / f"{name}.js").write_text(code)
    return folder / "main.js"


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
def test_a_bundle_prints_what_its_modules_print(tmp_path):
    (tmp_path / "package.json").write_text('{"type": "module"}')
    (tmp_path / "inner").mkdir()
    written(tmp_path / "inner", twice='import { a as one } from "../shared.js"\nexport const twice = 2 * one')
    main = written(tmp_path, shared=SHARED, main=MAIN)
    written(tmp_path, joined=bundle([main, tmp_path / "shared.js"]))
    apart, joined = (subprocess.check_output(["node", tmp_path / name], text=True) for name in ("main.js", "joined.js"))
    assert joined == apart == "shared runs\nshared's own 1 3 D 2 main's own function\n"


@pytest.mark.parametrize(
    "line",
    [
        'import shared from "./shared.js"',
        'import * as shared from "./shared.js"',
        'import "./shared.js"',
        "import { a } from './shared.js'",
        'import { a } from "a-package"',
        'const { a } = await import("./shared.js")',
        "const here = import.meta.url",
        'export { a } from "./shared.js"',
        "export default 1",
        "export let changing = 1",
        "export const { x } = {}",
    ],
)
def test_any_other_form_is_refused(line, tmp_path):
    with pytest.raises(ValueError, match=r"main\.js has an import or export that cannot be bundled"):
        bundle([written(tmp_path, shared=SHARED, main=line)])


def test_a_missing_name_and_a_cycle_are_refused(tmp_path):
    with pytest.raises(ValueError, match=r"imports name, which .*shared\.js does not export"):
        bundle([written(tmp_path, shared=SHARED, main='import { name } from "./shared.js"')])
    with pytest.raises(ValueError, match="import each other"):
        bundle([written(tmp_path, shared='import {} from "./main.js"', main='import {} from "./shared.js"')])
