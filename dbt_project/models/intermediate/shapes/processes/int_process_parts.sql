-- One row per part: the rows that one id has in one process. It says how the part begins and ends.
-- The endings are not known yet, so they are judged from where the other parts begin and end.
{{ config(materialized='ephemeral') }}

{# A status is a start if this share of the parts that visit it begin there. #}
{% set least_first_share = 0.5 %}
{# It is an ending if it is no start and this share end there. That is well over half, since the
   parts of objects that are open, or that passed on, end in working statuses. #}
{% set least_last_share = 0.8 %}
{# If this many processes have the status, as teams with one workflow do, this share must end there
   on average. Otherwise it is only where one of them hands its objects on. Among fewer, it may
   well be the ending of one alone, as Paid is for invoices but not for orders. #}
{% set many_processes, least_usual_last_share = 5, 0.5 %}
{% set in_order = '(event_at, order_number, row_id)' %}

with process_rows as (
    select
        *,
        coalesce(try_cast(order_text as double), 0) as order_number
    from {{ ref('int_process_rows') }}
),

parts as (
    select
        process_key,
        object_id,
        min(process) as process,
        min(event_at) as first_at,
        max(event_at) as last_at,
        max(until_at) as until_at,
        max(order_number) as last_order_number,
        max(row_id) as last_row_id,
        min_by(status, {{ in_order }}) as first_status,
        min_by(coalesce(from_status, ''), {{ in_order }}) as first_from_status,
        max_by(status, {{ in_order }}) as last_status,
        max_by(is_deleted, {{ in_order }}) as is_deleted
    from process_rows
    group by process_key, object_id
    having not bool_and(has_empty_process)
),

visits as (
    select distinct
        parts.process_key,
        parts.object_id,
        process_rows.status,
        cast(process_rows.status = parts.first_status as integer) as first_count,
        cast(process_rows.status = parts.last_status as integer) as last_count
    from process_rows
    inner join parts
        on process_rows.process_key = parts.process_key and process_rows.object_id = parts.object_id
),

pooled as (
    select
        status,
        avg(first_count) as first_share,
        avg(last_count) as last_share
    from visits
    group by status
),

-- All processes together count as one more visit, which steadies the shares of a small one.
statuses as (
    select
        visits.process_key,
        visits.status,
        pooled.first_share >= {{ least_first_share }} as is_start_everywhere,
        (sum(visits.first_count) + pooled.first_share) / (count(*) + 1) >= {{ least_first_share }}
            as is_start,
        (sum(visits.last_count) + pooled.last_share) / (count(*) + 1) >= {{ least_last_share }}
            as is_mostly_last,
        count(*) over (partition by visits.status) >= {{ many_processes }}
        and avg(avg(visits.last_count)) over (partition by visits.status)
        < {{ least_usual_last_share }} as is_handover
    from visits
    inner join pooled on visits.status = pooled.status
    group by visits.process_key, visits.status, pooled.first_share, pooled.last_share
)

select
    parts.*,
    firsts.is_start as is_fresh,
    firsts.is_start_everywhere as is_fresh_everywhere,
    parts.is_deleted
    or (lasts.is_mostly_last and not lasts.is_start and not lasts.is_handover) as is_finished,
    count(*) over (partition by parts.object_id) > 1 as is_shared,
    row_number() over (
        partition by parts.object_id
        order by parts.until_at, parts.last_order_number, parts.first_at, parts.last_row_id
    ) as part_number
from parts
inner join statuses as firsts
    on parts.process_key = firsts.process_key and parts.first_status = firsts.status
inner join statuses as lasts
    on parts.process_key = lasts.process_key and parts.last_status = lasts.status
