"""Texts and forms as English: their terms, their readings and the variants of a word."""
