"""The scoring methods: `protocol` says what one is, `table` lists them, and each other module is one."""
