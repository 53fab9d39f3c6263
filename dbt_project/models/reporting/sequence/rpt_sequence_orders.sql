-- One row per order of Markov model, scored on the last fifth of objects.
select
    process,
    markov_order,
    held_out_log_loss,
    held_out_accuracy,
    is_selected,
    context,
    half_life_share
from {{ source('inferred', 'sequence_orders') }}
