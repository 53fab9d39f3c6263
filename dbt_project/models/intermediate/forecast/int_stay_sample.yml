models:
  - name: int_stay_sample
    description: >-
      Every stay of a bounded, seeded sample of objects, which the models are fitted on.
