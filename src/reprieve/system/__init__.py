"""What any program needs: errors, limits, files, random draws and the machine."""
