import os
import sys

from django.core.management import execute_from_command_line


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "sevenmarks.settings"
    execute_from_command_line(["sevenmarks", *sys.argv[1:]])


if __name__ == "__main__":
    main()
