-- One row per process and thing that was decided in reading a table of milestones.
{{ config(materialized='ephemeral') }}

{# A longer list would not read as a sentence. #}
{% set most_named = 5 %}

with processes as (
    select distinct
        process_spelling,
        process
    from {{ ref('int_status_names') }}
),

milestones as (
    select
        processes.process,
        milestones.object_id,
        milestones.status,
        milestones.open_status,
        milestones.left_out_as,
        milestones.from_status
    from {{ ref('int_milestone_rows') }} as milestones
    inner join processes on milestones.process = processes.process_spelling
    where milestones.event_at <= (select run.as_of from {{ ref('int_run') }} as run)
),

findings as (
    select
        process,
        'misdated_milestones' as topic,
        status
    from milestones
    where left_out_as = 'misdated'
    union all
    select
        process,
        'untimed_endings' as topic,
        status
    from milestones
    where from_status is not null
    union all
    select
        milestones.process,
        'open_statuses' as topic,
        milestones.open_status as status
    from milestones
    inner join {{ ref('int_objects') }} as objects
        on milestones.process = objects.process and milestones.object_id = objects.object_id
    where
        milestones.open_status is not null and not objects.is_finished
        and objects.deleted_at is null and {{ is_shape('milestones') }}
),

counts as (
    select
        process,
        topic,
        status || ' (' || {{ as_text('count(*)') }} || ')' as words,
        row_number() over (partition by process, topic order by count(*) desc, status asc) as place
    from findings
    group by process, topic, status
),

lists as (
    select
        process,
        topic,
        {{ join_in_order('case when place <= ' ~ most_named ~ ' then words end', ', ', 'place') }}
        || case when count(*) > {{ most_named }} then ' and others' else '' end as words
    from counts
    group by process, topic
)

select
    process,
    topic,
    case topic
        when 'misdated_milestones'
            then
                'Times that put an ending before an earlier stage were left out, so that those '
                || 'objects count as finished: ' || words || '.'
        when 'untimed_endings'
            then
                'Some objects have ended, but the table does not say when: ' || words
                || '. They count as finished, but have no cycle time, and no edge for that move.'
        else
            'The status column calls the open objects ' || words
            || '. If one of these is an ending, name it with --terminal.'
    end as message
from lists
