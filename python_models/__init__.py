"""Statistics and the simulator: DataFrames or arrays in and out, with no I/O."""
