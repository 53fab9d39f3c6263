"""What a change to the process would bring, by simulating the stay model with it and without.

The words of `python_models.fate` hold here, and these besides:

- A *change* scales waits, sets exit shares or scales arrivals. A *lever* is one that is tried unasked.
- A *cohort* is some walkers whose random draws are fixed (common random numbers), so that only a
  change makes their futures differ. An *itinerary* is every stay of one such future.
- A *figure* is one measure, at one horizon or of one span, in each of a cohort's worlds.

Start at `analysis`, and then `planner`, which calls the rest:

- `change` says what is to differ. `tilting` gives the model other exit shares.
- `cohorts` walks, and `figures` measures the itineraries against the `goals`.
- `comparison` sets two lots of figures side by side, with intervals.
- `levers` ranks the changes that are tried unasked, among them the loops that `rework` finds.
"""
