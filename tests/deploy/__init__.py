"""What deploy/ runs, tried with no Docker engine: `python -m tests.deploy.trial`, as root on Debian."""
