"""Tells a login or a matrix product from an email address, and a variable from a password."""

import re

_LOOK_BACK = 256

# ----------------------------------------------------------------------------------------------------------------------
# Logins, as ssh, scp and git take them and as a shell shows them.
# ----------------------------------------------------------------------------------------------------------------------

_SSH_BEFORE = re.compile(
    r"""(?<![a-z0-9_.-])(?:
        (?:ssh|sftp|mosh|autossh|ssh-copy-id|proxyjump)
            (?:[ ]+(?:\\\n[ ]*)?--?\w\S*+(?:[ ]+(?:"[^"\n]*"|'[^'\n]*'|[^\s"'\\-]\S*+))?)*
            (?:[ ](?:into|in[ ]as|as)|(?P<to>[ ](?:in[ ])?to))?[ ]+(?:\\\n[ ]*)?(?:-J[ ]?\S+,)?
        | (?:scp|rsync)(?:[ ]+(?:\d+|(?=\S*[./~*-]\w)\S++))+[ ]+
        | ssh["'],[ ]?
        | (?:proxyjump|ssh[ _-]?(?:target|host|login|dest(?:ination)?))["']?[ ]?[:=][ ]?
    )["'`]?\Z""",
    re.IGNORECASE | re.VERBOSE,
)
_COPY_BEFORE = re.compile(
    r"(?<![a-z0-9_.-])(?:scp|rsync|sshfs|sftp|git (?:clone|push|pull|fetch|remote|submodule|ls-remote)) "
    r"(?:(?![,.] ).)*\Z"
)
_COPY_AFTER = re.compile(r":(?! [^\W\d])")
_LOGIN_AFTER = re.compile(
    r""":(?:~|/(?!/)|[\w./-]{1,200}\.git\b) | [ ][\w~/.-]{1,64}\][$#] | 's[ ]password:[ ]?(?![^\r\n])
    | :[ ]Permission[ ]denied[ ]\(""",
    re.ASCII | re.VERBOSE,
)
_URL_BEFORE = re.compile(r"://[^\s/?#,;\"']*\Z")
_SYSTEM_ACCOUNTS = {"root", "ubuntu", "ec2-user", "centos", "debian", "azureuser", "pi", "deploy", "vagrant", "ansible"}
_MACHINE = re.compile(r"[\w-]+\.[\w-]{4,}\..+|[\w-]*\d\..+\..+|.+\.(?:internal|local|lan)")


def is_login(text: str, start: int, at: int, end: int) -> bool:
    """Return whether `text[start:end]`, which has the form of an address, names an account on a machine."""
    user, host, earliest = text[start:at], text[at + 1 : end], max(start - _LOOK_BACK, 0)
    if user == "git" or (user in _SYSTEM_ACCOUNTS and _MACHINE.fullmatch(host)):
        return True
    if host in ("openssh.com", "libssh.org") and "-" in user:  # the name of a cipher
        return True
    if _LOGIN_AFTER.match(text, end) or _URL_BEFORE.search(text, earliest, at):
        return True
    if _COPY_AFTER.match(text, end) and _COPY_BEFORE.search(text, earliest, start):
        return True
    command = _SSH_BEFORE.search(text, earliest, start)
    # "Send questions about ssh to help@example.com"
    return bool(command and (not command["to"] or _MACHINE.fullmatch(host)))


# ----------------------------------------------------------------------------------------------------------------------
# The `@` operator and decorators. An ending that is no known domain is not enough: people mistype and invent them.
# ----------------------------------------------------------------------------------------------------------------------

_DOMAIN_ENDING = re.compile(
    """[a-z]{2}|com|net|org|edu|gov|mil|int|info|biz|name|pro|mobi|example|test|invalid|local|localhost|internal|corp|lan
    |app|dev|xyz|top|site|online|store|shop|tech|cloud|email|mail|blog|club|live|life|world|space|website|agency|studio
    |design|digital|media|group|company|solutions|services|systems|network|global|health|law|news|team|work|art|asia""",
    re.IGNORECASE | re.VERBOSE,
)
_MODULE = re.compile(r"(?:self|cls|np|numpy|jnp|torch|tf)\.(?!(?:com|net|org|example|co\.\w\w)\Z)")
_ARRAY_ATTRIBUTE = re.compile(r"mT|mH|weights?|bias|kernel|grad|values|transpose|conj|matrix|real|imag|data")
_EXPRESSION_BEFORE = re.compile(r"(?:(?P<name>[\w\]]+) ?[-+*/]?= ?|(?<![^\n])[ ]*return |\w\()[\w .()*/+@-]*\Z")
_NAME_GOES_ON = re.compile(r"_[a-z]|\d(?![\d ])")  # model.lm_head, net.fc1
_MAIL_NAME = re.compile(r"mail|addr|contact|user|login|owner|admin|author|sender|recipient|notify|\A(?:to|from|b?cc)\Z")


def is_expression(text: str, start: int, at: int, end: int) -> bool:
    """Return whether `text[start:end]`, which has the form of an address, is code such as `x@self.weight`."""
    left, right, after = text[start:at], text[at + 1 : end], text[end : end + 1]
    if not right.isascii() or "-" in right:
        return False
    operand, ending = right.partition(".")[0], right.rpartition(".")[2]
    if _MODULE.match(right) or _ARRAY_ATTRIBUTE.fullmatch(ending):
        return True
    if left in ("n", "t", "+", "-") and (not left.isalpha() or text.endswith("\\", 0, start)):
        return True  # a decorator in a diff, or after an escaped line feed
    if _DOMAIN_ENDING.fullmatch(ending) and not (len(ending) == 2 and _NAME_GOES_ON.match(text, end)):
        return after == "(" and len(operand) <= 2 and len(ending) == 2 and len(left) <= 4  # x@w.to(device)
    if after in ("(", "[") or _NAME_GOES_ON.match(text, end):
        return True
    before = _EXPRESSION_BEFORE.search(text, max(start - 80, 0), start)
    return bool(before and not _MAIL_NAME.search((before["name"] or "").lower()))


# ----------------------------------------------------------------------------------------------------------------------
# Variables, calls and types where a secret's value would stand.
# ----------------------------------------------------------------------------------------------------------------------

_WORDS = r"(?:_{0,2}[a-z]++(?:_[a-z]++|[A-Z][a-z]++)*+|[A-Z]++(?:_[A-Z]++)++)"
_VARIABLE = re.compile(rf"[$*&]?{_WORDS}(?:(?:\.|->){_WORDS})*")
_SECRET_NAME = re.compile(
    r"""[$:]?(?:(?:[A-Za-z]{1,20}\d{0,2}(?:[_.]|->))*|_)(?:[a-z]{1,20}(?:[A-Z][a-z]{1,20}){0,3}?(?=[A-Z]))?
    (?i:password|passwd|passphrase|pass|pwd|pw|token|key|apikey|secret|credentials?|hash)
    (?:\.(?:data|value|text)|(?<=_password)\d)?""",
    re.VERBOSE,
)
_CHOSEN_BY_A_PERSON = re.compile(r"(?i:my|super|top|very|secret.|secure|strong)")
_CALL = re.compile(
    r"""(?:[a-z_][a-z_\d]*+(?:[A-Z][a-z]++)*+|(?:[A-Z][a-z]++)++)(?:\.\w++)*+(?!\(\d+\Z)[(\[][\w.,:='()\[\]*-]*"""
)
_PLAIN_CALL = re.compile(
    r"[a-z_][A-Za-z_.]*[(\[](?:'|[a-z_.]*\Z)|(?:self|this|os|process|settings|config|args)\.|\[(?:'|\Z)"
    r"|(?:await|new|lambda|bytes|SecretStr|Optional\[\w+\])\Z"
)
_IN_CALL = re.compile(r"(?P<callee>(?<!\w)\w++)\((?:[^()]|\([^()]*+\))*+\Z")
_DECLARATION = re.compile(r"(?:\b(?:self|this|cls)\.|\b(?:let|const|var|final|val) +(?:\w+ )?)\w*\Z")
_OPERATOR = re.compile(r" (?:[+=%]|\|\||\?\?) | if .{1,80} else ")
_MEMBER_END = re.compile(r"[,;]|\s{0,40}\}")
_SETTING = re.compile(r"(?:[?&;]|--|(?<!\S)-D)[\w.-]*\Z")
_CONTEXT = 1024
_LOG_LINE = re.compile(
    r"""\W{0,2}(?:\d{4}[-/]\d\d[-/]\d\d|(?:[A-Z][a-z]{2}[ ]+\d+[ ])?\d\d:\d\d:\d\d|(?:time|ts|level)=\S+[ ]
    |(?:TRACE|DEBUG|INFO|WARN(?:ING)?|ERROR|FATAL|CRITICAL)[\]: ](?![ ]*=))""",
    re.VERBOSE,
)
_SECTION = re.compile(r"^\[[\w .:-]{1,64}\]\r?$", re.MULTILINE)
_MEMBER = re.compile(r"\.|->")
_ARGUMENT_END = re.compile(r",[ ]{0,8}(?:[\r\n#]|\Z)")
_EVENT = re.compile(r"(?i:failed|failure|denied|rejected|refused|succeeded|attempt)\Z")
_VARIABLE_WORD = re.compile(
    r".{1,3}|value|text|data|plain(?:text)?|hashed|digest|encoded|encrypted|entered|given|input|creds|auth"
)
_ROLE_OF_VARIABLE = re.compile(
    r"_|(?i:db|default|next|new|old|raw|plain|hashed|current|stored|given|entered"
    r"|access|refresh|auth|api|id|session|csrf)[_A-Z]"
)
_CODE = re.compile(
    r"^[ \t]{0,32}(?:def|class|import|from \S+ import|return|function|func|const|let|var) |\w\([^\n]{0,200}\)[:;]?$|;$",
    re.MULTILINE,
)
_BINDING = re.compile(
    r"\b(?:def|function|func|fn) \w*\([^()]*|\b(?:for|lambda|as|import) [\w, ]+|^[\w, \t]{1,80}(?= :?= )", re.MULTILINE
)
_NAME = re.compile(r"\w+")


def is_variable(cue: re.Match[str], value: str, end: int) -> bool:
    """Return whether the unquoted value after a cue such as `password=` is code. `end` is where the value ends."""
    if _PLAIN_CALL.match(value):
        return True
    text, sign, earliest = cue.string, cue["sign"], max(cue.start() - _LOOK_BACK, 0)
    value = value.partition(",")[0] if _VARIABLE.fullmatch(value.partition(",")[0]) else value
    if not sign or len(value) > 80:
        return False
    names_a_secret, is_name = bool(_SECRET_NAME.fullmatch(value)), bool(_VARIABLE.fullmatch(value))
    if not (names_a_secret or is_name or _CALL.fullmatch(value)):
        return False
    if value.startswith(("$", ":")) and names_a_secret:
        return True
    spaced = sign != ":" and f" {sign} " in cue[0]
    line = text[earliest : cue.start()].rpartition("\n")[2]
    if _SETTING.search(line) or ((names_a_secret or is_name) and _LOG_LINE.match(line)):
        return False
    is_word = value.isalpha() and value.islower()
    if call := _IN_CALL.search(text, earliest, cue.start()):
        # "failed(user=bob, password=dragon)" is how a log shows an event or an object.
        if _EVENT.search(call["callee"]):
            return _is_bound(value, text, cue.start())
        is_data = is_word and not _VARIABLE_WORD.fullmatch(value) and not _is_bound(value, text, cue.start())
        return (names_a_secret and not _CHOSEN_BY_A_PERSON.match(value)) or not is_data
    if spaced and (not is_name or _DECLARATION.search(text, earliest, cue.start()) or _OPERATOR.match(text, end)):
        return True
    if sign == ":":
        return names_a_secret and bool(_MEMBER_END.match(text, end))  # in an object, and not in YAML
    if not names_a_secret or _CHOSEN_BY_A_PERSON.match(value):
        return False
    # What is left reads the same as a line of a configuration file, so it takes a sign of code to keep it.
    if not spaced:
        is_argument = _ARGUMENT_END.match(text, end) and " " not in line.lstrip()  # on a line of its own
        if value.isupper():  # a constant, as in "api_key=OPENAI_API_KEY"
            return bool(is_argument) or not cue["password"]
        return not cue[0].isupper() and bool(is_argument or _is_bound(value, text, cue.start()))
    if _SECTION.search(text, max(cue.start() - _CONTEXT, 0), cue.start()):
        return False
    if is_word:
        return value in cue[0] or value.startswith("pw")  # "password = password"
    around = text[max(cue.start() - _CONTEXT, 0) : end + _CONTEXT]
    return bool(_ROLE_OF_VARIABLE.match(value) or _MEMBER.search(value) or _CODE.search(around))


def _is_bound(name: str, text: str, before: int) -> bool:
    """Return whether the text just before assigns this name, or has it as a parameter or a loop's variable."""
    earlier = text[max(before - _CONTEXT, 0) : before]
    return (
        any(name in _NAME.findall(binding[0]) for binding in _BINDING.finditer(earlier)) if name in earlier else False
    )
