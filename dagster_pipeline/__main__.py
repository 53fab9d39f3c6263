from dagster_pipeline.cli import main

main(prog_name="statusflow")
