"""Whether a name suggests a secret, and how strongly."""

import re
from enum import Enum, auto
from functools import lru_cache

from prism.text.patterns import any_of


class Strength(Enum):
    PASSWORD = auto()
    """A person may have chosen the value, so even a word can be one."""
    SECRET = auto()
    """The same, but the value is often only the name of a stored secret."""
    KEY = auto()
    """A machine made the value."""
    WEAK = auto()
    """The name has other meanings, so only a long random value counts."""


_FOREIGN_PASSWORD = any_of("""
    passwort kennwort contraseña contrasena contrasenya clave senha palavra-passe mot[\\x20_-]de[\\x20_-]passe mdp
    wachtwoord lösenord losenord passord adgangskode salasana hasło haslo heslo jelszó parola şifre sifre lozinka geslo
    kata[\\x20_]sandi mật\\x20khẩu парол[ьяе]м? κωδικός סיסמה كلمة\\x20(?:المرور|السر) رمز\\x20عبور पासवर्ड รหัสผ่าน
    密码 密碼 口令 パスワード 暗証番号 비밀번호 패스워드 비번 암호
""")
_FOREIGN_KEY = any_of("""
    schlüssel geheimnis secreto segredo chave llave clé chiave jeton sleutel klucz anahtar[ı]? ключ токен секрет
    密钥 密鑰 秘钥 金鑰 私钥 令牌 凭证 キー トークン シークレット 秘密鍵 토큰 시크릿 키
""")
FOREIGN = f"(?:{_FOREIGN_PASSWORD}|{_FOREIGN_KEY})"
STEM = any_of(
    "p[a4@]s[sw] pw psw psk pin secret token key cred auth sig sess sid salt pepper appid jwt _pat"
    f" mnemonic phrase {FOREIGN}"
)
"""A part of every name that `strength_of` accepts, to search for."""

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_KEY_USE = any_of("""
    api access secret private priv auth signing sign master encryption encrypt enc app application client consumer
    license licence service subscription account admin shared hmac aes jwt session deploy webhook crypto cipher write
    role server storage integration ingest functions? preshared activation recovery security
""")
# The first row that matches the name's words decides.
_STRENGTHS = tuple(
    (re.compile(rf"\b(?:{words})\b"), strength)
    for words, strength in (
        (
            r"(?:\w*pass(?:wordnya|phrase|code)|\w*pas{1,3}w(?:or|ro|o|r)?d|\w{0,5}pwd|(?:root|bind|db)?pw|pswd?|psk|mnemonic)"
            r"|(?:seed|recovery|secret|backup|wallet) phrase",
            Strength.PASSWORD,
        ),
        (
            r"(?!(?:by|com|sur|over|under|sub|tres|encom|\w*(?:band|low|high|render|multi))pass)\w*pass"
            r"|masterauth|\bpin(?: code)?$",
            Strength.PASSWORD,
        ),
        (r"\w*secret(?:key)?|(?<=\w )(?:salt|pepper)$", Strength.SECRET),
        (rf"(?:\w*token|\w*{_KEY_USE} ?keys?|credentials?|creds|authorization|jwt|pat)", Strength.KEY),
        (
            r"(?:\w*keys?|o?auth|sig|signature|signing|\w*sess(?:ion)?(?: ?id)?|sid|salt|pepper|appid|tokens|secrets)",
            Strength.WEAK,
        ),
    )
)
# After the telling word, these make it the name of something about the secret.
_ABOUT = re.compile(
    r"\b"
    + any_of("""
    file filename path dir url uri endpoint name names id ids arn ref type kind length len size min max count limit
    ttl expiry expires expiration timeout lifetime age at field input label placeholder hint header prefix suffix
    policy regex pattern format algorithm alg method mode provider version enabled required error message msg text
    title reset changed strength rounds env var stdin command cmd helper store manager location usage budget address
    rate through param authentication encoder? decode encryption user username fingerprint alias selector
    class icon color rules? validation prompt program mint contract
""")
    + r"s?\b"
)
# Before it, these give it another meaning.
_OTHER_MEANING = re.compile(
    r"\b"
    + any_of("""
    public pub publishable site design color max min num next page continuation idempotency primary foreign sort
    partition cache row object routing translation host gpg eos bos pad unk cancellation first second render shadow
    forgot show has is use existing hashed commit request public\x20key
""")
    + r" $"
)
# A host, a site or a cache has a password like any other.
_NO_PASSWORD = re.compile(r"\b(?:max|min|forgot|show|has|is|use|existing|hashed|first|second|render|shadow) $")
_LEET = re.compile(r"(?i)p[a4]ssw0rd|p4ssword")
_PUBLIC = re.compile(r"PUB|SITE|GPG|IDEMPOTENCY|COMMIT")
_IS_FOREIGN_PASSWORD = re.compile(f"(?<![a-z]){_FOREIGN_PASSWORD}(?![a-z])")
_IS_FOREIGN_KEY = re.compile(_FOREIGN_KEY)


def is_about(words: str) -> bool:
    """Whether the words after a name turn it to something else, as "policy" does "password"."""
    return bool(_ABOUT.match(words.lstrip()))


@lru_cache(maxsize=2048)
def strength_of(name: str, before: str = "") -> Strength | None:
    """`before` is the word that stands before the name, as in "API key" or "design token"."""
    if _IS_FOREIGN_PASSWORD.search(name.lower()):
        return Strength.PASSWORD
    if _IS_FOREIGN_KEY.search(name.lower()):
        return Strength.KEY
    if name in ("PWD", "OLDPWD", "PASS", "passwd", "NOPASSWD"):  # also the shell's folder, a test's result and a file
        return Strength.SECRET if name != "OLDPWD" else None
    own = " ".join(_WORD.findall(_LEET.sub("password", name))).lower().partition(" for ")[0]
    words = f"{before.lower()} {own}"
    is_about_one = False
    for pattern, strength in _STRENGTHS:
        for found in pattern.finditer(words):
            if found.end() <= len(before):
                continue
            if _ABOUT.search(words, found.end()):
                is_about_one = True
                continue
            if is_about_one and strength is Strength.WEAK:
                return None
            is_chosen = strength in (Strength.PASSWORD, Strength.SECRET)
            other = (_NO_PASSWORD if is_chosen else _OTHER_MEANING).search(words, 0, found.start())
            if other and (strength is not Strength.PASSWORD or other.start() > len(before)):
                # A variable's first word is often a service's name, as in RENDER_API_KEY.
                return Strength.WEAK if name.isupper() and "_" in name and not _PUBLIC.search(name) else None
            return strength
    return None
