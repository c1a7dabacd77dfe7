"""Counting attempts, in Redis where there is one so that every web node shares the count."""

import logging
import time
from collections.abc import Callable
from dataclasses import dataclass
from hashlib import blake2b
from typing import TypeVar

from django.conf import settings
from django.core.cache import BaseCache, caches
from django.http import HttpRequest

logger = logging.getLogger(__name__)
T = TypeVar("T")
SECONDS_WITHOUT_REDIS = 10
_redis_failed_at = -float("inf")


def sender_of(request: HttpRequest) -> str:
    """Behind the proxy of an https site, the last forwarded address is the one that the proxy itself saw."""
    forwarded = request.headers.get("X-Forwarded-For", "") if settings.SECURE_PROXY_SSL_HEADER else ""
    return forwarded.rpartition(",")[2].strip() or str(request.META.get("REMOTE_ADDR"))


@dataclass(frozen=True)
class Limit:
    name: str
    most: int
    seconds: int

    def is_spent(self, who: str) -> bool:
        return bool(_in_cache(lambda cache: cache.get(self._key(who), 0)) >= self.most)

    def spend(self, who: str) -> bool:
        """Counts one attempt, and gives whether it was within the limit."""

        def add_one(cache: BaseCache) -> int:
            cache.add(self._key(who), 0, self.seconds)
            try:
                return cache.incr(self._key(who))
            except ValueError:  # The window closed just now.
                return 1

        return _in_cache(add_one) <= self.most

    def _key(self, who: str) -> str:
        return f"{self.name}:{blake2b(who.encode(errors='replace'), digest_size=16).hexdigest()}"


def _in_cache(use: Callable[[BaseCache], T]) -> T:
    """While Redis is down, each process counts for itself."""
    global _redis_failed_at
    if "shared" in settings.CACHES and time.monotonic() - _redis_failed_at > SECONDS_WITHOUT_REDIS:
        from redis import RedisError  # Slow to import, and a laptop never needs it.

        try:
            return use(caches["shared"])
        except RedisError as error:
            _redis_failed_at = time.monotonic()
            logger.warning("Redis did not answer, so attempts are counted here for now: %s", error)
    return use(caches["counts"])
