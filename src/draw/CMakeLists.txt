kowaza_add_sources(kowaza
    context.c window.c state.c
    texture.c atlas.c queue.c quad.c render_gpu.c render_software.c
    sheet.c sheet_table.c canvas.c sprite.c strip.c primitives.c
    builtin_font.c face.c font.c glyph.c line_break.c system_font.c text.c
    grids.c shape.c stamp.c stamp_avx2.c view.c world.c world_swarm.c world_task.c)
kowaza_use_packages(kowaza sdl2 SDL2_ttf)
