kowaza_add_sources(kowaza
    alsa.c device.c mixer.c music.c names.c sound.c track.c voices.c
    decode/decoder.c decode/resampler.c decode/vorbis.c decode/wav.c)
kowaza_use_packages(kowaza sdl2 vorbisfile vorbis)
