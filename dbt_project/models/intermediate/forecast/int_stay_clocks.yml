models:
  - name: int_stay_clocks
    description: >-
      One row per stay outside the paused statuses, with the time that it used of its limit.
