"""Gradio's queue, which carries the API's calls, without the records that slow it down."""

import sys

import gradio as gr
from gradio.utils import LRUCache

MAX_CALLERS = 256
_UNCOLLECTED_CALLS = 2000  # as many as Gradio keeps answers for


def lean_queue(demo: gr.Blocks) -> None:
    queue = demo.queue(max_size=MAX_CALLERS, api_open=True)._queue
    # Even with monitoring off, it would put the last 10,000 calls through pandas after each one.
    queue.ANALYTICS_MAX_EVENTS = 1
    queue.ANAYLTICS_CACHE_FREQUENCY = sys.maxsize  # Gradio's spelling
    # It would keep an entry for every call ever made, and search them all for each answer.
    queue.pending_event_ids_session = LRUCache(_UNCOLLECTED_CALLS)
    # Polling a thousand times a second would keep taking the interpreter from the workers.
    queue.sleep_when_free, queue.progress_update_sleep_when_free = 0.005, 1
    # Each call is a new session, for which every component would work out its settings again.
    for block in demo.blocks.values():
        vars(block)["get_config"] = block.get_config().copy
