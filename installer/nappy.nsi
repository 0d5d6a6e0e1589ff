; Installs for the one user, so that it needs no administrator. windows.py gives WORK, VERSION and OUT.
Unicode true
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include x64.nsh

!define WINDOW "$INSTDIR\nappy-window.exe"
!define COMMAND "$INSTDIR\nappy.exe"
!define CLASSES "Software\Classes"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\Nappy"

Name "Nappy"
OutFile "${OUT}"
InstallDir "$LOCALAPPDATA\Programs\Nappy"
BrandingText "Nappy ${VERSION}"

!define MUI_ICON "${WORK}\icons\nappy.ico"
!define MUI_UNICON "${WORK}\icons\nappy.ico"
!define MUI_WELCOMEPAGE_TEXT "Nappy is a referee's aid for map-based wargames.$\r$\n$\r$\nIt will be installed \
    for you alone. Any games that you have saved stay as they are."
!define MUI_FINISHPAGE_RUN "${WINDOW}"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE "English"

; A running program cannot be opened for writing. Its libraries must not be pulled from under a game.
!macro WaitUntilClosed program
    ${DoWhile} ${FileExists} "${program}"
        FileOpen $0 "${program}" a
        ${If} $0 != ""
            FileClose $0
            ${Break}
        ${EndIf}
        ${If} ${Cmd} `MessageBox MB_RETRYCANCEL "Nappy is running. Close it first." /SD IDCANCEL IDCANCEL`
            Abort
        ${EndIf}
    ${Loop}
!macroend

!macro RemoveProgram
    !insertmacro WaitUntilClosed "${WINDOW}"
    !insertmacro WaitUntilClosed "${COMMAND}"
    Delete "${WINDOW}"
    Delete "${COMMAND}"
    RMDir /r "$INSTDIR\_internal"
!macroend

Function .onInit
    ${IfNot} ${RunningX64}
        MessageBox MB_ICONSTOP "Nappy needs 64-bit Windows." /SD IDOK
        Abort
    ${EndIf}
FunctionEnd

Section
    !insertmacro RemoveProgram
    SetOutPath "$INSTDIR"
    File /r "${WORK}\nappy\*"
    File "${WORK}\LICENCES.txt"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    CreateShortcut "$SMPROGRAMS\Nappy.lnk" "${WINDOW}"

    WriteRegStr HKCU "${CLASSES}\.nappy" "" "Nappy.Game"
    WriteRegStr HKCU "${CLASSES}\Nappy.Game" "" "Nappy game"
    WriteRegStr HKCU "${CLASSES}\Nappy.Game\DefaultIcon" "" "${WINDOW},0"
    WriteRegStr HKCU "${CLASSES}\Nappy.Game\shell\open\command" "" '"${WINDOW}" "%1"'
    ${RefreshShellIcons}

    WriteRegStr HKCU "${LISTING}" "DisplayName" "Nappy"
    WriteRegStr HKCU "${LISTING}" "DisplayVersion" "${VERSION}"
    WriteRegStr HKCU "${LISTING}" "DisplayIcon" "${WINDOW}"
    WriteRegStr HKCU "${LISTING}" "InstallLocation" "$INSTDIR"
    WriteRegStr HKCU "${LISTING}" "UninstallString" '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "${LISTING}" "QuietUninstallString" '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU "${LISTING}" "NoModify" 1
    WriteRegDWORD HKCU "${LISTING}" "NoRepair" 1
SectionEnd

; Only what was installed goes. Games, autosaves and settings stay.
Section "Uninstall"
    !insertmacro RemoveProgram
    Delete "$INSTDIR\LICENCES.txt"
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\Nappy.lnk"

    ReadRegStr $0 HKCU "${CLASSES}\.nappy" ""
    ${If} $0 == "Nappy.Game"
        DeleteRegKey HKCU "${CLASSES}\.nappy"
    ${EndIf}
    DeleteRegKey HKCU "${CLASSES}\Nappy.Game"
    DeleteRegKey HKCU "${LISTING}"
    ${RefreshShellIcons}
SectionEnd
