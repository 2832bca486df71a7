// The maps that a game's descriptor names.
#include "app/app.h"

#include <kowaza/level.h>

bool kwi_app_define_levels(kw_app *app, kw_error *error) {
    for (size_t i = 0; i < app->desc.map_count; i++) {
        const kw_map *map = kw_map_load(app->assets, app->desc.maps[i], &app->scope, error);
        if (!map) {
            return false;
        }
        kw_define_levels(app->world, map);
    }
    return true;
}
