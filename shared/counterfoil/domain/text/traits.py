"""What a passage is like, whatever it is about: who wrote it, and whether it asks, dates or changes something.

Both indexes store these as bits, so a change here needs a new `ANALYSIS_VERSION`. The cues are English, with the
commonest of German, Spanish, French, Portuguese, Chinese and Japanese.
"""

import re

SPOKEN = 1
"""It is a turn of a chat, and not a note or a document."""
NAMED_SUBJECT = 2
"""It opens with a subject of its own, as "Ivo works" and "Ivo's number" do, and not with "he" or "the"."""
LONG = 4
"""Its memory is more than a paragraph."""
ASKS = 8
FIRST_PERSON = 16
DATED = 32
CHANGE = 64
"""It has a word that marks a change, such as "moved" or "no longer"."""
STANDING = 128
"""It states a preference or a standing instruction."""
ABOUT_OTHERS = 256
"""It speaks of a friend, a relative or another outsider."""
SMALL_TALK = 512
"""It is a turn of nothing but courtesies, such as "No thanks!"."""
BY_ASSISTANT = 1024
"""The highest bit, so that an index can select it by range."""
COMBINATIONS = 2048

_LONG_CHARACTERS = 600
_ASSISTANTS = frozenset({"assistant", "ai", "bot", "chatbot", "model", "system", "developer", "tool"})
_MONTHS = "january|february|march|april|june|july|august|september|october|november|december"
_CUES = {
    NAMED_SUBJECT: r"""^(?:[\w\ ]{1,30}:\ )?(?!(?:i|we|you|s?he|it|they|th(?:e|at|is|ere|ese|ose|en)|an?|my|our|your
        |his|her|their|its|here|what|let|now|just|also|so|and|but|actually|recently|finally)\b)
        \w++(?:'s|\ \w+(?:s|ed))\b""",
    ASKS: r"[?？](?!\w+=)",
    FIRST_PERSON: r"\b(?:i|my|me|we|our|ich|mein\w*|wir|yo|mi|mis|je|mon|ma|eu|meu|minha)\b|[私僕俺我]",
    DATED: rf"""\b(?:yesterday|today|tonight|tomorrow|ago|recently|lately|{_MONTHS}|(?:19|20)\d\d
        |(?:mon|tues|wednes|thurs|fri|satur|sun)day
        |(?:last|next|this)\ (?:night|week|weekend|month|year|spring|summer|autumn|fall|winter))\b|\d[年月日]""",
    CHANGE: r"""\b(?:now|nowadays|these\ days|no\ longer|no\ more|any\ ?more|instead|actually|correction|scratch\ that
        |turn(?:s|ed)\ out|from\ (?:today|here\ on)|as\ of|gave\ up|took\ over|went\ (?:up|down)|(?:up|down|back)\ to
        |mov(?:ed|ing)|relocated|switch(?:ed|ing)?|chang(?:ed?|ing)|updated?|(?:up|down)grad(?:ed?|ing)|replac(?:ed|es)
        |rescheduled?|postponed|pushed|extended|increased|decreased|raised|lowered|reduced|bumped|renamed|revised
        |migrat(?:ed|ing)|swapped|quit|left|sold|traded|ported|stopped|dropped|cancell?ed|started|joined|promoted|new
        |jetzt|inzwischen|umgezogen|gewechselt|nicht\ mehr|ahora|ya\ no|mud(?:é|ado|amos|ei)|cambi(?:é|ado|amos)
        |maintenant|désormais|déménagé|changé|agora)\b|今は|現在|引っ越|変更|変え|転職|现在|搬到|换成|改成""",
    ABOUT_OTHERS: r"""\b(?:their|his|her|theirs|friends?|colleagues?|coworkers?|neighbou?rs?|rivals?|competitors?
        |cousins?|brothers?|sisters?|mum|mom|mother|dad|father|aunt|uncle|in-laws?|other\ team)\b""",
    STANDING: r"""\b(?:always|never|prefer\w*|from\ now\ on
        |immer|bevorzug\w+|siempre|prefiero|toujours|préfère)\b|いつも|总是""",
}
_COURTESY = r"""hi+|hello|hey|bye|goodbye|thanks?|thx|ta|cheers|ok|okay|alright|great|perfect|awesome|cool|nice
    |good|got\ it|will\ do|noted|understood|welcome|worries|problem|glad|hallo|danke|hola|gracias|merci|obrigad[oa]"""
_GLUE = """no|you|you're|so|very|much|a|lot|there|that|that's|all|for|now|then|and|to|know|hear|it|sounds|works|anything
    |else|how|can|i|help|today|morning|afternoon|evening"""
_SMALL_TALK = re.compile(rf"(?=.*\b(?:{_COURTESY})\b)\W*+(?:(?:{_COURTESY}|{_GLUE})\b(?!')\W*+)++", re.VERBOSE)
_SMALL_TALK_CHARACTERS = 80
_PATTERNS = [(trait, re.compile(cue, re.VERBOSE)) for trait, cue in _CUES.items()]


def traits_of(passage: str, *, role: str | None, speaker: str | None, memory_length: int) -> int:
    """Return the passage's traits, as the sum of their bits."""
    lowered = passage.lower().replace("’", "'")
    found = sum(trait for trait, pattern in _PATTERNS if pattern.search(lowered))
    if author := role or speaker:
        found += SPOKEN + BY_ASSISTANT * (author.lower() in _ASSISTANTS)
        if memory_length <= _SMALL_TALK_CHARACTERS:
            found += SMALL_TALK * bool(_SMALL_TALK.fullmatch(lowered.removeprefix(f"{author.lower()}:")))
    return found + LONG * (memory_length > _LONG_CHARACTERS)
