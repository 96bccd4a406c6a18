"""The published site offers the labs' notebooks, which install the library from it."""

import json
import re
from urllib.request import urlopen

from reliable_core.teaching.notebooks import starter_notebooks
from reliable_core.utils.archives import files_in
from reliable_core.utils.wheel import wheel_name
from tests.browser.test_labs import open_the_lab


def test_the_site_holds_the_untouched_starters(published):
    assert files_in(published / "labs") == starter_notebooks()


def test_a_notebook_from_the_site_knows_where_the_library_is(site, host, published):
    cells = json.loads(open_the_lab(site.follow("/rules")))["cells"]
    with site.rerun():
        site.page.get_by_text("Lab: write Figure 2 yourself").click()
    (address,) = re.findall(r'LIBRARY = "(.*)"', "".join(line for cell in cells for line in cell["source"]))
    assert address == f"{host}/{wheel_name()}"
    with urlopen(address) as response:
        assert response.read() == (published / wheel_name()).read_bytes()
