models:
  - name: stg_current
    description: The current shape as events, from its recorded history.
