import pytest

from benchmarks.faults import fault_run
from tests.support.cluster import needs


@pytest.mark.long
@needs("redis-server")
def test_a_short_fault_run():
    assert fault_run(games=24, each_once=True) == []
