"""The report as text: for a terminal, and as Markdown for a ticket."""

from acceptance.report.text.terminal import checks_table, fleet_table
from acceptance.report.text.ticket import markdown

__all__ = ["checks_table", "fleet_table", "markdown"]
