import pytest

from counterfoil.domain.text.language import is_other_language


@pytest.mark.parametrize(
    "text",
    [
        "Anna trinkt keinen Kaffee",
        "Mi hermana vive en Valencia desde marzo.",
        "J'habite à Lyon depuis l'hiver dernier.",
        "Mijn zus heeft een hond.",
        "Spotkanie zostało przełożone na piątek.",
        "Kokous siirrettiin ensi viikolle, ja hän tulee myöhemmin.",
        "Клиент предпочитает место у прохода",
        "APIのキーは毎月更新します",
        "वह दिल्ली में रहती है",
    ],
)
def test_prose_in_other_languages(text):
    assert is_other_language(text)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Ada prefers aisle seats",
        "José flew from Los Angeles to São Paulo",
        "She had a café au lait with the team at the office",
        "Thanks 🎉🎉🎉 → done ✓",
        "for y in range(10):\n    del os.environ[key]\n    la = y * 2",
        "var el = document.querySelector('#de'); if (el) { el.remove(); }",
        "2026-03-01T10:00:00Z ERROR db.pool timeout after 30s conn=7 host=de-fra-1 p99=40µs",
        "$ du -sh /var/log && ls -la\n├── src\n└── tests",
        '{"locale": "de", "id": "9f2c1e", "tags": ["es", "it"]}',
    ],
)
def test_english_code_and_logs(text):
    assert not is_other_language(text)
