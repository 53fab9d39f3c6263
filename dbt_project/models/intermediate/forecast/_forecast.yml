models:
  - name: int_limits
    description: One row per status, with the limit that was declared for it or else its default.
    config: {group: forecast}

  - name: int_spells
    description: >-
      One row per spell: the stays in one status that only pauses separate.
    config: {group: forecast}

  - name: int_stay_clocks
    description: >-
      One row per stay outside the paused statuses, with the time that it used of its limit.
    config: {group: forecast}

  - name: int_span_alerts
    description: One row per open object that is late for a target, or at risk of being so.
    config: {group: forecast}
