#!/usr/bin/env bash
# Makes samples/encodings: samples/quirks/clean.wav and surround.wav, as other programs save them.
# The tests do not run this. It needs ffmpeg, sox, oggenc, opusenc, flac and lame.
set -euo pipefail
cd "$(dirname "$0")/samples/encodings"
notes=../quirks/clean.wav
surround=../quirks/surround.wav
# Makes the right channel the opposite of the left, so that a mix-up of the two shows.
opposed='pan=stereo|c0=c0|c1=-1*c0'

convert() {
    ffmpeg -v error -y -i "$@"
}

convert $notes -c:a pcm_u8 -rf64 always rf64.wav
{ printf BW64 && tail -c +5 rf64.wav; } >bw64.wav
convert $notes -c:a pcm_alaw a_law.w64
convert $notes -c:a adpcm_ima_wav -af "$opposed" ima.w64
convert $notes -c:a adpcm_ms -af "$opposed" -rf64 always microsoft_rf64.wav
convert $notes -c:a adpcm_ms -ar 64000 microsoft_extensible.wav
convert $notes -c:a adpcm_yamaha -af "$opposed" yamaha.wav
convert $notes -c:a libmp3lame -ar 44100 -b:a 32k mp3.wav
convert $notes -c:a flac flac.oga
convert $notes -c:a pcm_mulaw -f w64 - | cat >piped.w64
convert $notes -f flac - | cat >piped.flac
sox $notes -B -b 24 rifx.wav
sox $notes -B -e ima-adpcm rifx_ima.wav
sox $notes -B -e ms-adpcm rifx_microsoft.wav

# Each of these loops over its second note.
flac -s -f --no-padding -T LOOPSTART=2000 -T LOOPLENGTH=2000 $notes -o loop.flac
opusenc --quiet --padding 0 --comment LOOP_START=0.25 $notes loop.opus
lame --quiet --resample 44.1 -b 64 --id3v2-only --tv TXXX=LoopStart=11025 $notes loop.mp3

oggenc -Q $surround -o surround.ogg
opusenc --quiet --padding 0 $surround surround.opus
flac -s -f --no-padding $surround -o surround.flac
sox $surround -e ms-adpcm surround_microsoft.wav
