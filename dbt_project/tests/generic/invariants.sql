{# What must hold between tables, since all of them give one account of each object. #}

{# A chance that rests on the object moving again is at most the chance that it does. #}
{% test needs_a_move(model, chance, unless='false') %}
select chances.process, chances.object_id
from {{ model }} as chances
inner join {{ ref('rpt_open_objects') }} as objects
    on chances.process = objects.process and chances.object_id = objects.object_id
where not {{ unless }} and chances.{{ chance }} > 1 - objects.stuck_probability + 1e-9
{% endtest %}

{# The table has as many such rows in each status as a count in rpt_statuses says. #}
{% test counts_as_the_map_does(model, count, rows='true') %}
with counts as (
    select process, status, count(*) as object_count
    from {{ model }}
    where {{ rows }}
    group by process, status
)

select statuses.process, statuses.status
from {{ ref('rpt_statuses') }} as statuses
left join counts on statuses.process = counts.process and statuses.status = counts.status
where statuses.{{ count }} != coalesce(counts.object_count, 0)
{% endtest %}

{# The last counted day, which the forecast runs on from, has the objects of rpt_statuses. So do the
   cells that the forecast starts from. #}
{% test ends_on_todays_objects(model) %}
with cells as (
    select process, status, sum(object_count) as object_count
    from {{ ref('int_cells') }}
    group by process, status
)

select days.process, days.status
from {{ model }} as days
inner join {{ ref('int_run') }} as run on days.day_date = {{ statusflow.local_date('run.as_of') }}
inner join {{ ref('rpt_statuses') }} as statuses
    on days.process = statuses.process and days.status = statuses.status
left join cells on days.process = cells.process and days.status = cells.status
where
    days.object_count != statuses.current_count
    or coalesce(cells.object_count, 0) != statuses.current_count
{% endtest %}
