"""The report: what a search found, checked again, measured and put into words."""
