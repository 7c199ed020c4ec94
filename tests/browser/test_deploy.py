"""docs/deploy/nginx.conf, for real: two replicas under a sub-path."""

import shutil
import subprocess
from contextlib import ExitStack

import numpy as np
import pytest

from kmeans_lab.model.state.drawing import DRAWING, MOST_IN_LINK, Drawing
from kmeans_lab.model.state.extent import UNIT_SQUARE
from tests.browser.driver import Visitor
from tests.browser.serving import ROOT, Server, eventually, spare_port
from tests.browser.tables import choose, loaded

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
MAIN_CONFIG = """daemon off; pid nginx.pid; error_log error.log; events {{}}
http {{
    log_format replica $upstream_addr; access_log access.log replica;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    proxy_max_temp_file_size 0;
    {site}
}}"""


def start_nginx(stack, folder, replicas):
    """Only the addresses differ from the file as shipped, and Host is passed on in the usual way, without its port."""
    port = spare_port()
    site = (ROOT / "docs/deploy/nginx.conf").read_text().replace("listen 8080", f"listen 127.0.0.1:{port}")
    site = site.replace("$http_host", "$host")
    for number, replica in enumerate(replicas, 1):
        site = site.replace(f"lab{number}:5006", f"127.0.0.1:{replica.port}")
    (folder / "nginx.conf").write_text(MAIN_CONFIG.format(site=site))
    nginx = stack.enter_context(subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "error.log"]))
    stack.callback(nginx.terminate)
    eventually((folder / "nginx.pid").exists)
    return f"http://127.0.0.1:{port}/kmeans"


@pytest.mark.slow
@pytest.mark.skipif(not NGINX, reason="needs nginx")
def test_long_links_uploads_and_a_restart_through_nginx(new_page, tmp_path):
    with ExitStack() as stack:
        replicas = [stack.enter_context(Server("--prefix", "/kmeans")) for _ in range(2)]
        address = start_nginx(stack, tmp_path, replicas)
        rng = np.random.default_rng(0)
        drawing = DRAWING.write(Drawing.of(rng.random((MOST_IN_LINK, 2)), UNIT_SQUARE))
        link = f"{address}?set=drawn&points={drawing}&from={'x' * 1000}"
        lab = Visitor(new_page(allowed_errors=["502"])).open(link)
        assert len(link) > 4000 and len(lab.spots("points")) == MOST_IN_LINK
        assert len(set((tmp_path / "access.log").read_text().split()) - {"-"}) == 2

        lab.control("slider", "Number of clusters").press("ArrowRight")
        state, wcss = lab.settle().link(), lab.text("wcss")
        assert [replica.stop() for replica in replicas] == [0, 0]
        lab.page.get_by_text("The connection was lost").wait_for()
        stack.enter_context(Server("--prefix", "/kmeans", port=replicas[0].port))
        lab.page.get_by_text("The connection was lost").wait_for(state="hidden", timeout=120_000)
        assert (lab.settle().link(), lab.text("wcss")) == (state, wcss) and state["k"] == "4"

        rows = "".join(
            f"{x},{y},{'note ' * 200}\n" for x, y in rng.random((3000, 2))
        )  # past nginx's 1 MB for a request
        choose(lab.click("Your data"), "long.csv", f"x,y,note\n{rows}".encode())
        loaded(lab, "3,000 rows, 3 columns")
