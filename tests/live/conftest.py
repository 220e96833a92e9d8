import sys

import pytest


@pytest.fixture(autouse=True, scope="module")
def _linux_only():
    if sys.platform != "linux":
        pytest.skip("these tests watch processes through /proc")
