"""Tell a speaker (`Ada: hello`) from a heading (`Support call summary: ...`) at the start of a text."""

import re

_LEADING_LABEL = re.compile(r"\s*(\w[\w.'’-]{0,30}(?: [\w.'’-]{1,30}){0,2})(?::\s|：)")
_ROLES = frozenset(
    """admin advisor agent ai analyst assistant bot buyer caller candidate chatbot client coach customer developer
    doctor engineer guest host human interviewee interviewer lead manager model moderator narrator nurse operator
    owner participant patient person rep representative seller service speaker staff student support system teacher
    technician therapist tool tutor user visitor""".split()  # noqa: SIM905 - a list would take a line a word
)
_PARTICLES = frozenset("al bin bint da de del della den der di dos du el ibn la le ten ter van von y zu".split())  # noqa: SIM905
_HEADINGS = frozenset(
    """abstract account action address agenda alert allergies allergy amount analysis answer appendix attendee
    background birthday budget bug call caution change changelog chapter city color colour comment company complaint
    conclusion config constraint contact content context cost country criteria data date deadline debug decision
    definition description detail diagnosis diet disclaimer draft due email error event example exception fact faq
    feature feedback figure file finding fixme follow-up followup fw fwd fyi goal guideline highlight history id
    idea important incident info information ingredient input insight instruction invoice issue item language lesson
    level link list location log meeting memo memory message method minute name nb note notice number objective
    observation option order outcome output overview password path phase phone plan policy preference priority
    problem procedure profile progress project ps purpose question reading reason recap recipe recommendation
    reference reminder report request requirement resolution response result review risk rule schedule scope section
    setting solution source status step subject summary symptom takeaway task ticket time timeline timezone tip
    title tldr to-do todo topic total traceback transcript type update url username version warning""".split()  # noqa: SIM905
)
_HEADINGS_ALONE = frozenset(
    """age case cc day fix from hint home job key page part price re role room tag tags to today tomorrow week
    work yesterday monday tuesday wednesday thursday friday saturday sunday""".split()  # noqa: SIM905
)
"""These are surnames too, as in `Tom Price`, or parts of one."""
_HEADING_ENDINGS = (
    *(
        "メモ",
        "まとめ",
        "要約",
        "概要",
        "件名",
        "注意",
        "備考",
        "議事録",
        "議題",
        "結論",
        "日時",
        "場所",
        "住所",
        "質問",
    ),
    *("摘要", "总结", "總結", "备注", "備註", "主题", "标题", "结论", "记录", "纪要", "时间", "地址", "问题", "提示"),
    *("요약", "메모", "제목", "참고", "주의"),
)


def leading_name(content: str) -> str | None:
    """Return the speaker of a line like `Ada: hello` or `Support agent: hello`."""
    label = _leading_label(content)
    return label if label and _is_speaker(label) else None


def checked_speaker(speaker: str | None, content: str) -> str | None:
    """Return a stored speaker, unless it is the text's heading. Release 0.1 stored those, and receipts fix them."""
    return None if speaker and speaker == _leading_label(content) and not _is_speaker(speaker) else speaker


def _leading_label(content: str) -> str | None:
    match = _LEADING_LABEL.match(content)
    return match[1] if match else None


def _is_speaker(label: str) -> bool:
    """Check for a role, one word, or words capitalized as a name is, that do not end as a heading does."""
    words = label.split()
    if len(words) > 1 and (words[-1].isdigit() or (len(words[-1]) == 1 and words[-1].isascii())):
        words.pop()  # `Speaker 2` and `Speaker B` are judged as `Speaker`, and `Step 2` as `Step`.
    last = words[-1].casefold().rstrip(".")
    if last in _ROLES:
        return True
    if {last, last.removesuffix("s")} & _HEADINGS or last.endswith(_HEADING_ENDINGS):
        return False
    if len(words) == 1:
        return last not in _HEADINGS_ALONE and any(map(str.isalpha, last)) and not last[:4].isdigit()
    return all(map(_is_name_part, words[1:] if words[0] in _ROLES else words))


def _is_name_part(word: str) -> bool:
    # `d'Arcy` has its capital inside, and many scripts have none.
    return word[0].isalpha() and (not word.islower() or word in _PARTICLES)
