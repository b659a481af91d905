"""What a line of code, log or table looks like. Most pastes come with no fence around them."""

_STARTS = (
    r"\[?\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:|\[?\d\d:\d\d:\d\d",
    r"\[?(?:TRACE|DEBUG|INFO|WARN|ERROR|FATAL|FAIL|FAILED|PASS|PASSED)\b|npm (?:ERR!|WARN|error|warn)",
    r"(?:error|warning|fatal|panic|remote|hint)(?:\[\w{1,12}\])?: |[\w.]{0,80}(?:Error|Exception|Warning): ",
    r"Traceback \(|Caused by: |goroutine \d|File \"|at \S{1,200}+(?: \(|(?<=[\d)])\r?$)",
    r"[\w./\\@-]{1,200}+(?::\d++(?::\d++)?:|\(\d++,\d++\):)",
    r"diff --git |@@ -\d|\+\+\+ \S|--- (?:a/|FAIL|PASS)|index [0-9a-f]{6}",
    r"[$❯➜] |>|\||[─-╿⎿✓✔✗✘]|\d{1,6}+ *+[|│→]|\#!/|\#include|//|/\*",
    r"(?:def|class|func|fn|function) [\w.]{1,80}+[(:<]|(?:const|let|var) \w{1,80}+ ?[=:]",
    r"import [\w.]{1,80}+(?: as \w++)?\r?$|import [{*(\"]|from [\w.]{1,80}+ import ",
    r"[A-Za-z_][\w.\[\]]{0,80}+ ?[-+:]?= ?\S++(?:\r?$|(?<=[,(]))|\"[^\"\n]{1,80}+\": ",
    r"[\]})]++[,;]?\r?$|[\[{]\"|\[\r?$",
)
_ENDS = r".*+(?:(?<=\{)|(?<=\);)|(?<=\{\r)|(?<=\);\r))"
_LIST_ITEM = r"(?:[-*+•]|\d{1,3}[.)])[ \t]"
_FIVE_WORDS = r"[^\n=;{\#\"]{0,60}?(?<!\S)(?:[^\W\d_]{1,20}+[,.]? ){4}[^\W\d_]"
_INDENTED = rf"(?: {{4}}|\t)[ \t]*+(?!{_LIST_ITEM}|<|{_FIVE_WORDS})\S"

# A line with a fence or a triple quote in it is left for those to open. The result also goes into a verbose pattern.
MACHINE_LINE = rf"(?-x:(?=[ \t]*+(?:{'|'.join(_STARTS)})|{_INDENTED}|{_ENDS})(?!.*?(?:```|~~~|\"\"\")).*+)"
