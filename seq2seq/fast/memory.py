"""A setting of the allocator, for the programs that own their process."""

import ctypes
import platform

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3  # glibc's names for mallopt's arguments


def keep_freed_memory(megabytes: int = 64) -> None:
    """glibc returns each batch's logits to the system, and faulting them in again is slow."""
    if platform.libc_ver()[0] == "glibc":
        for option in (_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD):
            ctypes.CDLL(None).mallopt(option, megabytes << 20)


def return_freed_memory() -> None:
    """After unusually large work, or each thread's heap would stay at its own peak."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
