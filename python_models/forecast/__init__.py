"""When open objects will move and finish, and how many will, by simulating the stay model.

The words of `python_models.fate` hold here, and these besides:

- A *horizon* is a number of seconds ahead, and a *cut-off* a past time that is forecast from.
- A *replay* is the forecast from one cut-off, set against what then happened. The *backtest* is
  all the replays.
- An *arrival* is an object that has yet to start.
- A *replicate* is one simulation of all objects in one world. Replicates of the same world differ
  only by chance, and worlds also differ in their rates.
- A *quantity* is something that is counted: a status, a total or an edge. Its *unit* is objects
  ("count") or their weight. An *entry* is a quantity at one time.
- A quantity's *traffic* is the part of it that depends on the rates. *Drift* is the share by which
  the rates may have changed since they were fitted.

Start at `analysis`, and then `forecasting`, which calls the rest:

- By object: `objects` and `next_status`.
- Counts: `counts`, with `arrivals`, `sampling`, `ledger` and `intervals`.
- Dates by which so many will have finished: `delivery`, with `finishes`.
- The backtest: `backtest`, with `actuals` and `baselines`; then `widening` and `scores`.
- Results: `tables`.

`chain` is the textbook Markov projection, which stands apart from all these.
"""
