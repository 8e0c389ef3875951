# What both tiers share: a scratch folder, the tools, background jobs, the wheel and the sanitizers.
# shellcheck shell=bash
set -euo pipefail
cd "$(dirname "$0")/.."
export CI=true  # Tests that need ../shared then fail where it is absent, instead of skipping.
unset PYTHONDONTWRITEBYTECODE  # Each of the tests' many processes would compile its imports again.

work=$(mktemp -d)
jobs=()
trap 'for job in "${jobs[@]}"; do kill -- "-$job" 2>/dev/null || true; done; rm -rf "$work"' EXIT

# Starts a function in a process group of its own, which a failure ends. `finish` waits for it.
start() {
  set -m
  "$1" </dev/null >"$work/$1.log" 2>&1 &
  jobs+=($!)
  set +m
}

finish() {
  local status=0
  wait "${jobs[-1]}" || status=$?
  unset 'jobs[-1]'
  cat "$work/$1.log"
  return "$status"
}

packages=(wamerican wngerman wfrench wspanish chromium-headless-shell firefox-esr nodejs)

debian_packages() {
  if ! dpkg --status "${packages[@]}" >/dev/null 2>&1; then
    as_root=(env DEBIAN_FRONTEND=noninteractive)
    if [ "$(id -u)" != 0 ]; then as_root=(sudo "${as_root[@]}"); fi
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" apt-get install -qq --yes --no-install-recommends "${packages[@]}" >/dev/null
  fi
}

# sanitize SANITIZERS BUILDS: builds and runs the native tests. BUILDS is as REPRIEVE_BUILDS.
sanitize() {
  renice --priority 19 --pid "$BASHPID" >/dev/null  # They run on the time that the tests leave.
  cmake -S . -B "$work/$1" -G Ninja --log-level=ERROR -DREPRIEVE_SANITIZE="$1" \
    -DREPRIEVE_BUILDS="$2" -DREPRIEVE_STRICT=ON
  cmake --build "$work/$1"
  # Older sanitizers fail to start under the address randomisation of newer kernels.
  fixed=()
  if setarch -R true 2>/dev/null; then fixed=(setarch -R); fi
  for program in contracts stress model_stress; do "${fixed[@]}" "$work/$1/$program"; done
}

# install_wheel GROUP DEFINES: one wheel, with assertions on, serves every check in Python.
install_wheel() {
  echo "== a wheel from the sdist, with nothing but its own dependencies"
  uv build --quiet --sdist --out-dir "$work/dist"
  mkdir "$work/source"
  tar --extract --file "$work"/dist/*.tar.gz --directory "$work/source" --strip-components 1
  # With paths relative to the source, ccache knows the core again in another run.
  SKBUILD_CMAKE_DEFINE="REPRIEVE_STRICT=ON;REPRIEVE_ASSERTS=ON;$2" \
    CCACHE_BASEDIR="$work" \
    uv build --quiet --wheel -Cbuild-dir=build --out-dir "$work/dist" "$work/source"
  uv venv --quiet "$work/user"
  uv pip install --quiet --python "$work/user" "$work"/dist/*.whl
  REPRIEVE_CACHE_DIR="$work/cache" "$work/user/bin/python" -W error tests/installed.py
  uv sync --quiet --group "$1" --no-install-project
  uv pip install --quiet --python "$UV_PROJECT_ENVIRONMENT" "$work"/dist/*.whl
  XDG_DATA_HOME="$work/data" "$UV_PROJECT_ENVIRONMENT/bin/python" tests/installed.py evals
}

run_tests() {
  uv run --group test pytest -n 2 --dist loadgroup --no-loadscope-reorder --durations 25 "$@"
}

python3 -m venv "$work/tools"
"$work/tools/bin/pip" install --quiet uv cmake ninja
export PATH="$work/tools/bin:$PATH" UV_PROJECT_ENVIRONMENT="$work/environment" UV_NO_SYNC=1
# Debian's Python is built with profile-guided optimisation, which one from pyenv lacks.
if [ -x /usr/bin/python3.11-config ]; then export UV_PYTHON=/usr/bin/python3.11; fi
if command -v ccache >/dev/null; then export CMAKE_CXX_COMPILER_LAUNCHER=ccache; fi
