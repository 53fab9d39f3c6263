"""The check that no limit is on an ending, where no clock runs and it would silently do nothing."""

import json

import dagster as dg

from dagster_pipeline.assets.run import RESOURCE, within_run
from dagster_pipeline.dbt.manifest import INFERRED
from dagster_pipeline.errors import InputError


@dg.asset_check(asset=[INFERRED, "status_roles"], blocking=True, required_resource_keys={RESOURCE})
def no_limit_is_on_an_ending(context: dg.AssetCheckExecutionContext) -> dg.AssetCheckResult:
    """Each status with a limit is one that objects work in, in at least one process."""
    with within_run(context) as run:
        named, roles = (
            run.engine.name("int_named_statuses"),
            run.engine.name(INFERRED, "status_roles"),
        )
        endings = run.engine.query(f"""
            select named.status, min(named.words)
            from {named} as named
            inner join {roles} as roles
                on named.process = roles.process and named.status = roles.status
            where named.role = 'limits'
            group by named.status
            having bool_and(roles.is_terminal)
            order by named.status
        """)
        if endings:
            status, limit = endings[0]
            raise InputError(
                f"{status} is an ending, so it cannot have a limit: objects stay there for good.\n"
                "  To limit the time until they get there, put a span in statusflow.yml:\n"
                f"    spans: {{promise: {{to: {json.dumps(status, ensure_ascii=False)}, "
                f"target: {limit}}}}}\n"
                "  If objects are not finished there, name the status with --working."
            )
        return dg.AssetCheckResult(passed=True)
