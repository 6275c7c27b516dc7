"""Token counts for budgets. The caller's model is unknown, so this estimates: four ASCII characters make a token,
and every other character is one."""

from bisect import bisect_right

_ASCII_PER_TOKEN = 4


def count_tokens(text: str) -> int:
    ascii_characters = len(text.encode("ascii", errors="ignore"))
    return -(-ascii_characters // _ASCII_PER_TOKEN) + len(text) - ascii_characters


def cut_to_fit(text: str, tokens: int) -> str:
    """The longest start of the text that is within the budget."""
    if count_tokens(text) <= tokens:
        return text
    lengths = range(min(len(text), tokens * _ASCII_PER_TOKEN) + 1)
    return text[: max(0, bisect_right(lengths, tokens, key=lambda length: count_tokens(text[:length])) - 1)]
