"""Writing a league out: records, tables, the whole league, and the feed."""
