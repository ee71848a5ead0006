@echo off
chcp 65001 >nul
"%LOCALAPPDATA%\Programs\finishpost\python\python.exe" -P -m generator.cli desk --club "%~dp0."
if errorlevel 1 pause
