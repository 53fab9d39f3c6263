-- One row per stay that the stay model was fitted on.
select * from {{ ref('int_stay_sample') }}
