# Unpacks what cpack makes, and uses it.
source "$KOWAZA_SOURCE_DIR/tests/install/outside.sh"

quietly cpack --config "$KOWAZA_BUILD_DIR/CPackConfig.cmake" -B "$outside/packages"

mkdir tarball
tar -xf packages/kowaza-*.tar.gz -C tarball --strip-components 1
runs_saucer "$outside/tarball"
new_game_from "$outside/tarball" from-tarball

command -v dpkg-shlibdeps >/dev/null || skip "the tarball works, but a .deb needs dpkg-dev"
dpkg-deb --extract packages/kowaza_*.deb deb
runs_saucer "$outside/deb/usr"
new_game_from "$outside/deb/usr" from-deb

depends=$(dpkg-deb --field packages/kowaza_*.deb Depends)

# The package that owns a file is among the dependencies.
expect_dependency_for() {
    local file owner
    file=$(realpath "$1")
    owner=$(dpkg-query --search "$file" 2>/dev/null || dpkg-query --search "${file#/usr}")
    [[ ", $depends," =~ ", ${owner%%:*}"[\ ,] ]] || fail "no dependency for $owner in: $depends"
}

for package in $(find deb -name '*.pc' -exec sed -n 's/^Requires://p' {} + | tr ',' '\n' |
    awk '!/kowaza/ { print $1 }'); do
    expect_dependency_for "$(pkg-config --variable=pcfiledir "$package")/$package.pc"
done
for program in deb/usr/bin/*; do
    for library in $(objdump -p "$program" | awk '$1 == "NEEDED" && !/kowaza|^ld-/ { print $2 }'); do
        expect_dependency_for "$(ldd "$program" | awk -v name="$library" '$1 == name { print $3 }')"
    done
done
