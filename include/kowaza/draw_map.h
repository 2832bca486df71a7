// Drawing a level by hand: on a menu, or in a game with no world. kw_draw_world needs none of this.
#ifndef KOWAZA_DRAW_MAP_H
#define KOWAZA_DRAW_MAP_H

#include <kowaza/draw.h>
#include <kowaza/map.h>

KW_BEGIN_DECLS

typedef struct kw_level_view_desc {
    uint32_t frame;    // steps for which its tiles have been animating
    const char *layer; // draws only the layers with this name, hidden ones too; NULL means all
    bool as_exported;  // no parallax and no background, as in the editor's picture of the level
} kw_level_view_desc;

// Draws what is in sight of a level, in the current coordinates and on the current layer. Parallax
// is measured from the middle of the clip area. `desc` may be NULL.
KW_API void kw_draw_level(kw_draw *draw, const kw_level *level, const kw_level_view_desc *desc);

KW_END_DECLS

#endif
