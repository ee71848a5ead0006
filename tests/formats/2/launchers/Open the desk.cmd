@echo off
chcp 65001 >nul
"C:\Users\gm\AppData\Roaming\uv\tools\finishpost\Scripts\python.exe" -P -m generator.cli desk --club "%~dp0."
if errorlevel 1 pause
