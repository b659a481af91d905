from prism.text.patterns import Hit, Patterns, any_of

TABLE = Patterns({"pet": rf"\b{any_of('cat dog')}\b", "owner": r"\bmy (?P<hit>\w+)", "shout": "(?-i:HEY)", "猫": "猫"})


def test_matching_names_the_patterns_and_ignores_case_unless_told():
    assert TABLE.matching("hey, a CAT") == {"pet"}
    assert TABLE.matching("nothing") == frozenset()


def test_offsets_count_characters_whatever_their_size():
    text = "é😀\ud800 猫 my dog"
    assert [(name, text[start:end]) for name, start, end in TABLE.find(text)] == [
        ("猫", "猫"),
        ("pet", "dog"),
        ("owner", "dog"),
    ]


def test_scan_gives_hits_that_do_not_overlap():
    assert list(TABLE.scan("é my dog, a cat")) == [Hit("owner", 5, 8), Hit("pet", 12, 15)]


def test_limit():
    assert len(TABLE.find("cat " * 9, limit=2)) == len(list(TABLE.scan("cat " * 9, limit=2))) == 2
