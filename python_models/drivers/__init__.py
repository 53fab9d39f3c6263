"""Drivers: which levels of which factors go with longer waits, more rework or less success.

- A *factor* is something that objects can be compared by, such as priority. Its values are *levels*.
- A *holding* is the part of a stay during which one actor had the object.
- A *comparison* is one regression: of one measure, and for waits of one status, on all factors.

`factors` turns columns into levels, and `leaks` finds those that give the outcome away.
`comparisons` says what is regressed on what, `design` makes arrays of that, `regression` and
`selection` fit them, and `tables` gives the rows of rpt_drivers.
"""
