models:
  - name: int_tied_moments
    description: One row per object id and time that several source rows share.
