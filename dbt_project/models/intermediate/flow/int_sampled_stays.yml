models:
  - name: int_sampled_stays
    description: Every stay of a bounded sample of objects, which the models are fitted on.
