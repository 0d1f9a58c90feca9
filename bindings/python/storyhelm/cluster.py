"""A sweep's tasks on a Dask cluster."""

import math
from typing import TYPE_CHECKING

from .tasks import Row, Task

if TYPE_CHECKING:
    from distributed import Client

# Each task prepares its strategy, so a setting is cut up only as far as it takes to keep every worker busy.
TASKS_A_THREAD = 2
# What a lost worker costs, and what one reply weighs.
MOST_RUNS_A_TASK = 100_000


def play_on(client: "Client", whole: list[Task], row_count: int, runs_per_task: int | None) -> list[Row]:
    """Dask plays a lost worker's tasks again, and the rows are put in the sweep's order whoever played them."""
    threads = max(1, sum(client.nthreads().values()))
    size = runs_per_task or min(math.ceil(row_count / (TASKS_A_THREAD * threads)), MOST_RUNS_A_TASK)
    tasks = [piece for task in whole for piece in task.split(size)]
    # A bound method is opaque to Dask, which would otherwise take the task's fields apart.
    futures = [client.submit(task.play, pure=False) for task in tasks]
    try:
        played = client.gather(futures)
    finally:
        client.cancel(futures)
    return [row for task, columns in zip(tasks, played, strict=True) for row in task.rows(columns)]
