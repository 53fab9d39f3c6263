"""What the real flow is: which edges are real, and with what shares.

`analysis.py` has the steps, and `discovery.py` is the place to start reading. It draws on:

    pairs                                 the counts that everything starts from
    noise, evidence, noise_em, noise_fit  the model of recording errors, and its fit
    cells, sparse_noise                   the same for many statuses
    timing, lasting, endings, absorption  starts and endings
    bridges                               keeping the flow in one piece

`flow_tables`, `edge_rates`, `edge_tables`, `suspects` and `corrections` report on a discovered
flow. `drift` compares two periods, and `comparison` any two groups of objects. `thresholds` and `grid`
are the simpler rules that are published beside it.
"""
