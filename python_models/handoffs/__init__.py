"""Who passes work to whom.

`analysis.py` has the step. It draws on:

    dyads        the likelihood of the p1 model, pair by pair
    network      a network, and the layout of its model's parameters
    p1           the fit
    tables       the fits of a process's communities, as tables
"""
