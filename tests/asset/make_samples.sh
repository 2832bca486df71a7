#!/usr/bin/env bash
# Makes samples/squares_*: six squares of plain colour, as other programs save them.
# The tests do not run this. It needs ImageMagick and libjpeg-turbo's cjpeg.
set -euo pipefail
cd "$(dirname "$0")/samples"

squares() {
    convert \( xc:red xc:lime xc:blue +append \) \( xc:yellow xc:black xc:white +append \) \
        -append -scale 48x32 -depth 8 -strip "$@"
}

squares -colorspace cmyk squares_ycck.jpg
squares ppm:- | cjpeg -quality 95 -progressive >squares_progressive.jpg
squares ppm:- | cjpeg -quality 95 -arithmetic >squares_arithmetic.jpg
squares ppm:- | cjpeg -quality 95 -rgb -restart 1 >squares_rgb.jpg
squares -interlace png squares_interlaced.png
squares -type palette -compress none bmp2:squares_os2.bmp
squares -type palette -compress rle bmp3:squares_runs.bmp
squares -type truecolor -define bmp:subtype=RGB565 squares_565.bmp
squares -type truecoloralpha squares_v5.bmp
