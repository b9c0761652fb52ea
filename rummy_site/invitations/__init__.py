"""A server that is closed to all but the invited.

Whoever is signed in, as a guest or to an account, is in. A stranger becomes a guest only through a
secret link: the server's invitation, or one that a player has sent.
"""
