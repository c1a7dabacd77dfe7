import re

from django.core.files.base import ContentFile, File
from rcssmin import cssmin
from rjsmin import jsmin
from whitenoise.storage import CompressedManifestStaticFilesStorage

# A phone's first load has a budget. rjsmin misreads a template literal inside another, so these have none.
MINIFIED = re.compile(r"(?:phone|vendor)[/\\].*\.(js|css)")


class HashedModules(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Hashed names can be cached for ever, which is what lets a phone reopen its page with no signal."""

    support_js_module_import_aggregation = True
    # One pass for each step in the longest chain of imports.
    max_post_process_passes = 12

    def _save(self, name: str, content: "File[bytes]") -> str:
        """Django has put the hashed names into the imports by now."""
        if source := MINIFIED.fullmatch(name):
            content.seek(0)
            content = ContentFile((jsmin if source[1] == "js" else cssmin)(content.read()))
        return str(super()._save(name, content))
