# A game shipped for Linux runs where there is nothing but the C library, and opens a window here.
source "$KOWAZA_SOURCE_DIR/tests/ship/game.sh"

expect_output "$PWD/dist/comet" kowaza ship comet --for linux -o dist
expect_licences dist/licences-linux.txt

mkdir -p root/proc root/dev
for library in $(ldd dist/comet | grep -o '/[^ ]*'); do
    [[ ${library##*/} == @(libc.so.6|libm.so.6|ld-linux*) ]] || fail "the game needs $library"
    cp --parents "$library" root
done
cp dist/comet comet/tests/play.kwr root

# A game reads its pack from /proc/self/exe. The namespaces let any user mount that and change root.
run_alone() {
    unshare --map-root-user --mount --pid --fork sh -c \
        'mount -t proc proc root/proc && exec /usr/sbin/chroot root "$@" 2>&1' - "$@"
}
expect_output "$native_hash" run_alone /comet --headless --replay play.kwr --hash \
    --screenshot alone.png
expect_picture root/alone.png

xvfb-run --auto-servernum dist/comet --demo --frames 200 --scale 2 --screenshot ../window.png
expect_picture ../window.png
