import re

from django.conf import settings

from sevenmarks.serving.static_storage import MINIFIED


def test_no_minified_script_has_a_template_literal_inside_another():
    """Read as rjsmin reads it, the outer one ends with a brace still open, and the inner one loses its spaces."""
    static = settings.PACKAGE / "static"
    scripts = [path for path in static.rglob("*.js") if MINIFIED.fullmatch(str(path.relative_to(static)))]
    literals = [each for path in scripts for each in re.findall(r"`[^`]*`", path.read_text(encoding="utf-8"))]
    assert literals
    assert [each for each in literals if each.count("{") != each.count("}")] == []
