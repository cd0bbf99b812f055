"""What jars and Python games share in listing, reading and setting their values by path.

`paths` has the syntax, `listing` the search through a game's objects, `members` the values of
midp's own objects, and `checks` the rules for a new value.
"""
