import re

from django.core.files.base import ContentFile, File
from whitenoise.storage import CompressedManifestStaticFilesStorage

PHONE_SOURCE = re.compile(r"phone[/\\].*\.(js|css)")
COMMENT_LINE_OR_INDENT = re.compile(rb"^ *(?://.*\n|/\*.*\*/\r?\n)?", re.MULTILINE)


class HashedModules(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Hashed names can be cached for ever, which is what lets a phone reopen its page with no signal."""

    support_js_module_import_aggregation = True
    # One pass for each step in the longest chain of imports.
    max_post_process_passes = 12

    def _save(self, name: str, content: "File[bytes]") -> str:
        """A phone is not sent comment lines or indentation: its first load has a budget."""
        if PHONE_SOURCE.fullmatch(name):
            content.seek(0)
            content = ContentFile(COMMENT_LINE_OR_INDENT.sub(b"", content.read()))
        return str(super()._save(name, content))
