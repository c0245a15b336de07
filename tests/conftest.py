import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("quick", max_examples=60, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def reference():
    """The folder of published data with known answers. It is not ours to distribute."""
    folder = os.environ.get("LINREG_REFERENCE_DATA")
    if not folder:
        pytest.skip("LINREG_REFERENCE_DATA does not name the folder of reference data")
    return Path(folder)
