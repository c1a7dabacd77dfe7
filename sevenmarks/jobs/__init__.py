"""Making documents away from the web server: in a supervised child process, or with REDIS_URL as Celery tasks.

Either way the Job row is the only state, and `running.run_job` does the work.
"""
