"""Many documents: inputs, an ordered map over workers, and outputs that can be resumed.

`runner.Job` puts them together. Nothing here imports the parser: the work arrives as a picklable task.
"""
