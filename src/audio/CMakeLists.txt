kowaza_add_sources(kowaza
    alsa.c decoder.c device.c mixer.c music.c names.c resampler.c sound.c track.c voices.c
    vorbis.c wav.c)
kowaza_use_packages(kowaza sdl2 vorbisfile vorbis)
