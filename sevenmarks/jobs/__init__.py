"""Work away from the web server: in a supervised child process, or with REDIS_URL by a Celery worker.

Either way the Job row is the only state, and `running.run_job` does the work.
"""
