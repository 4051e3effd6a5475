; Installs for one user, and so needs no administrator. package.sh defines VERSION, and FILES, the folder to install.
; It also writes delete-manual.nsh.
Target amd64-unicode
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma

!include MUI2.nsh
!include FileFunc.nsh
!include LogicLib.nsh

!define CLASSES "Software\Classes"
!define PROGID "wbpsm.Document"
!define RECORDING "wbpsm.Recording"
!define APPLICATION "${CLASSES}\Applications\wbpsm.exe"
!define UNINSTALL "Software\Microsoft\Windows\CurrentVersion\Uninstall\wbpsm"
!define OPEN '"$INSTDIR\wbpsm.exe" "%1"'

Name "wbpsm"
OutFile "wbpsm-setup.exe"
BrandingText "wbpsm ${VERSION}"
InstallDir "$LOCALAPPDATA\Programs\wbpsm"
InstallDirRegKey HKCU "${UNINSTALL}" "InstallLocation"

VIProductVersion "${VERSION}.0"
VIAddVersionKey "ProductName" "wbpsm"
VIAddVersionKey "ProductVersion" "${VERSION}"
VIAddVersionKey "FileVersion" "${VERSION}"
VIAddVersionKey "FileDescription" "wbpsm setup"
VIAddVersionKey "LegalCopyright" ""

!define MUI_ICON "wbpsm.ico"
!define MUI_UNICON "wbpsm.ico"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${NSISDIR}\Contrib\Graphics\Wizard\nsis3-grey.bmp"
!define MUI_FINISHPAGE_RUN "$INSTDIR\wbpsm.exe"
!define MUI_FINISHPAGE_TEXT "wbpsm is in the Start menu, and under $\"Open with$\" for JSON files."
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A running program can be neither replaced nor removed, so this comes before any change.
!macro WaitUntilClosed PROGRAM
  ${DoWhile} ${FileExists} "$INSTDIR\${PROGRAM}"
    ClearErrors
    FileOpen $0 "$INSTDIR\${PROGRAM}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "${PROGRAM} is in use. Save your work, close it, and choose Retry." /SD IDCANCEL IDRETRY`
      SetErrorLevel 2
      Quit
    ${EndIf}
  ${Loop}
!macroend

Section
  !insertmacro WaitUntilClosed wbpsm.exe
  !insertmacro WaitUntilClosed wbpsm-cli.exe
  ; Only an earlier release's own uninstaller knows which pages its manual had.
  ${If} ${FileExists} "$INSTDIR\wbpsm.exe"
  ${AndIf} ${FileExists} "$INSTDIR\uninstall.exe"
    ExecWait '"$INSTDIR\uninstall.exe" /S _?=$INSTDIR'
  ${EndIf}
  SetOutPath "$INSTDIR\manual"
  File /r "${FILES}\manual\*"
  SetOutPath "$INSTDIR"
  File "${FILES}\wbpsm.exe"
  File "${FILES}\wbpsm-cli.exe"
  File "${FILES}\THIRD-PARTY.txt"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\wbpsm.lnk" "$INSTDIR\wbpsm.exe"

  ; Windows associates files by their last extension only. wbpsm is added to "Open with" for .json, but not made the default.
  WriteRegStr HKCU "${CLASSES}\${PROGID}" "" "JSON file"
  WriteRegStr HKCU "${CLASSES}\${PROGID}\DefaultIcon" "" "$INSTDIR\wbpsm.exe,0"
  WriteRegStr HKCU "${CLASSES}\${PROGID}\shell\open\command" "" '${OPEN}'
  WriteRegStr HKCU "${CLASSES}\.json\OpenWithProgids" "${PROGID}" ""
  WriteRegStr HKCU "${APPLICATION}\SupportedTypes" ".json" ""
  WriteRegStr HKCU "${APPLICATION}\shell\open\command" "" '${OPEN}'
  ; A game's recording has an extension of its own, so a double-click opens it.
  WriteRegStr HKCU "${CLASSES}\${RECORDING}" "" "wbpsm recording"
  WriteRegStr HKCU "${CLASSES}\${RECORDING}\DefaultIcon" "" "$INSTDIR\wbpsm.exe,0"
  WriteRegStr HKCU "${CLASSES}\${RECORDING}\shell\open\command" "" '${OPEN}'
  WriteRegStr HKCU "${CLASSES}\.wbprec" "" "${RECORDING}"
  WriteRegStr HKCU "${APPLICATION}\SupportedTypes" ".wbprec" ""
  ${RefreshShellIcons}

  WriteRegStr HKCU "${UNINSTALL}" "DisplayName" "wbpsm"
  WriteRegStr HKCU "${UNINSTALL}" "DisplayVersion" "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL}" "DisplayIcon" "$INSTDIR\wbpsm.exe,0"
  WriteRegStr HKCU "${UNINSTALL}" "InstallLocation" "$INSTDIR"
  WriteRegStr HKCU "${UNINSTALL}" "UninstallString" '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${UNINSTALL}" "QuietUninstallString" '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${UNINSTALL}" "NoModify" 1
  WriteRegDWORD HKCU "${UNINSTALL}" "NoRepair" 1
  SectionGetSize 0 $0
  WriteRegDWORD HKCU "${UNINSTALL}" "EstimatedSize" $0
SectionEnd

; Files are deleted by name, and a shared folder or key only if it is empty, because the user may keep files there.
Section Uninstall
  !insertmacro WaitUntilClosed wbpsm.exe
  !insertmacro WaitUntilClosed wbpsm-cli.exe
  Delete "$INSTDIR\wbpsm.exe"
  Delete "$INSTDIR\wbpsm-cli.exe"
  Delete "$INSTDIR\THIRD-PARTY.txt"
  !include delete-manual.nsh
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\wbpsm.lnk"

  DeleteRegKey HKCU "${CLASSES}\${PROGID}"
  DeleteRegKey HKCU "${CLASSES}\${RECORDING}"
  DeleteRegKey HKCU "${CLASSES}\.wbprec"
  DeleteRegKey HKCU "${APPLICATION}"
  DeleteRegKey /ifnosubkeys /ifnovalues HKCU "${CLASSES}\Applications"
  DeleteRegValue HKCU "${CLASSES}\.json\OpenWithProgids" "${PROGID}"
  DeleteRegKey /ifnosubkeys /ifnovalues HKCU "${CLASSES}\.json\OpenWithProgids"
  DeleteRegKey /ifnosubkeys /ifnovalues HKCU "${CLASSES}\.json"
  DeleteRegKey HKCU "${UNINSTALL}"
  ${RefreshShellIcons}
SectionEnd
