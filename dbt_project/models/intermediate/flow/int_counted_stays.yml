models:
  - name: int_counted_stays
    description: One row per stay, under the status that its object is counted in.
