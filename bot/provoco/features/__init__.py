"""One folder a feature. Only `provoco.app` imports one."""
