; The installer. scripts/installer gives it VERSION, CONTENTS and OUT.
Target amd64-unicode
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma

Name "finishpost"
Caption "finishpost ${VERSION}"
BrandingText "finishpost ${VERSION}"
OutFile "${OUT}"
; There is no choice of folder, since the launcher in each club names this one.
InstallDir "$LOCALAPPDATA\Programs\finishpost"

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh

!define PYTHON "$INSTDIR\python\python.exe"
!define DESK "-m generator.cli desk"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\finishpost"

!define MUI_ICON "finishpost.ico"
!define MUI_UNICON "finishpost.ico"
!define MUI_WELCOMEPAGE_TITLE "Install finishpost ${VERSION}"
!define MUI_WELCOMEPAGE_TEXT "finishpost referees John Walker's postal athletics games.$\n$\n\
    It is installed for you alone, in place of any version that this installer put here before. \
    Your clubs are not touched.$\n$\n\
    It comes with Python and other people's libraries. Their terms are in Licences.txt, in$\n$INSTDIR"
!define MUI_FINISHPAGE_TITLE "finishpost is installed"
!define MUI_FINISHPAGE_TEXT "Open finishpost from the Start menu or the desktop, and the desk opens in your browser. \
    Leave the small black window alone while you work."
!define MUI_FINISHPAGE_RUN
!define MUI_FINISHPAGE_RUN_TEXT "Open the desk now"
!define MUI_FINISHPAGE_RUN_FUNCTION OpenTheDesk
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes finishpost. Your clubs stay where they are."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Windows lets nobody write to a program that is running.
!macro RemoveTheProgram
    ${DoWhile} ${FileExists} "${PYTHON}"
        ClearErrors
        FileOpen $0 "${PYTHON}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION \
            "The desk is open. Close its small black window, then choose Retry." /SD IDCANCEL IDRETRY +2
        Abort "The desk is open, so nothing was changed."
    ${Loop}
    RMDir /r "$INSTDIR\python"
!macroend

Function .onInit
    ${IfNot} ${AtLeastWin10}
        MessageBox MB_ICONSTOP "finishpost needs Windows 10 or later." /SD IDOK
        Abort
    ${EndIf}
FunctionEnd

Function OpenTheDesk
    SetOutPath "$DOCUMENTS"
    Exec '"${PYTHON}" ${DESK}'
FunctionEnd

Section
    !insertmacro RemoveTheProgram
    SetOutPath "$INSTDIR"
    File /r "${CONTENTS}/*"
    File "finishpost.ico"
    FileOpen $0 "$INSTDIR\finishpost.cmd" w
    FileWrite $0 '@"%~dp0python\python.exe" -m generator.cli %*$\r$\n'
    FileClose $0
    WriteUninstaller "$INSTDIR\uninstall.exe"

    ; A shortcut starts in this folder, and the desk makes a new club where it was started.
    SetOutPath "$DOCUMENTS"
    CreateShortcut "$SMPROGRAMS\finishpost.lnk" "${PYTHON}" "${DESK}" "$INSTDIR\finishpost.ico"
    CreateShortcut "$DESKTOP\finishpost.lnk" "${PYTHON}" "${DESK}" "$INSTDIR\finishpost.ico"

    WriteRegStr HKCU "${LISTING}" DisplayName "finishpost"
    WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${LISTING}" DisplayIcon "$INSTDIR\finishpost.ico"
    WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegDWORD HKCU "${LISTING}" NoModify 1
    WriteRegDWORD HKCU "${LISTING}" NoRepair 1
SectionEnd

; By name, so that a club that was put in this folder stays too.
Section Uninstall
    !insertmacro RemoveTheProgram
    Delete "$INSTDIR\Licences.txt"
    Delete "$INSTDIR\finishpost.ico"
    Delete "$INSTDIR\finishpost.cmd"
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\finishpost.lnk"
    Delete "$DESKTOP\finishpost.lnk"
    DeleteRegKey HKCU "${LISTING}"
SectionEnd
