from datetime import datetime, timedelta, timezone

import pytest

from kubectl_ready.model.times import age_text, ago, parse_duration, seconds_since, short_duration

NOW = datetime(2026, 3, 12, 10, tzinfo=timezone.utc)
MINUTE, HOUR, DAY, YEAR = 60, 3600, 86400, 365 * 86400


@pytest.mark.parametrize(
    ("limit", "below", "at"),
    [
        (2 * MINUTE, "119s", "2m"),
        (10 * MINUTE, "9m59s", "10m"),
        (3 * HOUR, "179m", "3h"),
        (8 * HOUR, "7h59m", "8h"),
        (48 * HOUR, "47h", "2d"),
        (8 * DAY, "7d23h", "8d"),
        (2 * YEAR, "729d", "2y"),
        (8 * YEAR, "7y364d", "8y"),
    ],
)
def test_ages_change_unit_where_kubectls_do(limit, below, at):
    assert (short_duration(limit - 1), short_duration(limit)) == (below, at)


@pytest.mark.parametrize(("ahead", "cell"), [(1.9, "0s"), (2, "2s ahead"), (300, "5m ahead"), (-61, "61s")])
def test_a_future_time_says_how_far_ahead_it_is(ahead, cell):
    assert age_text(seconds_since(NOW + timedelta(seconds=ahead), NOW)) == cell


def test_an_absent_time_is_unknown():
    assert (age_text(seconds_since(None, NOW)), ago(None, NOW)) == ("<unknown>", "at an unknown time")


@pytest.mark.parametrize(
    ("text", "seconds"),
    [("0", 0), ("1h30m", 5400), ("1.5s", 1.5), ("250ms", 0.25), ("7d", 604800), ("5", None), ("-1s", None)],
)
def test_durations(text, seconds):
    assert parse_duration(text) == seconds
