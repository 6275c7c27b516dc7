import pytest

from counterfoil.domain.speakers import checked_speaker, leading_name

SPEAKERS = [
    *("Ada", "ada", "Ada Lovelace", "Mary Jane Watson", "Tom Price", "Dr. O'Neil", "Jean-Luc", "Ada L", "Ada L."),
    *("Ludwig van Beethoven", "Ana de Armas", "Anne d'Arcy", "José", "Иван Петров", "محمد علي", "田中", "김민수"),
    *("user", "assistant", "USER", "Support agent", "Customer service rep", "customer support", "Agent Smith"),
    *("Speaker 2", "speaker B", "SPEAKER_01", "user123", "Q", "A", "Will", "May", "Project manager"),
]
HEADINGS = [
    *("Support call summary", "Support Call Summary", "SUPPORT CALL SUMMARY", "Meeting notes", "Action Items"),
    *("Note", "TODO", "Summary", "Subject", "Re", "Error", "plan", "Price", "Readings", "Allergies", "Monday"),
    *("Favourite food", "User preference", "User likes", "Things to buy", "Ada's birthday", "Remember this"),
    *("Step 2", "Day 3", "Q3 Goals", "Option B", "2026-03-01", "10", "2026-03-01T10", "会議メモ", "会议纪要"),
]


@pytest.mark.parametrize("name", SPEAKERS)
def test_a_name_or_a_role_is_a_speaker(name):
    assert leading_name(f"{name}: hello") == leading_name(f"{name}：hello") == name


@pytest.mark.parametrize("heading", HEADINGS)
def test_a_heading_is_no_speaker(heading):
    assert leading_name(f"{heading}: the parcel is late") is None


def test_a_heading_that_was_stored_as_the_speaker_is_dropped_and_a_given_name_stays():
    assert checked_speaker("Support call summary", "Support call summary: refunded") is None
    assert checked_speaker("Ada", "Ada: hello") == "Ada"
    assert checked_speaker("night shift", "Note: refunded") == "night shift"
