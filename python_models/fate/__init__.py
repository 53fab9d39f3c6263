"""The stay model: what becomes of each object. Every state, chance and forecast follows from it.

It is a semi-Markov model. Each status has a survival tree, whose groups are life tables with
competing exits, and whose longest waits come from a mixture cure model.

Words, here and in the packages that build on this one:

- A *stay* is one object's time in one status. It *moves* when it ends in a transition, by one of
  its status's *exits*. Until then it is *open*, and its *age* is how long it has lasted.
- An *ending* is a status in which an object is finished. An object comes to *rest* in an ending,
  or *stalls*: it stays in a working status for good.
- The *sample* is every stay of the objects that the model is fitted on.
- A *cell* is one row that stands for all objects whose current stays are alike. The *present* is
  all cells, and those of unfinished objects are *waiting*.
- A *trait* is something known of a stay when it begins, as a small whole number: its *level*.
- A *group* is a node of a status's tree: the stays whose traits lead there.
- A *fine bin* is a range of ages with one hazard. A *band* is several, with one mix of exits.
- A *fold* is one half of the objects, which is predicted from the other half.
- A *strength* is how many observations a prior is worth.
- A *walker* is one simulated copy of an object, and a *future* is its whole walk.
- A *world* is one draw of the errors in the model's rates, which all of its walkers share.

Times end in `_at` (or are `now`), and are Unix seconds. Ages and horizons are in seconds.

Start at `fitted`, or at `from_log` in a notebook. `stays` and `coding` hold the data. `fit` builds
a `model` from `trees`, `splits`, `tails`, `clock_choice`, `recency` and `queues`. `walks`,
`futures` and `rests` simulate it, and `summaries` describes it.
"""
