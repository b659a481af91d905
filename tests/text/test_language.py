from concurrent.futures import ThreadPoolExecutor

import pytest

from prism.text.failures import shows_failure, tells_of_failure
from prism.text.grammar import is_order, is_question
from prism.text.language import language_of
from prism.text.parse import parse
from prism.text.pastes import split_paste
from prism.text.repeats import says_again
from prism.text.words import stem, tokenize


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("add pagination", "en"),
        ("rename the label 保存 to Save in the header", "en"),
        ("añade un botón para cerrar la sesión", "es"),
        ("o login não funciona com a senha nova", "pt"),
        ("ajoute un bouton dans la barre", "fr"),
        ("bitte die Tests nicht löschen", "de"),
        ("поиск не работает", "ru"),
        ("修复 login 页面", "zh"),
        ("ログインを直して", "ja"),
        ("로그인 고쳐줘", "ko"),
        ("أصلح هذا", None),
        ("sửa cái này đi", None),
    ],
)
def test_the_language_of_a_prompt(text, language):
    assert language_of(text) == language


def test_names_and_unspaced_scripts_fall_into_parts():
    assert tokenize("Don’t use C++ in src/user_id") == ["don't", "use", "c++", "in", "src", "user", "id"]
    assert tokenize("parseHTTPHeader", split_names=True) == ["parse", "http", "header"]
    assert tokenize("登录页ok") == ["登录", "录页", "ok"]


def test_forms_of_a_word_share_a_stem_on_every_thread():
    assert stem("failing") == stem("failed")
    assert stem("botones", "es") == stem("botón", "es")
    words = [f"{'re' * number}loading" for number in range(200)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(stem, words)) == [word.removesuffix("ing") for word in words]


@pytest.mark.parametrize(
    ("text", "order", "question"),
    [
        ("Add a legend.", True, False),
        ("Can you please add a legend?", True, False),
        ("I'd like you to remove it", True, False),
        ("why is it slow", False, True),
        ("Build fails on main.", False, False),
    ],
)
def test_order_or_question(text, order, question):
    (sentence,) = parse(text).sentences
    assert (is_order(sentence), is_question(sentence)) == (order, question)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_paste_is_set_apart_from_what_was_typed(newline):
    log = newline.join(f"10:00:0{second} ERROR no route" for second in range(4))
    assert split_paste(parse(f"why does `serve` say{newline}{log}{newline}fix it")) == (
        "why does `serve` say\nfix it",
        log,
    )


@pytest.mark.parametrize(
    ("output", "failed", "tells"),
    [
        ("2 failed, 8 passed", True, True),
        ("zsh: command not found: rg", True, True),
        ("ERROR retrying\n10 passed", False, True),
        ("0 failed, 10 passed", False, False),
        ("raise ValueError(name)", False, False),
    ],
)
def test_failure_in_output(output, failed, tells):
    assert (shows_failure(output), tells_of_failure(output)) == (failed, tells)


def test_a_prompt_said_again():
    assert says_again("Make the header sticky.", "make the header sticky!!")
    assert not says_again("make the header sticky", "make the footer sticky")
