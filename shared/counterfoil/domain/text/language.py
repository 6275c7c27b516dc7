"""Tell prose in another language from English, code and logs, by its script, accents and commonest words.

It misjudges single texts, short ones above all, so use it for the share of many.
"""

import re
import unicodedata

_EXAMINED_CHARACTERS = 600
_PUNCTUATION = ".,;:!?¿¡\"'“”„«»’()"
_ELISION = re.compile(r"(?:[cdjlmns]|qu)['’](?=\w\w)")
_CODE_SYMBOL = re.compile(r"[=_{}\[\]<>|\\]")
_LAST_LATIN = "\u024f"
_ENGLISH = frozenset(
    """about and are at been but can for from had has have his how it not of she should that the their there they this
    were what when which who with would you your""".split()  # noqa: SIM905
)
# Words that English, programming languages and shells also use (die, del, os, com, var, du, el) are left out.
_OTHER = frozenset(
    """aber auch auf aus bei beim bin das dem den der ein eine einem einen einer es gegen habe haben ich ihr ihre im ist
    jeden kein keine keinen mein meine meinem meinen meiner mich mir mit nach nicht noch oder seit sich sie sind und uns
    vom von wir wird wurde zu zum zur
    al como con cuando de desde ella en esta este estoy la las lo los mi mis muy para pero por porque que se soy su sus
    tengo tiene una y yo
    au aux avec ce cette chez dans depuis des elle est et il je le les ma mes mon ne nous pas qui sont suis sur un une
    vous
    che da della di gli ho mia mio nel nella sono ao das dos ele ela em eu meu minha na nas tem tenho uma um
    een heb heeft het ik mijn naar niet ook voor zijn att det ett har ikke inte jag jeg och og som til
    ale jak jest jestem nie oraz jsem ei ja olen mutta az egy nem bir bu ile ve benim
    adalah dan dari dengan ini itu saya tidak untuk yang""".split()  # noqa: SIM905
)


def is_other_language(text: str) -> bool:
    """Return whether the text's start reads as prose in a language other than English."""
    text = unicodedata.normalize("NFC", text[:_EXAMINED_CHARACTERS])
    visible = [each for each in text if not each.isspace()]
    other_script = sum(each > _LAST_LATIN and unicodedata.category(each)[0] in "LM" for each in visible)
    if other_script * 4 > len(visible):
        return True
    words = [word.strip(_PUNCTUATION) for word in text.split()]
    if len(_CODE_SYMBOL.findall(text)) * 5 > len(words):
        return False
    # A capital past the first word marks a name, such as Los Angeles or José, which says nothing of the language.
    plain = [word.lower() for word in words[:1] if word.lower() in _OTHER | _ENGLISH]
    plain += [word for word in words[1:] if word.islower()]
    other = [word for word in plain if _is_other_word(word)]
    is_varied = len(set(other)) > 1 or len(words) <= 8  # One word over and over is a variable or a log's column.
    return is_varied and len(other) * 8 >= len(words) and len(other) > sum(word in _ENGLISH for word in plain)


def _is_other_word(word: str) -> bool:
    return word in _OTHER or bool(_ELISION.match(word)) or (len(word) > 1 and word.isalpha() and not word.isascii())
