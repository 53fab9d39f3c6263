"""The assets: the source, dbt's models, the steps of the analyses, and the published results."""
