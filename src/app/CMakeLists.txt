kowaza_add_sources(kowaza
    access.c app.c cues.c find_assets.c frame.c frame_clock.c full_pools.c maps.c online.c
    online_open.c online_overlay.c options.c outputs.c overlay.c overlay_times.c pacer.c playback.c
    recorder.c reload.c scrub.c skip.c step.c text_entry.c watch.c window.c window_look.c
    input/bindings.c input/bindings_text.c input/controls.c input/pads.c input/rumble.c
    input/source.c input/typing.c)
kowaza_use_packages(kowaza sdl2)
# Otherwise SDL's header brings in every x86 intrinsic, which takes longer than most of our files do.
target_compile_definitions(kowaza PRIVATE SDL_DISABLE_IMMINTRIN_H)

if(EMSCRIPTEN)
    kowaza_add_sources(kowaza platform_web.c)
else()
    kowaza_add_sources(kowaza platform_desktop.c)
endif()
