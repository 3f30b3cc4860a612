"""A host's certificate."""

from acceptance.report.digest import Host


def of(host: Host) -> Host:
    return host
