"""The files of a package from npm."""

import subprocess
import tarfile
import tempfile
from functools import cache
from pathlib import Path


@cache
def npm_files(package: str) -> dict[str, str]:
    """As text, by their names without folders."""
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(
            ["npm", "pack", "--silent", package], cwd=folder, check=True, capture_output=True
        )
        with tarfile.open(next(Path(folder).iterdir())) as archive:
            files = ((member.name, archive.extractfile(member)) for member in archive)
            return {
                Path(name).name: file.read().decode(errors="replace")
                for name, file in files
                if file
            }
