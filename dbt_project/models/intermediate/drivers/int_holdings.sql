-- One row per part of a sampled stay during which one actor had the object. A system account has
-- nothing, so the actor before it keeps the object.
{{ config(materialized='ephemeral') }}
{{ may_read(['int_keyed_events', 'int_actor_names']) }}

with sampled as (
    select object_key from {{ ref('int_sampled_objects') }}
),

stays as (
    select
        timed.*,
        coalesce(timed.left_at, run.as_of) as until_at
    from {{ ref('int_timed_stays') }} as timed
    inner join sampled on timed.object_key = sampled.object_key
    cross join {{ ref('int_run') }} as run
),

{% if var('has_actor', true) %}
    owned_events as (
        select
            events.object_key,
            events.event_number,
            events.event_at,
            names.actor,
            names.owner_id != lag(names.owner_id, 1, 0)
                over (partition by events.object_key order by events.event_number) as is_takeover
        from {{ ref('int_keyed_events') }} as events
        inner join sampled on events.object_key = sampled.object_key
        inner join {{ ref('int_actor_names') }} as names on events.actor_id = names.actor_id
        where names.owner_id is not null
    ),

    -- A takeover has step 0, and so comes before a stay that the same event begins.
    marks as (
        select
            object_key,
            event_number,
            0 as step,
            event_at as marked_at,
            actor
        from owned_events
        where is_takeover
        union all
        select
            object_key,
            event_number,
            step,
            entered_at as marked_at,
            null as actor
        from stays
    ),

    placed_marks as (
        select
            object_key,
            event_number,
            marked_at,
            step > 0 as is_entry,
            max(step) over so_far as step,
            {{ last_known('actor') }} over so_far as actor
        from marks
        window so_far as (
            partition by object_key order by event_number, step
            rows between unbounded preceding and current row
        )
    ),

    holdings as (
        select
            stays.*,
            placed_marks.actor,
            placed_marks.event_number as part,
            placed_marks.marked_at as held_from_at,
            lead(placed_marks.marked_at)
                over (partition by stays.object_key, stays.step order by placed_marks.event_number)
                as passed_on_at
        from placed_marks
        inner join stays
            on placed_marks.object_key = stays.object_key and placed_marks.step = stays.step
        where placed_marks.is_entry or placed_marks.marked_at < stays.until_at
    )
{% else %}
    holdings as (
        select
            *,
            {{ as_text('null') }} as actor,
            event_number as part,
            entered_at as held_from_at,
            cast(null as timestamp) as passed_on_at
        from stays
    )
{% endif %}

select * from holdings
