"""Names, syntaxes and generated values, crossed."""

import random
import re
import string
import uuid

import pytest

from prism.text.secrets import find_credentials, first_credential, redact
from prism.transcript.clip import clip

ALNUM = string.ascii_letters + string.digits
PASSWORD_NAMES = [
    "password",
    "DB_PASSWORD",
    "dbPassword",
    "smtp.pass",
    "MYSQL_PWD",
    "admin-passwd",
    "PGPASSWORD",
    "Passwort",
    "senha",
]
KEY_NAMES = [
    "API_KEY_PROD",
    "SECRET_KEY_BASE",
    "ENCRYPTION_KEY",
    "APP_KEY",
    "apiKey",
    "client_secret",
    "X-Auth-Token",
    "STRIPE_KEY",
]
QUOTED = [
    "N = 'V'",
    'N: str = "V"',
    'const N: &str = "V";',
    'os.environ["N"] = "V"',
    '{"N": "V", "port": 1}',
    '{\\"N\\":\\"V\\"}',
    "'N' => 'V',",
    'N := "V"',
    "define('N', 'V');",
    'os.getenv("N", "V")',
    '<add key="N" value="V" />',
    '- name: N\n  value: "V"',
    "tool --N 'V' --verbose",
    "the N is “V”, thanks",
]
BARE = [
    "N=V",
    "export N=V && run",
    "N: V\r\nport: 1",
    "N = V",
    "N:\n  V\n",
    "- name: N\n  value: V",
    "<N>V</N>",
    "tool --N V --verbose",
    "Server=db;N=V;Encrypt=true",
    "| N | V |",
    "my N is V and it fails",
    "the N for staging: V",
    "N：V，帮我连一下",
]
NAMELESS = [
    "docker login -u ci -p V registry.test",
    "mysql -h db -u app -pV shop",
    "redis-cli -h cache -a V ping",
    "sqlcmd -S db -U sa -P V",
    "curl -s -u ada:V https://api.test",
    "echo V | docker login --password-stdin",
    "postgres://app:V@db.corp.test/app",
    "app:V@tcp(db:3306)/shop",
    "CREATE USER app WITH PASSWORD 'V';",
    "CREATE USER app IDENTIFIED BY 'V';",
    "machine api.test login ada password V",
    "db.test:5432:shop:app:V",
    'requests.get(url, auth=("ada", "V"))',
    "Cookie: theme=dark; sessionid=V; lang=en",
    "https://x.test/a?sv=2024&sig=V&sp=r",
    "Authorization: Basic V",
    "测试库的密码是V，帮我连一下",
    "パスワードは V です",
    "пароль от базы: V",
    "비밀번호: V",
    "x=${DB_PASSWORD:-V} run",
    "the design of the db password: V",
    "jwt.sign({ id }, 'V', options)",
    "SET PASSWORD FOR app = 'V';",
    "cy.get('[name=password]').type('V')",
    "here is the password DB_PASSWORD=V",
    "keytool -storepass V -list",
    "127.0.0.1:6379> AUTH V",
    "openssl pkcs12 -passout pass:V -out a.p12",
]
LOOK_ALIKES = [
    "password: z.string().min(8)",
    "the password is SHA-256 hashed",
    "the design token is color-primary-500-hover",
    "Use AKIAIOSFODNN7EXAMPLE as the sample access key in docs.",
    "password: process.env.DB_PASSWORD!,",
    "connect(user=user, password=db_password)",
    "the password is incorrect",
    "PASSWORD_MIN_LENGTH=123456",
    "max_tokens=4096",
    "mkdir -p build/x86_64 && docker run -p 8080:80 app",
    "http://localhost:5173/@vite/client",
    '"password": "Password is required"',
    "grep -E 'password|secret|token' app.log",
    "unit tests\tpass\t1m33s",
    "pass=7 fail=1",
    "password: ${DB_PASSWORD:?required}",
    "pass=$((pass+1))",
    "secret: str = Field(min_length=1, max_length=9)",
    "sources are identified by `{owner}/{repo}`",
    "DB_PASSWORD=\nDB_PORT=5432",
    'password = password.encode("latin1")',
    "const { accessToken } = response2;",
    "token: parseJWTFromURLParams",
    "INSERT INTO users (name, password) VALUES ('ada', hashed)",
    "- **Secret rotation**: twice a year",
    "escape the DB password (#88/#91), then retry",
    "see the secret [loader.py:15](src/loader.py)",
    "| wallet mnemonic | `wallet_words` |",
    "the non-secret defaults: `STAGE=dev`",
    "--pass: #2fbf71;",
    "PWD=/home/ada/app2",
    "session_id: 3f786850-e387-450f-9ab8-36ed7e6dc881",
]
REFERENCES = ["$DB_PASSWORD", "${SECRET}", "${{ secrets.TOKEN }}", "<your-key>", "xxxxxxxxxx", "********", "changeme"]


def drawn(rng, alphabet, size):
    return "".join(rng.choices(alphabet, k=size))


VALUES = {
    "letters and digits": lambda rng: drawn(rng, ALNUM, rng.randint(20, 300)),
    "hex": lambda rng: drawn(rng, "0123456789abcdef", 32),
    "base64": lambda rng: drawn(rng, ALNUM + "+/", 43) + "=",
    "uuid": lambda rng: str(uuid.UUID(int=rng.getrandbits(128))),
    "Django": lambda rng: drawn(rng, string.ascii_lowercase + string.digits + "!@#$%^&*(-_=+)", 50),
    "symbols": lambda rng: rng.choice("$#!a") + drawn(rng, ALNUM + "!@#$%^&*()\\`/[]{}?", 18) + "k",
}


def filled(form, name, value):
    return value.join(part.replace("N", name) for part in form.split("V"))


def only_masks(form, name, masked):
    before, after = filled(form, name, "\0").split("\0")
    middle = masked.removeprefix(before).removesuffix(after)
    return middle.startswith("[redacted ") and middle.index("]") == len(middle) - 1


@pytest.mark.parametrize("sort", VALUES)
def test_a_generated_value_is_masked_whole_and_warned_of_under_any_name_and_syntax(sort):
    rng = random.Random(sort)
    cases = [(form, name, VALUES[sort](rng)) for form in QUOTED + BARE for name in PASSWORD_NAMES + KEY_NAMES]
    missed = []
    for form, name, value in cases:
        masked = redact(text := filled(form, name, value))
        assert redact(masked) == masked
        if not (only_masks(form, name, masked) and find_credentials(text)):
            missed.append((text, masked))
    # Now and then chance spells a reference or a placeholder.
    assert len(missed) <= len(cases) // 100, missed


@pytest.mark.parametrize("form", NAMELESS)
def test_a_value_known_by_its_place_is_masked_whole_and_warned_of(form):
    text = form.replace("V", value := drawn(random.Random(form), ALNUM, 24))
    before, after = text.split(value)
    assert redact(text) == f"{before}[redacted {find_credentials(text)[0].kind}]{after}"


@pytest.mark.parametrize("value", ["plumtreegate", "$umm3r(2031", "Winter2031!", "a`b\\c9Zq(x"])
@pytest.mark.parametrize("form", ["N=V", "N: V", "User ID=batch;N=V;", 'N = "V"', "<N>V</N>"])
def test_a_chosen_password_is_masked_whole_and_warned_of(form, value):
    text = filled(form, "Password", value)
    assert only_masks(form, "Password", redact(text))
    assert find_credentials(text)


@pytest.mark.parametrize("text", LOOK_ALIKES)
def test_a_look_alike_is_left_alone(text):
    assert redact(text) == text


@pytest.mark.parametrize("value", REFERENCES)
def test_a_reference_is_left_alone_in_any_syntax(value):
    texts = [filled(form, name, value) for form in QUOTED + BARE for name in ("password", "API_KEY")]
    assert [text for text in texts if redact(text) != text] == []


@pytest.mark.parametrize(
    ("stored", "mended"),
    [
        ("password: [redacted password]\\*tRmQ next", "password: [redacted password] next"),
        ("SECRET_KEY = '[redacted secret value]!x(9 q'", "SECRET_KEY = '[redacted secret value]'"),
        ("pg://app:aB3/[redacted email address]/app", "pg://app:[redacted password in a URL]/app"),
        ("(password: [redacted password]).", "(password: [redacted password])."),
    ],
)
def test_the_remainder_of_a_half_masked_value_is_masked(stored, mended):
    assert redact(stored) == mended


@pytest.mark.parametrize("value", ["plumtreegatehouse", "plum-tree-gate-house", "qWzPkRtuVbXe", "Winter2031!"])
@pytest.mark.parametrize(
    "form",
    [
        "log in with password {} and look",
        "INSERT INTO users (id, password) VALUES (1, NULL), (2, '{}');",
        "name,password\nada,{}\n",
        "| user | password |\n|---|---|\n| ada | {} |",
    ],
)
def test_a_password_in_a_sentence_or_a_column_is_masked_whole(form, value):
    assert redact(form.format(value)) == form.format("[redacted password]")


def test_a_doubtful_value_is_masked_without_a_warning():
    text = "key: " + drawn(random.Random(0), ALNUM, 24)
    assert redact(text) == "key: [redacted secret value]"
    assert not find_credentials(text)


def test_a_limit_still_finds_a_credential_after_a_paste_of_look_alikes():
    text = "password = form.password\n" * 2000 + "DB_PASSWORD=Vt7qLm29xRk4"
    assert find_credentials(text) == [first_credential(text)]


@pytest.mark.parametrize("form", ["password:\n  V", "- name: API_KEY\n  value: V", "pg://app:V@db/app", "pwd='a9 V b'"])
def test_clipping_never_parts_a_value_from_its_name(form):
    text = "line\n" * 5 + form.replace("V", "Zq8Xw2Lk9Rt4Vb7N") + "\nline" * 5
    for length in range(2, len(text)):
        for padded in (text + "\nline" * 50, "line\n" * 50 + text):
            kept = redact(clip(padded, 2 * length))
            assert "Zq8X" not in kept
            assert "Vb7N" not in kept


HEX = "9f3c1a7be24d48c0" + "a5d6e8f1b2c3d4e7"
UUID = "5c1e7a90-3b2d-4f6e" + "-9a81-d07c42be13f5"
SEED = "salmon absorb noble lizard coral bubble cereal fossil elbow bamboo alley banner"


@pytest.mark.parametrize(
    ("form", "value", "is_sure"),
    [
        ("log in to staging as admin / V and look", "Maple4240#mp", True),
        ("sign in as ops / V", "Maple4240", True),
        ("use qa_runner:V to get past the login screen", "tealKettle#908", True),
        ("it asks for a password, type V", "Wombat?Cube7", True),
        ("V is the password", "Copper!Finch28", True),
        ("Password\nV", "Velvet#Radish6", True),
        ("try root with V if the key fails", "toorbeard1987", False),
        ("the app password is V, wire it into the mailer", "rjdj jarn ipqi samb", True),
        ("for smtp use V", "fbcw sgcp gojv ffnc", True),
        ("here is my datadog key V", HEX, True),
        ("heroku key V please", UUID, True),
        ("V is my Railway token", UUID, True),
        ("I made a new Snyk token, now it's V", UUID, True),
        ("fund it from wallet V", f"0x{HEX}{HEX[::-1]}", False),
        ("my metamask pk is V, test coins only", HEX + HEX[::-1], True),
        ("restore the wallet from V and list the accounts", SEED, True),
        ("github recovery code: V", "b64fd-f5651", True),
        ("2FA seed for the bot: V", "OOZJMGPFOJNPJZTY", True),
        ("the sim pin is V, send it", "7391", False),
    ],
)
def test_what_a_sentence_gives_away_is_masked(form, value, is_sure):
    before, _, after = form.rpartition("V")
    assert re.fullmatch(rf"{re.escape(before)}\[redacted [\w -]+\]{re.escape(after)}", redact(before + value + after))
    assert first_credential(before + value + after) or not is_sure


@pytest.mark.parametrize(
    "text",
    [
        '<input type=\u200b"password" class=\u200b"w-full px-4" required>',
        f'stakeToken: "0x{HEX}1a2b3c4d"',
        "upgrade to build 10.212.555.0143",
        'SORT_KEY = "ORDER#2024#a8f3c1d9"',
        "secret: kv/teams/payments/stripe2",
        "arn:aws:secretsmanager:eu-west-1:123456789012:secret:prod/db-Xk29Qa",
        f"the idempotency key {UUID} was used twice",
        f"duplicate key {UUID} in the import",
        f"the wallet's tx 0x{HEX}{HEX[::-1]} reverted",
        "log in with OAuth2Client, using next-auth@4.24.5",
        "| 4 | lint | PASS — 95.42% |",
        'Record "Schema: PASS (score: {score}/100)"',
        f"az account get-access-token --resource api://{UUID}",
        "my username is spider7002",
        'password: z.string().min(8, "Password must be at least 8 characters"),',
        "Newtonsoft.Json, Version=13.0.0.0, Culture=neutral, PublicKeyToken=30ad4fe6b2a6aeed",
        "my file starts with -----BEGIN OPENSSH PRIVATE KEY----- but paramiko wants RSA",
        "-----BEGIN PRIVATE KEY-----\nYOUR_KEY_HERE\n-----END PRIVATE KEY-----",
        "the password form must keep data when they come back",
        "make the wallet page show each coin with its name and price when the user opens that tab again",
        "pin 13 drives the led, and pin the header at 1200",
    ],
)
def test_what_only_resembles_one_is_left_alone(text):
    assert redact(text) == text


@pytest.mark.parametrize(
    "text",
    [
        """<v-text-field v-model="form.password" :type="visible ? 'text' : 'password'" />""",
        f"The merkle root for the token airdrop is 0x{HEX}{HEX[::-1]}.",
        f"(RequestToken: {UUID}, HandlerErrorCode: AlreadyExists)",
        "docker build --secret id=npmrc,src=.npmrc .",
        "tls:\n  secret: wildcard-tls-2025",
        "JWT_SECRET=at-least-32-characters-long",
        'login(email, password="testpass123")',
        f"github.com/golang-jwt/jwt v3.2.2+incompatible h1:IfV1{HEX}K8xAKAnZ=",
        "Rename the secret github-app-key-2024 to github-app-key-2025.",
        f"GET https://api.test/Listen/channel?gsessionid=RuCM{HEX}Tq&VER=8 failed",
    ],
)
def test_what_may_be_something_else_holds_no_prompt_back(text):
    assert first_credential(text) is None
