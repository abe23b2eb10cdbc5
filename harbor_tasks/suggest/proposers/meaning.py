"""Find the words of a passage that are closest in meaning to a phrase: "physician" for "doctor"."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import lru_cache
from typing import NamedTuple

from grader.errors import InputError
from harbor_tasks.suggest.defaults import DEFAULT_MODEL, DEFAULT_SIMILARITY
from harbor_tasks.suggest.english import lexicon
from harbor_tasks.suggest.english.contradiction import contradicts, leaves_open
from harbor_tasks.suggest.english.passage import CLAUSE_BREAK, Passage
from harbor_tasks.suggest.english.phrases import Phrase
from harbor_tasks.suggest.kinds import Kind
from harbor_tasks.suggest.proposers.proposer import Candidate

MOST_TERMS_READ = 1000
_LONGEST_RUN = 4
_LONGEST_TEXT = 200
_NEVER_FIRST = (lexicon.FILLERS | lexicon.GRAMMAR) - lexicon.PARTICLES
_NEVER_LAST = (lexicon.SMALL_WORDS - lexicon.PARTICLES) | {"on"}


class Meaning(NamedTuple):
    """What compares a form with several texts, and the least similarity that is worth proposing."""

    similarities: Callable[[str, tuple[str, ...]], Sequence[float]]
    least: float


@contextmanager
def by_meaning(model: str = DEFAULT_MODEL, least: float = DEFAULT_SIMILARITY) -> Iterator[Meaning]:
    """Load an embedding model, by its name or its folder. Raise InputError, in one line, if that fails."""
    try:
        from harbor_tasks.suggest.embedding.similarity import EmbeddingModel
    except ImportError as error:
        raise InputError(
            f"--semantic needs the extra [semantic] ({error}). "
            "In your copy of harbor-tasks, run: pip install '.[semantic]'"
        ) from error
    with closing(EmbeddingModel(model)) as loaded:
        yield Meaning(loaded.similarities, least)


class Paraphraser(NamedTuple):
    """Proposes only the closest words. Where those contradict the phrase, the next closest do no better."""

    phrase: Phrase
    meaning: Meaning

    def candidates(self, passage: Passage) -> Iterator[Candidate]:
        if not (runs := _runs(passage)):
            return
        similarities = self.meaning.similarities(self.phrase.passage.text, tuple(runs))
        for similarity, text in sorted(zip(similarities, runs, strict=True), reverse=True):
            if similarity < self.meaning.least or contradicts(self.phrase, passage, *runs[text]):
                return
            if not leaves_open(self.phrase, Phrase(text)):
                yield Candidate(*runs[text], Kind.MEANING, round(similarity, 2))
                return


@lru_cache(maxsize=1)
def _runs(passage: Passage) -> dict[str, tuple[int, int]]:
    """The text of each run of a few terms within one clause, with its first and last term."""
    runs: dict[str, tuple[int, int]] = {}
    terms = passage.terms[:MOST_TERMS_READ]
    for first in (at for at, term in enumerate(terms) if term not in _NEVER_FIRST):
        for last in range(first, min(first + _LONGEST_RUN, len(terms))):
            text = passage.source(first, last)
            if len(text) > _LONGEST_TEXT or not text.isprintable() or CLAUSE_BREAK.search(text):
                break
            if terms[last] not in _NEVER_LAST and not lexicon.SMALL_WORDS.issuperset(terms[first : last + 1]):
                runs.setdefault(text, (first, last))
    return runs
