# shellcheck shell=bash
# Installs tools on first use. Every project script sources this file.

# Tools and build output live outside the checkout, so that a fresh clone reuses them.
export PHOTOVORE_CACHE="${PHOTOVORE_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/photovore}"

# The compiler of the web and ATtiny85 builds. The committed firmware images depend on its exact version.
CROSS_RUST_VERSION=1.96.0
CROSS_WEB_TARGET=wasm32-unknown-unknown

has_apt() {
    command -v apt-get >/dev/null && command -v dpkg-query >/dev/null
}

has_package() {
    [[ $(dpkg-query --show --showformat '${db:Status-Status}' "$1" 2>/dev/null) == installed* ]]
}

as_root() {
    if ((EUID == 0)); then
        "$@"
    elif command -v sudo >/dev/null; then
        sudo "$@"
    else
        echo "error: there is no sudo. As root, run: $*" >&2
        return 1
    fi
}

# need_packages PKG...: installs those of the Debian packages that are missing.
need_packages() {
    if ! has_apt; then
        echo "note: this system has no apt. If a step fails, install its equivalents of the Debian packages: $*" >&2
        return 0
    fi

    local package missing=()
    for package in "$@"; do
        has_package "$package" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    echo "Installing ${missing[*]}" >&2
    local apt_get="apt-get -qq -o DPkg::Lock::Timeout=300"
    as_root sh -c "$apt_get update && DEBIAN_FRONTEND=noninteractive $apt_get install -y --no-install-recommends ${missing[*]}" >/dev/null
}

# A display and a GPU in software, and tools to drive the window and to read what it shows and records.
need_display() {
    need_packages xvfb xauth mesa-vulkan-drivers libvulkan1 libxkbcommon-x11-0 libxcursor1 libxi6 libxrandr2 libx11-xcb1 \
        xdotool imagemagick ffmpeg
}

# PostgreSQL's programs, without the cluster that Debian would make and leave listening.
need_postgresql() {
    if has_apt && ! has_package postgresql; then
        local setting=/etc/postgresql-common/createcluster.d/photovore.conf status=0
        as_root sh -c "mkdir -p ${setting%/*} && echo 'create_main_cluster = false' >$setting"
        need_packages postgresql || status=$?
        as_root rm "$setting"
        return "$status"
    fi
}

# PgBouncer's program, without the service that Debian would leave running.
need_pgbouncer() {
    if has_apt && ! has_package pgbouncer; then
        need_packages pgbouncer || return
        as_root sh -c 'service pgbouncer stop; update-rc.d pgbouncer disable' >/dev/null
    fi
}

# need_npm_package NAME VERSION: puts it on NODE_PATH, and its programs on PATH.
need_npm_package() {
    local prefix="$PHOTOVORE_CACHE/npm-$1-$2"
    command -v npm >/dev/null || need_packages nodejs npm
    if [[ ! -e $prefix/.complete ]]; then
        npm install --prefix "$prefix" --no-package-lock --no-audit --no-fund --ignore-scripts "$1@$2" >&2
        touch "$prefix/.complete"
    fi
    export NODE_PATH="$prefix/node_modules${NODE_PATH:+:$NODE_PATH}" PATH="$prefix/node_modules/.bin:$PATH"
}

# Chromium, named by CHROMIUM, and Playwright to drive it. Debian 12's Node.js 18 is too old for the latest Playwright.
need_browser() {
    [[ -n ${CHROMIUM:-} ]] || command -v chromium >/dev/null || need_packages chromium
    export CHROMIUM=${CHROMIUM:-$(command -v chromium)}
    need_npm_package playwright-core 1.58.2
}

# need_conda_packages NAME SPEC...: installs them from conda-forge into a folder of that name, and puts that on PATH.
need_conda_packages() {
    local prefix="$PHOTOVORE_CACHE/$1"
    shift
    if [[ ! -e $prefix/.complete ]]; then
        # The marker is written last, so that an interrupted install starts over.
        rm -rf "$prefix"
        micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@" >&2 || return
        touch "$prefix/.complete"
    fi
    PATH="$prefix/bin:$PATH"
}

# Sets PHOTOVORE to a binary, unless it names one already.
need_photovore() {
    if [[ -z ${PHOTOVORE:-} ]]; then
        # With the tests, it has the features that the other checks built it with.
        cargo build --locked --release --workspace --bin photovore --test product
        PHOTOVORE="${CARGO_TARGET_DIR:-target}/release/photovore"
    fi
    PHOTOVORE=$(realpath "$PHOTOVORE")
    export PHOTOVORE
}

# with_cross_toolchain CMD...: runs a program with the pinned Rust, its source, clippy, rustfmt and the web target.
with_cross_toolchain() (
    version=$CROSS_RUST_VERSION
    if [[ ! -e $PHOTOVORE_CACHE/rust-$version/.complete ]]; then
        if rustup_has_cross_toolchain || install_cross_toolchain_with_rustup; then
            exec rustup run "$version" "$@"
        elif ! command -v micromamba >/dev/null; then
            echo "error: this build needs Rust $version. Install a rustup that can download it, or micromamba." >&2
            exit 1
        fi
        echo "rustup could not provide Rust $version: installing it from conda-forge" >&2
    fi
    # conda-forge's `rust` package includes clippy and rustfmt.
    need_conda_packages "rust-$version" "rust=$version" "rust-src=$version" "rust-std-$CROSS_WEB_TARGET=$version" || exit
    # Cargo prefers the subcommands in its own bin folder, which are rustup's, unless PATH ranks that folder lower.
    PATH="$PATH:${CARGO_HOME:-$HOME/.cargo}/bin" "$@"
)

rustup_has_cross_toolchain() {
    local installed component
    installed=$(RUSTUP_AUTO_INSTALL=0 rustup component list --installed --toolchain "$CROSS_RUST_VERSION" 2>/dev/null) ||
        return
    for component in rust-src clippy rustfmt "rust-std-$CROSS_WEB_TARGET"; do
        [[ $installed == *"$component"* ]] || return
    done
}

install_cross_toolchain_with_rustup() {
    command -v rustup >/dev/null || return
    echo "Installing Rust $CROSS_RUST_VERSION with rustup" >&2
    rustup toolchain install "$CROSS_RUST_VERSION" --no-self-update --profile minimal \
        --component rust-src,clippy,rustfmt --target "$CROSS_WEB_TARGET" >&2
}
