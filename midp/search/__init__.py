"""Finding where a game keeps a value, by what is known of it. See docs/inspecting.md."""

from midp.search.candidates import Search
from midp.search.over_log import SearchResult, search_log

__all__ = ["Search", "SearchResult", "search_log"]
