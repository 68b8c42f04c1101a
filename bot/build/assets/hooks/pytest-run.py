"""Runs pytest with these arguments, without what pytest-benchmark does only to describe the run."""
import os
import sys

sys.path[0] = ""  # as under `python -m pytest`
os.environ["GIT_DIR"] = os.devnull  # or git would read every file of the checkout

import cpuinfo
import pytest

cpuinfo.get_cpu_info = dict  # it takes a second
sys.exit(pytest.main())
