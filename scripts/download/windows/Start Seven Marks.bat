@echo off
title Seven Marks
if not exist "%~dp0program\sevenmarks.bat" (
  echo Unzip it first: right-click the zip file, choose Extract All, and start Seven Marks from the new folder.
  pause
  exit /b 1
)
echo Starting Seven Marks. Your browser will open in a moment.
call "%~dp0program\sevenmarks.bat" serve --open %*
if errorlevel 1 pause
