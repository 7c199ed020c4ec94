"""What the site is built from, pinned by version and SHA-256, and kept in the user's cache folder."""

import sys
from pathlib import Path

import pooch

_PYPI = "https://files.pythonhosted.org/packages"
PYODIDE = (
    "https://registry.npmjs.org/pyodide/-/pyodide-314.0.8.tgz",
    "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
)
# Everything that kmeans_lab.model imports. NumPy's tag must match Pyodide's Python and platform.
WHEELS = [
    (
        f"{_PYPI}/57/5b/ccd719f903d8b6afef153162b51d90fb39fd3fa839203f717b61b6bf1594/cachetools-8.0.5-py3-none-any.whl",
        "bfde872a3964b249d4d8ff61a426010e44b2fa95c1984685831f84ceb678dca6",
    ),
    (
        f"{_PYPI}/03/bb/0b255999cbec85fd50dbfcbc231f2a4c2ad074e5684621e172ecb3740c42"
        "/numpy-2.6.0-cp314-cp314-pyemscripten_2026_0_wasm32.whl",
        "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
    ),
    (
        f"{_PYPI}/fa/33/67509d508c2ba46e7ddf00237259e4164dcebabc4650930bc432ccf57946"
        "/msgspec-0.23.0-cp314-cp314-pyemscripten_2026_0_wasm32.whl",
        "1836f50ad87e7c56600b648a1b75c3bbcce62835cb1f489435fc5fee8d068831",
    ),
    (
        f"{_PYPI}/8a/c0/3572ef5fccef4d2f5be9334174cf112bc23620b31e3bc11ee7d3e3586a76/param-2.6.0-py3-none-any.whl",
        "57cb4d3134cee7f0d2c207ee9eb4bbfeef97a836dfbdd268b44fec75d9a81def",
    ),
    (
        f"{_PYPI}/59/19/700d651d8c439d5558b909276bb4c957b5b0da5096b142a0ade252b7dab9/chardet-7.8.0-py3-none-any.whl",
        "e3cb7e2dd1522269dc1ac66be97f7c15275d302d08038e43d1cf605fbc63bd11",
    ),
    (
        f"{_PYPI}/ec/d2/1deaabc90f96dbef6392fb777f3371e323f15a7ec4f46c94a84d5a190041"
        "/python_calamine-0.12.0-cp314-cp314-pyemscripten_2026_0_wasm32.whl",
        "5ecb19e9637f41008c670023bf54615478f03dc78a356f096ed91fca21ddb603",
    ),
    (
        f"{_PYPI}/1a/62/c8d562e7766786ba6587d09c5a8ba9f718ed3fa8af7f4553e8f91c36f302/xlrd-2.0.2-py2.py3-none-any.whl",
        "ea762c3d29f4cca48d82df517b6d89fbce4db3107f9d78713e48cd321d5c9aa9",
    ),
    (
        f"{_PYPI}/18/9e/fe8e0e95757f448e97099819bdfcd0efeea28b85abb4944c13fa9165fe16"
        "/markdown_it_py-4.4.0-py3-none-any.whl",
        "54aabf22be5c222fb6267aa11bed4c616658c7cee1ba0dc9bd87a1e3258395ad",
    ),
    (
        f"{_PYPI}/b3/38/89ba8ad64ae25be8de66a6d463314cf1eb366222074cfda9ee839c56a4b4/mdurl-0.1.2-py3-none-any.whl",
        "84008a41e51615a49fc9966191ff91509e3c40b939176e643fd50a5c2196b8f8",
    ),
    (
        f"{_PYPI}/14/48/4e237c2bdf843b527a6f5ef23681974335ff92653b5729290d9d44539916"
        "/mdit_py_plugins-0.8.0-py3-none-any.whl",
        "f8a0ef23a46fd7f647512f9df77b66aefeabd9909ac0fa384ccfa5619c06f31d",
    ),
    (
        f"{_PYPI}/07/30/b8bcfb01a2514cb7554a048ed52883de276e66d757c3cc535a3c29eb9e98"
        "/latex2mathml-3.81.1-py3-none-any.whl",
        "c337668441b71c819b6733905a8058ba9a9d767bae11a0c5fdacb3aff31361bd",
    ),
    (
        f"{_PYPI}/3e/b9/3766cc361d93edb2ce81e2e1f87dd98f314d7d513877a342d31b30741680"
        "/pypng-0.20220715.0-py3-none-any.whl",
        "4a43e969b8f5aaafb2a415536c1a8ec7e341cd6a3f957fd5b5f32a4cfeed902c",
    ),
    (
        f"{_PYPI}/d9/b8/7ae87685d9c3844617878747bff363874b2ab695baebd4ec3cc8c89c8e74/xlsxwriter-3.3.8-py3-none-any.whl",
        "a7c8cf88c9037346e01d669fafed2af75b9def42d562b51cefa58eff39921475",
    ),
    (
        f"{_PYPI}/d6/02/12c73fd423eb9577b97fc1924966b929eff7074ae6b2e15dd3d30cb9e4ae/segno-1.6.6-py3-none-any.whl",
        "28c7d081ed0cf935e0411293a465efd4d500704072cdb039778a2ab8736190c7",
    ),
]


def fetch(url: str, sha256: str) -> Path:
    """The file, from the cache if its hash is right there. A download with another hash raises a ValueError."""
    name, cache = url.rpartition("/")[2], pooch.os_cache("kmeans-lab")
    pooch.get_logger().setLevel("WARNING")
    if not (cache / name).exists():
        print(f"Downloading {name}", file=sys.stderr)
    try:
        return Path(pooch.retrieve(url, sha256, name, cache, progressbar=sys.stderr.isatty()))
    except OSError as error:
        raise OSError(f"Could not download {url} to {cache}. The first build needs the network.\n{error}") from None
