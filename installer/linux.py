"""The .deb and the portable archive."""

import platform
import shutil
import subprocess
import tarfile
from pathlib import Path

from installer import notices
from installer.icons import SVG
from nappy.ui.shell import requirements

COMMAND = "nappy/nappy"
_DESKTOP = Path(__file__).with_name("desktop")
_QT_NEEDS = (*requirements.ALWAYS, *(need for needs in requirements.FOR_PLATFORM.values() for need in needs))


def check_tools() -> None:
    if not (shutil.which("dpkg-deb") and shutil.which("strip")):
        raise SystemExit("The build needs Debian or Ubuntu, with: sudo apt install binutils")
    # PyInstaller would leave out what it cannot find, with only a warning.
    if advice := requirements.advice_on((*requirements.ALWAYS, *requirements.FOR_PLATFORM["xcb"])):
        raise SystemExit(advice)


def package(work: Path, dist: Path, version: str) -> None:
    root = work / "deb"
    program, share = root / "usr/lib/nappy", root / "usr/share"
    shutil.copytree(work / "nappy", program, symlinks=True)
    # A Python compiled on the spot is mostly debugging data. Stripping would break the wheels' libraries.
    python = [*program.glob("_internal/libpython*"), *program.glob("_internal/*/lib-dynload/*.so")]
    subprocess.run(["strip", "--strip-debug", *python], check=True)
    for source, target in (
        (_DESKTOP / "nappy.desktop", "applications/nappy.desktop"),
        (_DESKTOP / "nappy.xml", "mime/packages/nappy.xml"),
        (SVG, "icons/hicolor/scalable/apps/nappy.svg"),
        (work / "icons/nappy.png", "icons/hicolor/256x256/apps/nappy.png"),
        (work / notices.FILE, "doc/nappy/copyright"),
    ):
        (share / target).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, share / target)
    (root / "usr/bin").mkdir()
    for name in ("nappy", "nappy-window"):
        (root / "usr/bin" / name).symlink_to(f"../lib/nappy/{name}")
    (root / "DEBIAN").mkdir()
    (root / "DEBIAN/control").write_text(_control(root, version), encoding="utf-8")
    # Whatever the builder's umask, every user must be able to run it.
    subprocess.run(["chmod", "-R", "u=rwX,go=rX", root], check=True)
    subprocess.run(["dpkg-deb", "--root-owner-group", "-Zxz", "-z3", "--build", root, dist], check=True)

    with tarfile.open(
        dist / f"nappy-{version}-linux-{platform.machine()}.tar.gz", "w:gz", compresslevel=6
    ) as tar:
        tar.add(program, "nappy", filter=_unowned)
        tar.add(share, "nappy/share", filter=_unowned)
        tar.add(share / "doc/nappy/copyright", f"nappy/{notices.FILE}", filter=_unowned)
        tar.add(_DESKTOP / "add-to-menu", "nappy/add-to-menu", filter=_unowned)


def _control(root: Path, version: str) -> str:
    architecture = subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip()
    size = sum(path.lstat().st_size for path in root.rglob("*")) // 1024
    runtimes = f"libc6 (>= {platform.libc_ver()[1]})", "libgcc-s1", "libstdc++6", "zlib1g"
    return (
        "Package: nappy\n"
        f"Version: {version}\n"
        f"Architecture: {architecture}\n"
        "Maintainer: The Nappy project\n"
        f"Installed-Size: {size}\n"
        f"Depends: {', '.join([*runtimes, *sorted({need.apt for need in _QT_NEEDS})])}\n"
        "Recommends: libcups2, shared-mime-info\n"
        "Section: games\n"
        "Priority: optional\n"
        "Description: referee's aid for map-based wargames\n"
        " Nappy measures routes, traces supply, shows why each unit is in or out,\n"
        " and prints the turn summary. It works offline.\n"
    )


def _unowned(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid = member.gid = 0
    member.uname = member.gname = ""
    return member
