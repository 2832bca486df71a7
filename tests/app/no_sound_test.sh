# With no sound card the game runs, and says so in one line of its own.
source "$KOWAZA_SOURCE_DIR/tests/support/support.sh"
source "$KOWAZA_SOURCE_DIR/tests/support/xvfb.sh"

# An empty configuration leaves ALSA with no device, whatever this machine has.
: >alsa.conf
ALSA_CONFIG_PATH=$PWD/alsa.conf SDL_AUDIODRIVER=alsa app_probe --frames 5 2>errors
[[ $(wc -l <errors) == 1 && $(<errors) == "app_probe: no audio device"* ]] ||
    fail "not just one line about the device: $(cat errors)"
