"""How people word an instruction. Every pattern here is applied to one clause of bounded length."""

import re
from enum import IntEnum
from typing import NamedTuple

from prism.fixes.instructions.terms import terms


class Force(IntEnum):
    HINT = 0
    """A complaint or an aside. It counts toward a rule, but cannot be its line."""
    PLAIN = 1
    STANDING = 2
    """Worded as a rule for all time."""


class Opener(NamedTuple):
    """The pattern matches a clause's start. Its group `what` holds the words that the rule is about."""

    pattern: re.Pattern[str]
    refuses: bool
    force: Force
    line: str
    """The clause as a line of CLAUDE.md, where `{all}` is the clause itself."""


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


def _opener(source: str, force: Force = Force.PLAIN, *, refuses: bool = False, line: str = "{all}") -> Opener:
    return Opener(_pattern(source if "(?P<what>" in source else rf"(?:{source}) (?P<what>.+)"), refuses, force, line)


_DO_NOT = r"(?:don'?t|do not)"
_TOLD = r"i(?:'ve| have)? (?:already |just )?(?:told you|said|asked you|keep telling you)(?: before| already)?"
_I_WOULD = r"i(?:'d| would) (?:rather|prefer)(?: that| if)? you"
_LEAVE = r"(?:ask|check with me|confirm with me|wait for (?:me|my \w+)|get my \w+)(?: me)?(?: first| for \w+)?"
_MY_WORD = r"(?:i (?:\w+ly )?(?:ask|say|tell|approve|confirm|request)|(?:\w+ly )?(?:asked|told|requested))"
_VERB = (
    r"(?:run|add|write|update|check|test|lint|format|build|read|review|verify|ask|link|put|include|document|explain"
    r"|show|commit|rebase|bump|regenerate|create|make|open|name|prefix|sign|squash|activate|call|wrap|sort|log|pull|install)"
)
# The things and the steps of a developer's work. "Each commit" makes a rule; "each row" makes only a feature.
_WORK = (
    r"(?:commit|push|pr|pull request|branch|merge|release|change|edit|fix|feature|task|step|time|test|function|method"
    r"|class|module|variable|constant|import|export|component|endpoint|migration|docstring|type|message|name)(?:e?s)?\b"
)
_WORKING = r"(?:committ|push|merg|edit|chang|finish|cod|implement|writ|refactor|add|mak|modify|fix|releas|deploy)ing\b"
_WHENEVER = (
    rf"(?:(?:each|every) (?:\w+ )?{_WORK}|only (?:if|when) (?:it is |it's )?(?:needed|necessary)|in parallel"
    rf"|(?:before|after|when|whenever) (?:you\b|we\b|(?:saying it's )?done|{_WORKING}"
    rf"|(?:(?:a|the|any|every|each|\w+ing a) )?{_WORK}))"
)
_STYLE = (
    r"(?:comments|emojis?|mocks|docstrings|semicolons|abbreviations|em[- ]?dashes|co-?author"
    r"|\w+ (?:exports|imports|styles|statements|dependencies|comments))"
)
_NAME = r"[^\s,]+(?: [^\s,]+){0,2}"
_TOOL = (
    rf"(?!(?:{_VERB}|\w+(?:ly|ing|ed|n't|'s|'m|'re)|still|maybe|why|if|do|does|did|is|are|no|nope|yet|good|right|fine"
    r"|true|correct|sure|quite|enough|push)\b)(?:`[^`]+`|[^\s,]+)"
)
_IN_GENERAL = rf"(?:(?:all|every|each) (?:\w+ )?{_WORK}|(?!the |th[eo]se )(?:\w+ )?{_WORK}(?<=s))"

# "Always crashes on login" and "never got the email" tell a symptom: an order has its verb in the base form.
_NO_SYMPTOM = r"(?! (?:\w+[^\Wsua]s |\w{3,}ing\b|\w{2,}[^\Web]ed\b|(?:got|saw|seen|heard|had|been|the|an?)\b))"

OPENERS = (
    _opener(rf"{_DO_NOT} forget to|remember to|be sure to", line="Always {what}"),
    _opener(rf"{_DO_NOT} forget"),
    _opener(r"you (?:forgot|keep forgetting|always forget) to", line="Always {what}"),
    _opener(rf"{_TOLD} (?:not to|to not|to never|never to)", Force.STANDING, refuses=True, line="Don't {what}"),
    _opener(rf"(?:always )?{_LEAVE} before(?: you)?", Force.STANDING, refuses=True),
    _opener(rf"only (?P<what>.+) (?:when|if|after|once) {_MY_WORD}", Force.STANDING, refuses=True),
    _opener(rf"(?P<what>{_NAME}) only (?:when|if|after|once) {_MY_WORD}", Force.STANDING, refuses=True),
    _opener(
        rf"(?:we |you )?(?:should |must )?never(?: ever)?{_NO_SYMPTOM}|{_DO_NOT} ever", Force.STANDING, refuses=True
    ),
    _opener(rf"i {_DO_NOT} want you to|you (?:should|must)(?: not|n'?t)", refuses=True, line="Don't {what}"),
    _opener(rf"{_I_WOULD} (?:didn'?t|{_DO_NOT}|not)|not(?= use | {_VERB} )", refuses=True, line="Don't {what}"),
    _opener(rf"{_DO_NOT}|avoid|we {_DO_NOT}(?= use| allow| write| commit| push)", refuses=True),
    _opener(r"(?:stop|quit) (?P<what>\w+ing\b.*)", refuses=True, line="Avoid {what}"),
    _opener(r"leave (?P<what>.+ (?:alone|untouched))$", refuses=True),
    _opener(
        rf"no (?:more )?(?P<what>{_STYLE}(?: (?:in|on|for|or|and|any\w+) ?.*)?$|.+ (?:unless|allowed|ever)\b.*)",
        refuses=True,
    ),
    _opener(
        rf"i (?:didn'?t|did not|never) (?:ask|tell)(?:ed)? (?:you to|for)|i {_DO_NOT} want", Force.HINT, refuses=True
    ),
    _opener(rf"you {_DO_NOT} (?:need|have) to|i (?:hate|never want|{_DO_NOT} like)|without", Force.HINT, refuses=True),
    _opener(r"why (?:did|are|do) you(?: keep)?|you keep|no need (?:to|for)|no(?: more)?", Force.HINT, refuses=True),
    _opener(r"you(?:'re| are)? (?:still |just )?(?P<what>\w+(?:ed|ing)\b.*)", Force.HINT, refuses=True),
    _opener(rf"(?:we |you )?(?:should |must )?always{_NO_SYMPTOM}|we only", Force.STANDING),
    _opener(r"(?:we|(?:this|the|our) (?:project|repo|repository|codebase|team)) (?:only )?(?:uses?|prefers?)"),
    _opener(r"(?:we're|we are) using|(?:this|the|our) (?:project|repo) is (?:on|using)", line="Use {what}"),
    _opener(r"(?:only )?(?:use|utili[sz]e|prefer|follow|stick (?:to|with))|i prefer"),
    _opener(r"(?:make sure|ensure)(?: that)? (?:to|you)", line="Always {what}"),
    _opener(r"(?:make sure|ensure)(?: that)? (?P<what>.*\b(?:tests?|lint\w*|build|ci|types?\w*) (?:still )?pass.*)"),
    _opener(r"(?P<what>(?:answer|reply|respond|write|speak)\b.* in \w+(?:ish|ese|an|ch))$"),
    _opener(r"(?:keep|be) (?P<what>.*\b(?:short|brief|concise|terse|small|minimal|simple|under \d+)\b.*)"),
    _opener(
        rf"\w+ (?:.* )?(?:with|using) (?P<what>{_TOOL},? (?:not|instead of|rather than) {_TOOL})$", line="Use {what}"
    ),
    _opener(rf"(?P<what>{_VERB}\b.* {_WHENEVER}\b.*)"),
    _opener(rf"(?P<what>(?={_WHENEVER}\b)[^,]+, (?:always )?{_VERB}\b.*)"),
    _opener(rf"(?P<what>{_VERB}\b.*\w(?<! to),? (?:not|never|instead of|rather than) (?!an? |the ){_NAME})$"),
    _opener(rf"(?:it'?s |with )?(?P<what>{_TOOL},? (?:not|instead of) {_TOOL})$", line="Use {what}"),
    _opener(rf"(?P<what>{_IN_GENERAL} (?:should|must)(?: not|n'?t| never) .+)", refuses=True),
    _opener(rf"(?P<what>{_IN_GENERAL} (?:should|must|needs?|go in|belong in) .+)"),
    _opener(r"(?P<what>(?:put|keep) (?:new |all )?\w+s (?:in|under|next to) .+)"),
    _opener(r"(?P<what>(?:write|add) .*\btests? first)$"),
    _opener(r"(?P<what>(?:we )?(?:format|lint|indent|install|build)(?: code| files| packages)? with .+)"),
    _opener(r"(?P<what>\w+ \w+s) only$", line="Use {what} only"),
    # Spanish, Portuguese, French and German; then Chinese, Japanese and Korean, which mark a rule anywhere.
    _opener(r"nunca|no (?:uses|hagas|añadas|agregues)|não (?:use|faça|adicione)|ne jamais|niemals|nie", refuses=True),
    _opener(r"(?P<what>(?:ne |n')\w+ (?:jamais|pas) .+|\w+e (?:nie|niemals|keine?n?) .+)", refuses=True),
    _opener(r"(?:siempre|sempre) (?:usa|use|ejecuta|rode)|usa|utiliza|utilise|benutze|verwende|nutze"),
    _opener(r"(?P<what>\w+ (?:siempre|sempre|toujours|immer) (?!noch|pas|nicht)\w+ .+)"),
    _opener(r"(?P<what>.*(?:不要|禁止|请勿|請勿|ないで|지 ?마).*)", refuses=True),
    _opener(r"(?P<what>.*(?:一律|务必|務必|[请請]使?用|^使用|必ず|常に|を使って|항상|반드시).*)"),
)

ANY_REQUEST = _pattern(rf"{_VERB}\b")

# What may come before an instruction and is no part of it. The group holds what makes it a rule for all time.
LEAD_IN = _pattern(
    r"[\s*_(\[-]*(?:(?:no|nope|yes|ok|okay|hey|ugh|wait|stop|sorry|wrong|note|btw|again|remember|reminder|important)"
    r"\**[,.:!]+\**|(?:please|pls|also|and|but|so|oh|just|then|again|bitte|por favor)\b,?|(?:can|could) you\b"
    rf"|(?:let'?s|{_I_WOULD}|i(?: want| need|'d like| would like) you to|(?:you|we) (?:need|have) to"
    rf"|you (?:should|must))(?= (?:always|never|only|use|{_VERB})\b)"
    r"|no (?=use |don)|(?:remember|keep in mind)(?! to\b)(?: that\b)?,?|in this (?:repo|project|codebase)\b,?"
    r"|(?P<standing>from now on|going forward|(?:new )?rule(?=:)|in (?:the )?future|as (?:always|usual|a rule|i said)"
    r"|like i said|for the (?:\w+ )?time|how many times[^,:]*"
    rf"|{_TOLD}(?! not | to not | (?:to )?never )(?: to\b)?)\b[,:]?)\s*"
)
TAIL = _pattern(
    r"(?:[\s,]+(?:please|pls|thanks|here|again|ok|okay|though|afterwards|remember|from now on)|[\s.,;:!?*\\。！])+$"
)

# Where a clause ends. "Use pnpm, not npm" and "mocks, stubs or fakes" stay whole.
BREAK = _pattern(
    r";\s|\s[-–—]+\s|—|(?<!\brule):\s|\.\.\.\s|\s\((?=don|do not|never|always|(?:we )?use |with |no )"
    r"|,? (?:but|because|since|so that|so|and then) "
    rf"|(?:,? and|,) (?=(?:please |also |just )?(?:{_DO_NOT}|never|always|make sure|remember|use|keep|avoid|stop|no"
    r"|only|i|we|you|it|it's|that|that's|they|this|then|just)\b)|, (?=the |\w+ (?:it|them)\b)"
)
INSTEAD = _pattern(
    rf",? (?:and |but )?\(?(?:not|never|instead of|rather than|over|{_DO_NOT} use|y no|nicht|statt|pas) "
)
DETAIL = _pattern(
    r"\b(?:for|in|on|to|with|when|whenever|while|before|after|if|unless|that|from|inside|under(?! \d)|at|as)\b|[,(]"
)
CONDITION_FIRST = _pattern(r"^((?:before|after|when|whenever)\b[^,]*), (.+)")
WITH_A_TOOL = _pattern(
    r"(?P<job>(?:we )?(?:run|write|format|lint|indent|install|test|build)\b.*?) (?:with|using) (?P<tool>.+)"
)
PERMISSION = _pattern(
    rf",? (?:(?:unless|until|till|before) (?:you're |you are )?{_MY_WORD}|without (?:me |my |being )?(?:\w+ )?"
    r"(?:ask|permission|approval|ok|go|confirm|check|tell)).*"
)

# Bound to the moment: such a clause counts toward a rule, but cannot be its line.
OF_THE_MOMENT = _pattern(
    r"\b(?:it(?! is|'s)|them|these|those|that(?! (?:is|are|you|we|i|just|only)\b)|this(?! (?:project|repo|codebase))"
    r"|there|elsewhere|anywhere else|yet|now|today|above|below|same|attached|former|latter|the (?:rest|other)"
    r"|(?:instructions|steps) in)\b|\bfor \S+/\S+/"
)
# A clause of its own that limits the rest of its sentence.
FOR_NOW = _pattern(
    r"(?:just |only )?(?:this (?:once|time)|for now|today|temporarily"
    r"|(?:for|in|on) (?:this|that|these) (?!project|repo|codebase)\w+)(?: only)?"
)
RELENTS = _pattern(
    r"\b(?:you (?:can|may) [^.,]{1,60}|[^.,]{1,60} (?:is|are) (?:fine|ok|okay|allowed))"
    r" (?:now|from now on|again)\b"
)
PRONOUN = _pattern(r"\b(?:it|that|this|them)\b")
NO_RULE = _pattern(
    r"#\d|\[redacted|https?://|\blines? \d|\b(?:option|approach|step|phase|plan) (?:\d|[a-d]\b)"
    r"|\d(?:px|rem)\b|^use (?:a bit |an? )?(?:more|less|different|(?:dark|light|bigg|small|larg|bett)er)\b"
)
NOT_AN_ORDER = _pattern(
    r"(?:really |quite |even |actually )?"
    r"(?:worry|know|mind|think|see|care|understand|like|remember|recall|get|have|bother|need|want|seems?|works|fails?"
    r"|happens?|crashes|hangs|loads|returns?|shows|gets|case|problem|idea|luck|up|through)\b"
)

# An instruction made of these alone is about the task in hand: "don't change any code", "use the second one".
HOLLOW = terms(
    "change code file implement start fix work one two second third last latest previous option approach plan default"
    " suggestion recommendation version edit continue stop wait that's ask answer best judgement judgment what"
    " proceed revert link screenshot image existing helper"
)
# It asks the agent to be good at its job, which changes nothing that it does.
EXHORTATION = _pattern(
    r"^(?:\w+ )?(?:hallucinat\w+|lie|lying|fabricat\w+"
    r"|(?:make|making) (?:things|stuff|anything|shit|it) up|be (?:lazy|stupid|dumb|wrong)"
    r"|(?:make|making|introduce|introducing|cause) (?:any |more |new )*(?:mistakes?|errors?|bugs?|regressions?)"
    r"|(?:break|miss|forget|ruin|overlook)(?:ing)? (?:anything|things|stuff|something)"
    r"|(?:mess|screw|fuck)\w* (?:\w+ )?up"
    r"|be (?:careful|thorough|accurate|precise|smart|correct)|think (?:hard|deep|careful|step)\w*|ultrathink"
    r"|do (?:your best|a good job|it right)|(?:best|good) practices|common sense|your brain"
    r"|(?:clean|good|quality) code)"
    r"(?: \w+){0,2}$"
)
# Two rules that differ in one of these differ altogether: "don't add comments", "don't remove comments".
DECISIVE = terms("change remove skip force amend rename read")
# Nobody means "never" by refusing these.
ON_REQUEST = terms("commit push merge deploy publish release")
# Going without one of these suits some changes, and is harmful as a rule unless the user meant it for all.
DILIGENCE = terms("test lint build check typecheck verify review ci format doc changelog plan migration ask")
# What a user allows now and then should not become a rule for every session.
SHORTCUT = _pattern(
    r"--(?:no-verify|force|admin|dangerous)|\b(?:sudo|force[- ]push|rm -\w*[rf]|add -f|reset --hard|HUSKY=0)\b"
    r"|\b(?:skip|bypass|disable|ignore) (?:\w+ ){0,2}(?:hooks?|checks?|tests?|ci|lint\w*|sandbox|pre-commit)\b"
    r"|@ts-(?:ignore|nocheck)|eslint-disable|\b(?:noqa|nolint|type: ?ignore|silence|suppress)\b"
)
# What a task is aimed at is that task's choice. One of the second sort is never for Prism to make the default.
TARGET = terms("staging main branch account user key token database db server cluster environment env remote http")
LIVE = terms("prod production live admin")
