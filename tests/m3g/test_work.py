import pytest

from midp.errors import IllegalStateException
from midp.m3g.work import MOST_IN_ONE_CALL, Step, Work, count, remaining


def test_only_the_innermost_block_counts():
    count(Step.PIXEL, 10**12)
    with Work() as outer:
        count(Step.PIXEL)
        with Work() as inner:
            count(Step.PIXEL, 10)
        count(Step.PIXEL, 100)
    assert (outer.counts[Step.PIXEL], sum(inner.counts)) == (101, 10)


@pytest.mark.parametrize("step", Step)
def test_a_call_ends_at_its_limit_and_is_charged_no_more(step):
    most = MOST_IN_ONE_CALL[step]
    with Work() as work:
        count(step, most - 1)
        assert remaining(step) == 1
        count(step)
        with pytest.raises(IllegalStateException, match=step.name.lower()):
            count(step, 5)
    assert work.counts[step] == remaining(step) == most
