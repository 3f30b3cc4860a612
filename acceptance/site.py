"""What a site's own Python checks import. docs/workloads.md describes it."""

from acceptance.checks.site import Evidence, rule

__all__ = ["Evidence", "rule"]
