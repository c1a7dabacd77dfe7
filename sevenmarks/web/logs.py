import logging
import re

# Keys travel in these addresses, and Django logs the address of a request that fails.
SECRET_IN_A_PATH = re.compile(r"(/(?:t|m|first|demo|join|invitations|phones|sign-ups?|password/\d+)/)[\w-]{6,}")


class WithoutKeys(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return SECRET_IN_A_PATH.sub(r"\1…", super().format(record))
