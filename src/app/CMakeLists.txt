kowaza_add_sources(kowaza
    input/bindings.c input/bindings_text.c input/controls.c input/pads.c input/source.c)
kowaza_add_sources(kowaza
    app.c cues.c find_assets.c frame.c options.c outputs.c overlay.c overlay_times.c pacer.c playback.c recorder.c
    step.c watch.c window.c)
kowaza_add_sources(kowaza input/rumble.c input/typing.c maps.c text_entry.c window_look.c)
kowaza_add_sources(kowaza reload.c scrub.c skip.c)
kowaza_add_sources(kowaza online.c online_open.c online_overlay.c)
kowaza_use_packages(kowaza sdl2)

if(EMSCRIPTEN)
    kowaza_add_sources(kowaza frame_clock.c platform_web.c)
else()
    kowaza_add_sources(kowaza frame_clock.c platform_desktop.c)
endif()
