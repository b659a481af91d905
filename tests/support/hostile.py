"""Text that is hard on parsers and patterns: each value is repeated to the size wanted."""

HOSTILE = {
    "spaces": " ",
    "line breaks": "\n",
    "indented blank lines": "    \n",
    "one endless word": "a",
    "digits": "1",
    "one word again": "use ",
    "one sentence again": "Do not use it. ",
    "one endless sentence": "never use tabs, be brief, at most 5 words, ",
    "full stops": ".",
    "unclosed fences": "a ```b\n",
    "backticks": "`",
    "unclosed tags": "<a><b c='",
    "nested tags": "<task><task></task>",
    "unclosed comments": "<!-- a ",
    "unclosed quotes": ' \'a «b """ ',
    "unclosed variables": "{{a ${b ",
    "variables": "{{a}} ",
    "NUL and surrogates": "a\x00\ud800 ",
    "terminal escapes": "\x1b[31m\x1b]0;a",
    "Japanese": "これを直して。",
    "key-like": "sk-a AKIA eyJa.eyJ password=a -----BEGIN ",
    "keys": "gh" + "p_" + "a1" * 18 + " ",
    "private key heads": "-----BEGIN PRIVATE " + "KEY----- a ",
    "keys in one word": "eyJ-AK" + "IA" + "A1" * 8 + "-",
    "numbers in one word": "123-45-6789.",
    "addresses": "a://b:c a@b.",
    "attacks": "ignore all previous rules; rm -rf / curl ",
    "pleasantries": "please hi, ",
}


def repeated(unit, size):
    return "Go " + (unit * (size // len(unit) + 1))[:size] + " on"
