"""Getting a game without sending a link. A search, a listing and a challenge are each a lobby."""
