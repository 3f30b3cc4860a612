"""The measurements that Prometheus gets: one name for every vendor, in base units."""

import math
import re
from collections.abc import Iterator
from typing import NamedTuple

from acceptance.model import HostReport

MAX_DEVICES = 16
"""Of one host in one gauge. Of more, the worst are given."""
MAX_LABEL = 100
_TO_BASE = {"GB/s": 1e9, "Gb/s": 1e9 / 8, "Gflop/s": 1e9, "TFLOPS": 1e12, "%": 0.01}


class Gauge(NamedTuple):
    name: str
    meaning: str
    figures: str
    """The catalogue's names for it."""
    low_is_bad: bool = False
    by_device: bool = True


GAUGES = (
    Gauge("accelerator_temperature_celsius", "Under load.", "gpu_temperature npu_temperature"),
    Gauge("accelerator_memory_temperature_celsius", "Under load.", "gpu_memory_temperature"),
    Gauge("accelerator_power_watts", "Under load.", "gpu_power npu_power"),
    Gauge(
        "accelerator_ecc_corrected_errors",
        "As the device has counted them.",
        "gpu_ecc_corrected npu_ecc_corrected",
    ),
    Gauge(
        "accelerator_ecc_uncorrectable_errors",
        "As the device has counted them.",
        "gpu_ecc_uncorrectable npu_ecc_uncorrectable",
    ),
    Gauge("accelerator_remapped_rows", "Memory rows replaced by spares.", "gpu_remapped_rows"),
    Gauge("accelerator_link_errors", "On its NVLink or HCCS links.", "nvlink_errors hccs_errors"),
    Gauge(
        "accelerator_memory_bytes_per_second",
        "The speed of its own memory.",
        "gpu_memory_bandwidth npu_d2d_bandwidth",
        low_is_bad=True,
    ),
    Gauge(
        "accelerator_host_to_device_bytes_per_second",
        "Copies from the host's memory.",
        "h2d_bandwidth npu_h2d_bandwidth",
        low_is_bad=True,
    ),
    Gauge(
        "accelerator_fp16_flops",
        "FP16 matrix products.",
        "burn_fp16_tensor_rate npu_fp16_rate npu_card_fp16_rate",
        low_is_bad=True,
    ),
    Gauge(
        "accelerator_fp32_tensor_flops",
        "FP32 matrix products on tensor cores.",
        "burn_fp32_tensor_rate",
        low_is_bad=True,
    ),
    Gauge("port_errors", "New ones during a test.", "port_errors npu_port_new_errors"),
    Gauge(
        "port_rdma_bytes_per_second",
        "RDMA writes between it and another host.",
        "rdma_write_bandwidth npu_roce_bandwidth",
        low_is_bad=True,
    ),
    Gauge("disk_wear_ratio", "The share of its rated life that is used.", "disk_wear"),
    Gauge(
        "host_all_reduce_bytes_per_second",
        "Bus bandwidth within the host.",
        "all_reduce_busbw hccl_all_reduce_busbw",
        low_is_bad=True,
        by_device=False,
    ),
    Gauge(
        "host_cluster_all_reduce_bytes_per_second",
        "Bus bandwidth together with other hosts.",
        "cluster_all_reduce_busbw hccl_cluster_all_reduce_busbw",
        low_is_bad=True,
        by_device=False,
    ),
    Gauge(
        "host_memory_bytes_per_second",
        "Of its slowest NUMA node.",
        "memory_bandwidth",
        low_is_bad=True,
        by_device=False,
    ),
    Gauge("host_inlet_temperature_celsius", "Under load.", "inlet_temperature", by_device=False),
)
_OF_FIGURE = {figure: gauge for gauge in GAUGES for figure in gauge.figures.split()}


def label(text: str) -> str:
    """Some of it comes from hosts."""
    return "".join(c if c.isprintable() else " " for c in text[:MAX_LABEL])


def readings(host: HostReport) -> Iterator[tuple[Gauge, str, float]]:
    """Each device's worst reading in the results that stand."""
    found: dict[Gauge, dict[str, list[float]]] = {}
    for one in (one for check in host.checks for one in check.measurements):
        if (gauge := _OF_FIGURE.get(one.name)) and math.isfinite(one.value):
            device = _device(one.subject) if gauge.by_device else ""
            value = one.value * _TO_BASE.get(one.unit, 1)
            found.setdefault(gauge, {}).setdefault(device, []).append(value)
    for gauge, devices in found.items():
        worst = min if gauge.low_is_bad else max
        pairs = [(worst(values), device) for device, values in devices.items()]
        for value, device in sorted(pairs, reverse=not gauge.low_is_bad)[:MAX_DEVICES]:
            yield gauge, device, value


def _device(subject: str) -> str:
    """Without the partner of a trial, which would make new series each night."""
    return label(re.split(r"(?:^| )with ", subject)[0])
