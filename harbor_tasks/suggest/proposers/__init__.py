"""The ways to find a form in other words, one module each. `proposer` has their interface."""
