// The clips and slices of a kind. They are definitions, since play can read them.
#ifndef KOWAZA_WORLD_KIND_CLIPS_H
#define KOWAZA_WORLD_KIND_CLIPS_H

#include "world/kind/kind.h"

#include <stdio.h>

enum { KWI_CLIP_LIST_SIZE = 160 };

// Copies what the definition lists, or asks its sprite. Call it before kwi_kind_build_forms.
bool kwi_kind_take_clips(kw_world *world, kwi_kind *kind, kw_error *error);

// Finds the slices that the definition names. Call it after kwi_kind_take_clips.
bool kwi_kind_take_hit_boxes(kwi_kind *kind, kw_error *error);

// The first of that name: -1 or NULL when there is none.
int32_t kwi_find_clip(const kw_clip *clips, int32_t count, const char *name);
const kw_slice *kwi_find_slice(const kw_sheet_info *sheet, const char *name);

// The names for a message, as many as fit.
void kwi_list_clips(const kw_clip *clips, int32_t count, char list[KWI_CLIP_LIST_SIZE]);

// A slice's box on that frame, from the position of a task that is not flipped.
kw_rect kwi_kind_slice_box(const kwi_kind *kind, const kw_slice_key *key, int32_t frame);

// The same as a shape, which is none on a frame without the slice.
kw_shape kwi_kind_slice_shape(const kwi_kind *kind, const kw_slice *slice, int32_t frame);

// The bytes that the fingerprint takes from them.
void kwi_kind_append_clips(kw_buffer *out, const kwi_kind *kind);

#endif
