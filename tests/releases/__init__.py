"""What each release promised and stored, in a folder named for its version. A folder never changes once released."""

from pathlib import Path

FOLDER = Path(__file__).parent
RELEASES = sorted(path.parent for path in FOLDER.glob("*/openapi.json"))
