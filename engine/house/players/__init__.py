"""House Thirteen's computer players, a file for each level.

Nothing that the table sees any of them do may depend on holding the Devil, until the rules show it.
"""
