-- One row per span and status that ends it, stops its clock, or is an ending on the way to its end.
{{ may_read(['int_span_paths', 'int_path_endings', 'int_path_codes', 'int_statuses']) }}

with roles as (
    select
        spans.process,
        spans.span_id,
        named.status,
        named.role
    from {{ ref('int_spans') }} as spans
    inner join {{ ref('int_named_statuses') }} as named on spans.process = named.process
    where named.role = 'paused' or (named.role = 'to' and spans.span_id = named.span_id)
)

select * from roles
union all
select
    process,
    span_id,
    null as status,
    'to any ending' as role
from {{ ref('int_spans') }}
where to_statuses is null
{% if var('has_spans', true) %}
    -- A ticket that is finished in Resolved has not bypassed Closed, if most go on to it.
    union all
    select
        statuses.process,
        paths.span_id,
        statuses.status,
        'on the way' as role
    from {{ ref('int_span_paths') }} as paths
    inner join {{ ref('int_path_endings') }} as steps on paths.path_key = steps.path_key
    inner join {{ ref('int_path_codes') }} as codes on paths.path_key = codes.path_key
    inner join {{ ref('int_statuses') }} as statuses on steps.status_id = statuses.status_id
    where
        steps.is_ending
        and steps.step >= paths.start_step
        and (steps.step < paths.end_step or paths.end_step is null)
    group by statuses.process, paths.span_id, statuses.status
    having
        sum(case when paths.end_step is null then -1 else 1 end * codes.object_count) > 0
{% endif %}
