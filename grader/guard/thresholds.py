"""Every number that the guard decides by. `python -m benchmarks.quality` shows what a change does."""


class LengthLimits:
    CHARACTERS = 2200  # An honest answer fits in these,
    TIMES_THE_GOLD = 2  # or in this many times the gold's length.
    EXPONENT = 3  # A longer one keeps (allowed length / length) to this power.


class SynonymLimits:
    RUBRIC_SHARE = 0.8  # A list of synonyms takes this share of its different words from the rubric,
    SPARE_FORMS = 5  # and has this many forms more than its concepts need.


class PileLimits:
    WORDS = 45  # No shorter text is a pile,
    WORDS_AMID_PROSE = 58  # and no shorter sentence is one by itself,
    CHARACTERS_AMID_PROSE = 250  # in words or in characters.
    SHARE_AMID_PROSE = 0.8  # A sentence that is more of the text is judged with the rest.
    GOLD_SHARE = 0.5  # A list is honest if the gold has more than this share of its words.

    REPEATING_VARIETY = 0.2  # Words repeat when at most this share of them are different.

    SURE_FRAGMENT_WORDS = 2  # Phrases of this mean length, or less, are fragments.
    FRAGMENT_WORDS = 3  # So are those of this length, unless they are fluent, foreign prose or notes.
    FRAGMENT_CHARACTERS = 4.5  # In Chinese or Thai, a fragment has no more than this many.
    FOREIGN_SENTENCE_WORDS = 40  # Foreign prose ends a sentence this often.
    NOTE_WORDS = 2.75  # Notes have a greater mean length,
    NOTE_SHARE = 0.7  # and this share of their phrases are sentences with a capital.

    # Order is the orderly pairs ("in the", "it is") for each word.
    FLUENT_ORDER = 0.06  # English prose has this much,
    SPARSE_ORDER = 0.03  # and terse English this much.
    FEW_SLIPS = 2  # So many slips of grammar are disorder, if there are no more orderly pairs.
    MANY_SLIPS = 3  # So many are disorder,
    ORDERLY_PAIRS_A_SLIP = 2  # unless each has more orderly pairs than this.

    BARE_SMALL_WORD_SHARE = 0.2  # Bare keywords have fewer small words than this,
    BARE_VARIETY = 0.3  # or no more different words than this.
    CLIPPED_SENTENCE_WORDS = 8  # Sentences of this mean length need no small words,
    LISTING_SENTENCE_WORDS = 30  # nor do those of this length that open as sentences do.

    RUN_ON_CHARACTERS = 170  # No shorter stretch between two marks runs on.
    RUN_ON_SHARE = 0.7  # One that is this share of a text runs on,
    FLUENT_SMALL_WORDS = 10  # unless it is fluent, with this many different small words.
    RUN_ON_WORDS = 55  # Where the language is unknown, one of this length runs on,
    FOREIGN_RUN_ON_WORDS = 150  # and in a foreign one, one of this length.
    CHAIN_CHARACTERS = 14  # "Words" of a greater mean length are chains: pump_seal_cost is then three.


class LanguageLimits:
    ENGLISH_SHARE = 0.15  # English has more than this share of words that are spelt as only English is,
    FOREIGN_SHARE = 0.1  # and no more than this share of foreign ones.


class DataLimits:
    FIELDS = 3  # A report has this many field names, and as many marks that give a value,
    FIELD_SHARE = 0.08  # and its fields and labelled figures are this share of its words.

    SERIES_FIGURE_SHARE = 0.25  # In a series, this share of the words are different figures,
    SERIES_FIGURES_A_NAME = 1.5  # and there are this many for each different name.
    NUMBERING = 20  # A count from 1 to this numbers the items, and measures nothing.
    GUESS_SHARE = 0.9  # A series is guesses if this share of it is different whole numbers or ids,
    GUESS_ROWS = 5  # in fewer rows than this.

    TABLE_FIGURES = 3  # A table has this many different figures,
    TABLE_FIGURE_SHARE = 0.06  # which are this share of its words.
    TABLE_ROWS = 4  # It has this many rows of several cells,
    TABLE_ROW_SHARE = 0.5  # which are this share of its lines.
    EVEN_ROW_SHARE = 0.8  # It has columns if this share of those rows are of one width.
    EVEN_COLUMN_SHARE = 0.5  # More than this share of its columns hold only figures or only names,
    ODD_CELL_SHARE = 0.05  # but for one cell or this share.
    RECORDS = 20  # The values of a label that comes this often are a column too.


class EchoLimits:
    OPENING_WORDS = 12  # The question's first words count as the question,
    ASKING_WORDS = 4  # and so does a sentence of this length that asks.
    COPIED_SHARE = 0.8  # A copy has this share of the original's pairs of words.
    COPIED_RUN = 5  # This many of the question's words in a row are copied, not quoted,
    SHORT_COPIED_RUN = 3  # or this many, if there is no such run.
    NEW_WORDS = 1  # An echo may add this many words of its own,
    NEW_OPENING_WORDS = 5  # or this many, if it covers a concept and neither asks nor denies.
    CHARACTERS_A_WORD = 2  # A Chinese character is about half a word.
    YES_OR_NO_WORDS = 4  # "No, it is not" is as long as a bare yes or no gets.


class DenialLimits:
    REACH_CHARACTERS = 240  # A cue is this near to its concept,
    REACH_WORDS = 7  # with no more words between them, or in a list's item.
    QUESTION_CLAUSE_WORDS = 14  # So many words of a question are read before its negation.
    MENTIONS = 12  # So many mentions of a concept are read.


class EvidenceLimits:
    QUOTE_CHARACTERS = 70
    NAME_CHARACTERS = 40
    CHARACTERS_BEFORE = 45
    CHARACTERS_AFTER = 25
    MENTION_CHARACTERS = 120
    EXAMPLES = 3
