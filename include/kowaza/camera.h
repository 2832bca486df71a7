// A camera that follows and zooms. It is state, like the position that kw_set_camera gives it.
#ifndef KOWAZA_CAMERA_H
#define KOWAZA_CAMERA_H

#include <kowaza/id.h>
#include <kowaza/maths.h>

KW_BEGIN_DECLS

typedef struct kw_camera_desc {
    // The width and height, in pixels of the screen, of a box in the middle of the view. The camera
    // moves only as far as it must to keep the target in there.
    kw_vec2 dead_zone;
    float lag; // the share of its way that it leaves for later steps: 0 keeps up, and 0.9 glides
    // It shows nothing outside these, and centres on them where they are smaller than the view.
    // Zero means those of the level in play, or none without a level.
    kw_rect bounds;
    bool unbounded; // ignores the level's bounds
    bool cut;       // centres on the target at once, as on the first step of a run or of a level
} kw_camera_desc;

// Moves the camera one step towards a place in the world. Call it once a step, from a `late`
// callback, when the target has moved. `desc` may be NULL.
KW_API void kw_camera_follow(kw_world *world, kw_vec2 target, const kw_camera_desc *desc);

enum { KW_MAX_ZOOM = 64 };

// Magnifies the world about the middle of the view, by 1 / KW_MAX_ZOOM to KW_MAX_ZOOM. kw_camera,
// kw_pointer and culling follow it, and `.screen` kinds do not. Under rules 1 the zoom stays 1.
KW_API void kw_set_camera_zoom(kw_world *world, float zoom);
KW_API float kw_camera_zoom(const kw_world *world);

KW_END_DECLS

#endif
