"""A suite as a sheet, with a row for each scenario: `import` and `export`."""
