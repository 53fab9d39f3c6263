-- One row per order of Markov model, scored on the last fifth of objects.
select {{ declared_columns() }} from {{ source('inferred', 'sequence_orders') }}
