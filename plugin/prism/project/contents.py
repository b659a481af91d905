"""The search index of what a project's files contain, kept by tantivy. It stores counts of terms, and no text."""

import os
import re
import stat
import time
import zlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import tantivy
from tantivy import Occur, Query

from prism.project.files import read_start
from prism.project.history import History
from prism.project.index import path_checksum, squeezed
from prism.project.sorts import Sort, may_read, sort_of
from prism.project.terms import pairs_of, term_of, terms_of
from prism.project.toolchain import language_of
from prism.text.secrets import redact

FIELDS = ("text", "pairs", "path", "defined", "commits")

Ledger = dict[str, int]
"""For each file in the index, a checksum of the state in which it was read."""

_DEFINITION = re.compile(
    r"\b(?:def|class|func|fn|fun|function|interface|struct|enum|type|trait|const)"
    r"[ \t]++(?:\([^()\n]{1,80}\) )?(\w{4,60})"
)
_PROJECT_CHARACTERS = 150_000_000
_CODE_CHARACTERS = 100_000
_OTHER_CHARACTERS = 10_000
_WRITER_BYTES = 30_000_000
_MOST_DEFINERS = 2
_MOST_POSTINGS = 100_000


class Hit(NamedTuple):
    score: float
    checksum: int
    size: int
    sort: Sort


class Contents:
    """Searching is thread-safe, and sees the index as it was when this was opened or last updated."""

    def __init__(self, folder: Path | None = None) -> None:
        """With no folder, the index is in memory. Raises `ValueError` for a damaged one."""
        builder = tantivy.SchemaBuilder()
        for field in FIELDS:
            builder.add_text_field(field, tokenizer_name="whitespace", index_option="freq")
        for field in ("file", "sorted_as", "names"):
            builder.add_text_field(field, tokenizer_name="raw", index_option="basic")
        for field in Hit._fields[1:]:
            builder.add_unsigned_field(field, fast=True)
        self._schema = builder.build()
        self._index = tantivy.Index(self._schema, str(folder) if folder else None)
        self._index.config_reader("manual")
        self._searcher = self._index.searcher()

    def __len__(self) -> int:
        return self._searcher.num_docs

    def defines(self, name: str) -> bool:
        return self._searcher.doc_freq("names", term_of(squeezed(name))) > 0

    def definers(self, name: str) -> list[int]:
        """The checksums of the paths of a few files that define it, in any spelling."""
        hits = self._searcher.search(self._term("names", term_of(squeezed(name))), _MOST_DEFINERS, count=False).hits
        return [int(each or 0) for each in self._searcher.fast_field_values("checksum", [at for _, at in hits])]

    def search(
        self, wanted: Mapping[tuple[str, str], float], bonuses: Mapping[Sort, float], limit: int = 60
    ) -> list[Hit]:
        """The best files by BM25, given a weight for each field and term, and points to add for each sort of file."""
        counts = {key: count for key in wanted if (count := self._searcher.doc_freq(*key))}
        clauses, postings = [], 0
        # In a large project the commonest terms would take most of the time, and they count for least.
        for key in sorted(counts, key=counts.__getitem__):
            if postings > _MOST_POSTINGS:
                break
            postings += counts[key]
            clauses.append((Occur.Should, Query.boost_query(self._term(*key), wanted[key])))
        extras = [
            (Occur.Should, Query.const_score_query(self._term("sorted_as", sort.name), points))
            for sort, points in bonuses.items()
        ]
        query = Query.boolean_query([(Occur.Must, Query.boolean_query(clauses)), *extras])
        hits = self._searcher.search(query, limit, count=False).hits
        columns = (self._searcher.fast_field_values(field, [at for _, at in hits]) for field in Hit._fields[1:])
        return [
            Hit(score, int(checksum or 0), int(size or 0), Sort(int(sort or 0)))
            for (score, _), checksum, size, sort in zip(hits, *columns, strict=True)
        ]

    def update(
        self, root: Path, files: Mapping[str, os.stat_result], history: History, ledger: Ledger, deadline: float
    ) -> int:
        """Bring the index and `ledger` up to date with `files`. Returns how many the deadline left unread."""
        stamps = {path: _stamp(found, history.subjects.get(path, "")) for path, found in files.items()}
        gone = ledger.keys() - stamps.keys()
        changed = [path for path, stamp in stamps.items() if ledger.get(path) != stamp]
        if not gone and not changed:
            return 0
        share = _share([found.st_size for path, found in files.items() if may_read(path)])
        writer = self._index.writer(_WRITER_BYTES, 1)
        for path in gone:
            writer.delete_documents_by_term("file", path)
            del ledger[path]
        unread = len(changed)
        for path in sorted(changed, key=sort_of):
            if path in ledger:
                writer.delete_documents_by_term("file", path)
            writer.add_document(_document(root, path, files[path], history, share))
            ledger[path] = stamps[path]
            unread -= 1
            if time.monotonic() > deadline:
                break
        writer.commit()
        writer.wait_merging_threads()
        self._index.reload()
        self._searcher = self._index.searcher()
        return unread

    def _term(self, field: str, term: str) -> Query:
        return Query.term_query(self._schema, field, term, "freq" if field in FIELDS else "basic")


def is_defined_in(file: Path, name: str) -> bool:
    """In just that spelling, which the index does not keep."""
    return name in _DEFINITION.findall(read_start(file, _CODE_CHARACTERS))


def _stamp(found: os.stat_result, subjects: str) -> int:
    return zlib.crc32(f"{found.st_ctime_ns} {found.st_mtime_ns} {found.st_size} {subjects}".encode())


def _share(sizes: Sequence[int]) -> int:
    """How much of each file can be read, for all of them together to keep within the limit."""
    share = _CODE_CHARACTERS
    while sum(min(size, share) for size in sizes) > _PROJECT_CHARACTERS:
        share = share * 2 // 3
    return share


def _document(root: Path, path: str, found: os.stat_result, history: History, share: int) -> tantivy.Document:
    is_code, text = language_of(path) is not None, ""
    if stat.S_ISREG(found.st_mode) and may_read(path):  # a link may lead out of the project
        most = share if is_code else min(share, _OTHER_CHARACTERS)
        text = read_start(root / path, most)
        # Half of a secret would not be known for one.
        text = "" if "\0" in text else redact(text if len(text) < most else text.rpartition("\n")[0])
    terms, names, sort = terms_of(text), _DEFINITION.findall(text) if is_code else [], sort_of(path, text)
    document = tantivy.Document(
        text=" ".join(terms),
        pairs=" ".join(pairs_of(terms)) if is_code else "",
        path=" ".join(terms_of(os.path.splitext(path)[0])),  # noqa: PTH122 - a Path for each file is slow
        defined=" ".join(terms_of(" ".join(names))),
        commits=history.subjects.get(path, ""),
        names=[term_of(squeezed(name)) for name in set(names)],
        file=path,
        sorted_as=sort.name,
    )
    document.add_unsigned("checksum", path_checksum(path))
    document.add_unsigned("size", min(found.st_size, _CODE_CHARACTERS if is_code else _OTHER_CHARACTERS) if text else 0)
    document.add_unsigned("sort", sort)
    return document
