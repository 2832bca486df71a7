# Each part uses only those that are listed before it.
kowaza_add_sources(kowaza
    backend/atlas.c backend/queue.c backend/texture.c
    backend/gl/context.c backend/gl/functions.c backend/gl/programs.c backend/gl/render.c
    backend/gl/sources.c backend/gl/storage.c backend/gl/uniforms.c
    backend/software/raster.c backend/software/software.c)
kowaza_add_sources(kowaza context/flush.c context/kept.c context/quad.c context/state.c)
kowaza_add_sources(kowaza shapes/antialias.c shapes/primitives.c)
kowaza_add_sources(kowaza
    sprites/canvas.c sprites/sheet.c sprites/sheet_table.c sprites/sprite.c sprites/strip.c
    sprites/animation.c sprites/mesh.c sprites/palette.c sprites/sheet_pixels.c sprites/variant.c)
kowaza_add_sources(kowaza
    material/bundled.c material/filter.c material/material.c material/source.c material/uniforms.c)
kowaza_add_sources(kowaza
    text/builtin_font.c text/face.c text/font.c text/fontconfig.c text/glyph.c text/letters.c
    text/line_break.c text/memo.c text/raster.c text/system_font.c text/text.c
    text/unicode.c)
kowaza_add_sources(kowaza map/cache.c map/cells.c map/layer.c map/level.c)
kowaza_add_sources(kowaza
    world/grids.c world/shape.c world/swarm.c world/swarm_instances.c world/swarm_quads.c
    world/task.c world/view.c world/world.c)
kowaza_add_sources(kowaza world/level.c world/scene.c world/y_sort.c)
kowaza_add_sources(kowaza lifetime.c window.c)

kowaza_use_packages(kowaza sdl2 libutf8proc)

option(KOWAZA_FONTS "Read font files (needs FreeType and HarfBuzz)" ON)
if(KOWAZA_FONTS)
    kowaza_add_sources(kowaza text/face_file.c text/raster_file.c text/shaping.c)
    kowaza_use_packages(kowaza freetype2 harfbuzz)
else()
    kowaza_add_sources(kowaza text/left_out.c)
endif()
