"""What comes next given the statuses so far, and what is unusual.

`analysis.py` has the steps. They draw on:

    markov, selection, tables   the model of the next status, its choice, and what is read from it
    phases                      hidden phases of work
    series, volumes             unusual points of any series, and unusual numbers of entries
"""
