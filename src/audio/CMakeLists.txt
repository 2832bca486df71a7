kowaza_add_sources(kowaza
    alsa.c device.c mixer.c music.c names.c read_ahead.c sound.c track.c track_reader.c voices.c
    decode/adpcm.c decode/decoder.c decode/downmix.c decode/formats.c decode/left_out.c
    decode/loop_tags.c decode/ogg.c decode/ogg_links.c decode/resampler.c decode/span.c
    decode/wav.c decode/wav_adpcm.c decode/wav_chunks.c)
kowaza_use_packages(kowaza sdl2)

# libmpg123 is under the LGPL. A game for Windows links statically, and would take on that licence's
# duties without knowing, so there MP3 has to be asked for.
if(WIN32)
    set(mp3_by_default OFF)
else()
    set(mp3_by_default ON)
endif()
option(KOWAZA_MP3 "Read MP3 files (needs libmpg123, which is under the LGPL)" ${mp3_by_default})
option(KOWAZA_VORBIS "Read Ogg Vorbis files (needs libvorbis)" ON)
option(KOWAZA_FLAC "Read FLAC files (needs libFLAC)" ON)
option(KOWAZA_OPUS "Read Ogg Opus files (needs opusfile)" ON)

function(kowaza_add_codec name sources packages)
    if(KOWAZA_${name})
        kowaza_add_sources(kowaza ${sources})
        kowaza_use_packages(kowaza ${packages})
        set_property(SOURCE decode/left_out.c TARGET_DIRECTORY kowaza
                     APPEND PROPERTY COMPILE_DEFINITIONS KWI_HAS_${name})
    endif()
endfunction()

kowaza_add_codec(VORBIS "decode/vorbis.c;decode/vorbis_setup.c" "vorbisfile;vorbis;ogg")
kowaza_add_codec(MP3 decode/mp3.c libmpg123)
kowaza_add_codec(FLAC decode/flac.c flac)
kowaza_add_codec(OPUS decode/opus.c opusfile)
