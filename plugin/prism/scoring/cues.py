"""What a prompt asks for or reports, beyond the kind and scores that the coach gives it."""

from prism.text.parse import parse
from prism.text.patterns import Patterns, any_of

_CHECKS = r"(?:tests?|specs?|suite|build|lint(?:er|ing)?|type[- ]?check\w*|checks|ci|e2e|pytest|jest|vitest|mypy|tsc)"

_CUES = Patterns(
    {
        "asks_check": any_of(
            [
                rf"\b(?:run|re-?run|add|write|fix|update|with)\b[^.\n]{{0,30}}\b{_CHECKS}\b",
                rf"\b{_CHECKS}\b[^.\n]{{0,20}}\b(?:pass\w*|green|succeeds?)\b",
                r"\b(?:test|try) (?:it|this|that|them|the|if|whether)\b",
                r"\b(?:verif(?:y|ication)|validate|tdd|double[- ]check)\b",
                r"\b(?:make sure|check|confirm|ensure)\b[^.\n]{0,30}\b(?:works?|working|compiles?|builds?)\b",
                r"\b(?:teste[rnsz]?|pruebas?|verifi(?:ca|que|e[rz])\w*)\b|vérifi|überprüf",
                "测试|測試|验证|驗證|テスト|検証|테스트|검증|тест|провер",
            ]
        ),
        "asks_review": any_of(
            [
                r"(?:^/\S*|^|[\s/(])(?:code-)?(?:review|audit|critique)(?:ed|ers?|s|-loop)?(?:$|[^\w./-]|\.(?:\s|$))",
                r"\b(?:double[- ]check|sanity[- ]check|second opinion|walk me through)\b",
                r"\b(?:show|read|see|check|explain|at)\b[^.\n]{0,15}\b(?:diff|changes)\b",
                r"\b(?:pr|copilot|bugbot|reviewer'?s?) (?:comments?|feedback)\b",
                r"\b(?:revis(?:a|e[rz]?|ión|ão)|relis|relire)\b",
                "审查|審查|检查|檢查|レビュー|리뷰|검토|ревью",
            ]
        ),
        "doubts": any_of(
            [
                r"\bwhy\b|\bare you sure\b|\bwhat about\b|\binstead\b|\brather\b|\brevert\b|\bconcern",
                r"\b(?:do|did|should|could|can) (?:we|you) (?:really|even|still|not|need)\b",
                r"\b(?:is|does|should|would|could)n'?t (?:it|we|this|that|the)\b",
                r"\bi (?:don'?t|do not) (?:like|think|want|see)\b|\bi(?:'d| would) (?:prefer|rather)\b",
                r"\b(?:warum|pourquoi|por qu[eé])|为什么|為什麼|為何|なぜ|왜|почему",
            ]
        ),
        "names_code": r"`[^`\n]+`|(?-i:\b[a-z]+[A-Z]\w+|\b[a-z]+_[a-z_]+\b)|\blines? \d|\.\w{1,4}:\d|\w\(\)",
        "tried": any_of(
            [
                r"\bi(?:'ve| have| just)* (?:tested|tried|ran|checked|verified)\b",
                r"\b(?:it|that|this|all|everything) (?:now )?work(?:s|ed)\b|\bworks (?:now|fine|great|well)\b",
                r"\bseems to work\b|\bworking now\b",
            ]
        ),
        "fails": any_of(
            [
                r"\b(?:still|now)\b[^.\n]{0,30}\b(?:fail\w*|broken|errors?|wrong|crash\w*|getting)\b",
                r"\b(?:does|did|is|was)(?:n'?t| not) (?:work|chang|updat|load|render|show)\w*",
                r"\b(?:failing|failed|traceback|exception)\b|\berror:|\b(?:this|an|following) error\b",
            ]
        ),
        "asks_agents": r"\bsub-?agent|\bin parallel\b|\bparalleli[sz]e|\b(?:use|with|spawn)\b[^.\n]{0,30}\bagents?\b",
        "adds_goal": any_of(
            [
                r"(?:^|[.!?,\n] ?)(?:and )?(?:also|plus|additionally|separately|meanwhile)\b",
                r"\b(?:by the way|btw|while (?:you|we)|before (?:we|that|you)|after that|another thing|one more thing)",
                r"\b(?:(?:can|could) (?:you|we)|let'?s) also\b",
            ]
        ),
        "standing_rule": r"\bfrom now on\b|(?:^|[.!?,\n] ?)(?:always|never) (?:use|run|add|write|commit|push|ask)\b",
    }
)

# The agent's first words show that it was corrected, however mildly the developer put it.
CONCESSIONS = Patterns(
    {
        "concedes": any_of(
            [
                r"\byou(?:'re| are| were) (?:\w+ )?(?:right|correct)\b|\bgood catch\b",
                r"\bmy (?:mistake|bad|apologies|error)\b|\bsorry\b",
                r"\bi (?:apologi[sz]e|misunderstood|missed|forgot)\b",
                "抱歉|你说得对|你說得對|申し訳|すみません|죄송|맞습니다",
                "tienes razón|du hast recht|as raison|avez raison",
            ]
        )
    }
)

_PASTED_TOO = frozenset({"names_code", "fails"})


def find_cues(text: str) -> frozenset[str]:
    """A pasted log can name code and show a failure, but it asks for nothing."""
    cues = _CUES.matching(text)
    if "\n" in text and cues - _PASTED_TOO:
        return cues & (_PASTED_TOO | _CUES.matching(parse(text).prose))
    return cues
