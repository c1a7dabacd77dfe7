"""Work away from the web server: in a supervised child process, or with REDIS_URL as Celery's tasks.

Either way the Job row is the only state of a job, and `running.run_job` does the work.
"""
