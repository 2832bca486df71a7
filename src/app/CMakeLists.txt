kowaza_add_sources(kowaza
    app.c bindings.c bindings_text.c controls.c cues.c find_assets.c frame.c options.c overlay.c
    pacer.c pads.c playback.c recorder.c source.c step.c watch.c window.c)
kowaza_use_packages(kowaza sdl2)
