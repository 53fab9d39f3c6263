models:
  - name: int_ngrams
    description: Steps counted by history, age and predictors, with the later objects marked.
