-- One row per actor, direction and top partner, and one for all other partners together.
{% set signature_size = var('signature_size', 9) %}
{% set sides = [('out', 'from_actor', 'to_actor'), ('in', 'to_actor', 'from_actor')] %}

{% for direction, actor, partner in sides %}
    select
        process,
        actor,
        '{{ direction }}' as direction,
        least(partner_place, {{ signature_size + 1 }}) as partner_rank,
        min(case when partner_place <= {{ signature_size }} then partner end) as partner,
        cast(sum(handoff_count) as bigint) as handoff_count,
        sum(decayed_count) as decayed_count
    from (
        select
            process,
            {{ actor }} as actor,
            {{ partner }} as partner,
            handoff_count,
            decayed_count,
            row_number() over (
                partition by process, {{ actor }}
                order by decayed_count desc, handoff_count desc, {{ partner }} asc
            ) as partner_place
        from {{ ref('int_handoff_pairs') }}
    ) as ranked
    group by process, actor, partner_rank
    {% if not loop.last %}union all{% endif %}
{% endfor %}
