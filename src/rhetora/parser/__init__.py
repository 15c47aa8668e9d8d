"""The parser: picks an engine for each text, keeps what was given, and joins languages."""

from rhetora.parser.parser import Parser, classify, parse, parse_many, reparse, segment

__all__ = ["Parser", "classify", "parse", "parse_many", "reparse", "segment"]
