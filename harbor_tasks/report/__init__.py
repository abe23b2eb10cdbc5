"""The report: one HTML file that loads nothing."""

from harbor_tasks.report.page import render_report

__all__ = ["render_report"]
