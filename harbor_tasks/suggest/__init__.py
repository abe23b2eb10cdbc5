"""Propose the forms that answers used for the concepts that they missed. `ranking` has the way in."""
