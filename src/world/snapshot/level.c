// The level in play and the camera's zoom, in a snapshot.
#include "world/snapshot/parser.h"
#include "world/snapshot/serializer.h"

#include <kowaza/camera.h>

// The serials of decoration count only where decoration itself does.
static int32_t stored_ranges(bool without_decoration) {
    return without_decoration ? KWI_PLAY + 1 : KWI_RANGE_COUNT;
}

void kwi_serialize_level(kwi_serializer *to) {
    if (!to->world->levels) {
        return;
    }
    const kwi_level_state *state = &to->world->levels->state;
    const int32_t ranges = stored_ranges(to->mode == KWI_SERIALIZE_HASH || to->without_decoration);
    to->place = (kwi_state_place){.owner = "the level"};
    kwi_serialize_bytes(to, "its number", &state->current, sizeof state->current);
    kwi_serialize_bytes(to, "the next one", &state->requested, sizeof state->requested);
    kwi_serialize_bytes(to, "its first frame", &state->entered_frame, sizeof state->entered_frame);
    kwi_serialize_bytes(to, "its tasks", state->serials, (size_t)ranges * sizeof *state->serials);
}

bool kwi_parse_level(kwi_snapshot_parser *in) {
    kwi_level_state *state = &in->map_level;
    if (!in->world->levels) {
        return true;
    }
    const int32_t ranges = stored_ranges(in->use == KWI_SNAPSHOT_OF_PLAY);
    if (!kwi_reader_copy(&in->reader, &state->current, sizeof state->current) ||
        !kwi_reader_copy(&in->reader, &state->requested, sizeof state->requested) ||
        !kwi_reader_copy(&in->reader, &state->entered_frame, sizeof state->entered_frame) ||
        !kwi_reader_copy(&in->reader, state->serials, (size_t)ranges * sizeof *state->serials)) {
        return false;
    }
    const int32_t count = kw_level_count(in->world);
    if (state->current < KW_NO_LEVEL || state->current >= count ||
        state->requested < KWI_NO_REQUEST || state->requested >= count) {
        return kwi_parser_refuse(in, "its level is out of range");
    }
    if (in->apply) {
        in->world->levels->state = *state;
    }
    return true;
}

// A game that never zooms keeps its hashes.
void kwi_serialize_zoom(kwi_serializer *to) {
    const float *zoom = &to->world->core.zoom;
    if (kwi_camera_can_zoom(to->world) && (to->mode != KWI_SERIALIZE_HASH || *zoom != 0)) {
        kwi_serialize_bytes(to, "the camera's zoom", zoom, sizeof *zoom);
    }
}

bool kwi_parse_zoom(kwi_snapshot_parser *in) {
    float zoom = 0;
    if (kwi_camera_can_zoom(in->world) && !kwi_reader_copy(&in->reader, &zoom, sizeof zoom)) {
        return false;
    }
    if (zoom != 0 && !(zoom >= 1.0F / KW_MAX_ZOOM && zoom <= KW_MAX_ZOOM)) {
        return kwi_parser_refuse(in, "the camera's zoom is out of range");
    }
    if (in->apply) {
        in->world->core.zoom = zoom;
    }
    return true;
}
