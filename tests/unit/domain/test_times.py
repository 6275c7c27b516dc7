from datetime import UTC, datetime

import pytest

from counterfoil.domain.times import parse_time


@pytest.mark.parametrize(
    "given",
    [
        1709632800,
        1709632800.0,
        "1709632800",
        1709632800000,
        "1709632800000",
        "2024-03-05 10:00:00+00",
        "2024-03-05 10:00:00 +0000",
        "2024-03-05 10:00:00 UTC",
        "2024-03-05t10:00:00.000000000z",
        "2024-03-05T19:00+09:00",
        "2024-03-05T05:00:00-05",
        "2024-03-05T10:00:00",
        "20240305T100000Z",
        "20240305T110000+0100",
    ],
)
def test_each_spelling_of_a_time_gives_the_same_instant(given):
    assert parse_time(given) == datetime(2024, 3, 5, 10, tzinfo=UTC)


@pytest.mark.parametrize(
    "given",
    [2026, "2026", 20240305, "202403051000", "20240305100000", True, 1e400, "2024-03-05+09:00", "2024-02-30", "", []],
)
def test_what_could_be_misread_is_refused(given):
    with pytest.raises(ValueError, match="ISO 8601"):
        parse_time(given)
