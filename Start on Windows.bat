@echo off
rem Double-click to start Seven Marks.
cd /d "%~dp0"
set "PYTHON="
python -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>&1 && set "PYTHON=python"
py -3 -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>&1 && set "PYTHON=py -3"
if defined PYTHON (
  %PYTHON% scripts\start.py --open %*
) else (
  echo Seven Marks needs Python 3.11 or later. Get it from https://www.python.org/downloads/ and try again.
)
pause
