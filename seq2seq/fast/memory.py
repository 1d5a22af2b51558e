"""Settings of the allocator, for the programs that own their process."""

import ctypes
import platform

# glibc's names for mallopt's arguments
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8


def keep_freed_memory(megabytes: int = 64) -> None:
    """glibc returns each batch's logits to the system, and faulting them in again is slow."""
    if platform.libc_ver()[0] == "glibc":
        for option in (_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD):
            ctypes.CDLL(None).mallopt(option, megabytes << 20)


def share_one_heap() -> None:
    """For a server's threads, each of which would keep the memory of its own largest request."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def return_freed_memory() -> None:
    """After unusually large work, or the heap would stay at its peak."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
