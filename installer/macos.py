"""The macOS bundle's description, and its disk image."""

import platform
import shutil
import subprocess
from pathlib import Path

from installer import notices

COMMAND = "Nappy.app/Contents/MacOS/nappy"
IDENTIFIER = "app.nappy.Nappy"
_GAME = "app.nappy.game"
INFO = {
    "CFBundleExecutable": "nappy-window",
    # Seeing a console program in the bundle, PyInstaller would keep it out of the Dock.
    "LSBackgroundOnly": False,
    "NSHighResolutionCapable": True,
    "LSApplicationCategoryType": "public.app-category.strategy-games",
    "CFBundleDocumentTypes": [
        {
            "CFBundleTypeName": "Nappy game",
            "CFBundleTypeRole": "Editor",
            "CFBundleTypeIconFile": "nappy.icns",
            "LSHandlerRank": "Owner",
            "LSItemContentTypes": [_GAME],
        }
    ],
    "UTExportedTypeDeclarations": [
        {
            "UTTypeIdentifier": _GAME,
            "UTTypeDescription": "Nappy game",
            "UTTypeConformsTo": ["public.data", "public.content"],
            "UTTypeTagSpecification": {
                "public.filename-extension": ["nappy"],
                "public.mime-type": ["application/x-nappy"],
            },
        }
    ],
}


def check_tools() -> None:
    if subprocess.run(["xcode-select", "--print-path"], capture_output=True).returncode:
        raise SystemExit("The build needs Apple's command line tools: xcode-select --install")


def package(work: Path, dist: Path, version: str) -> None:
    disk = work / "disk"
    # ditto keeps the bundle's links and signatures.
    subprocess.run(["ditto", work / "Nappy.app", disk / "Nappy.app"], check=True)
    shutil.copy(work / notices.FILE, disk)
    (disk / "Applications").symlink_to("/Applications")
    image = dist / f"nappy-{version}-macos-{platform.machine()}.dmg"
    subprocess.run(
        ["hdiutil", "create", "-volname", "Nappy", "-srcfolder", disk, "-format", "UDZO", image], check=True
    )
