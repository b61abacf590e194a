"""Solves 21-card rummy, the preset `twentyone`. Its `wild` is the cut card, not only a rank.

`engine.ramee.cut` says what that card means, and the computers are in `players`.
"""
