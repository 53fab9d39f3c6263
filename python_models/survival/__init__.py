"""Survival analysis of waiting times, with open stays counted as censored.

Everything here works on counts of stays by bin of their length, never on single stays. A stay that
ended in a transition has *moved*. One that is still open is *resting*, or *cut off*: it is
right-censored, and is counted in the bin of its age so far.

- `bins`: the bins, which grow geometrically.
- `life_table`: the Kaplan-Meier and Aalen-Johansen estimators.
- `wait_tables`: those estimates as published tables.
- `cure`: a mixture cure model, for the share of stays that never end.
"""
