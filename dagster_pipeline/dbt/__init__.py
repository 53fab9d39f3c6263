"""The dbt project as Python sees it: its manifest, and running it in this process."""
