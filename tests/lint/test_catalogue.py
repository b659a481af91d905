from support.catalogue import PAGE, catalogue


def test_the_catalogue_is_current():
    assert PAGE.read_text(encoding="utf-8") == catalogue(), "run: python tests/support/catalogue.py"
