@echo off
setlocal
rem Nothing of another Python on this computer may get in.
set PYTHONHOME=
set PYTHONPATH=
set PYTHONUTF8=
set PYTHONNOUSERSITE=1
set PYTHONSAFEPATH=1
set "PATH=%~dp0Library\bin;%PATH%"
set "WEASYPRINT_DLL_DIRECTORIES=%~dp0Library\bin"
set "FONTCONFIG_FILE=%~dp0fonts.conf"
rem Pango cannot open a path with letters from outside the local alphabet. The short form has none.
if defined TEMP for %%F in ("%TEMP%") do set "TEMP=%%~sF"
"%~dp0python.exe" -m sevenmarks %*
exit /b %errorlevel%
