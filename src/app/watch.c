// For --check-sync: finding code that changes the world between steps, where no replay sees it.
#include "app/app.h"

#include "world/snapshot/snapshot.h"

#include <inttypes.h>

void kwi_watch_accept(kw_app *app) {
    if (app->options.check_sync) {
        app->play.accepted_hash = kwi_world_hash_with_appearance(app->world);
    }
}

void kwi_watch_check(kw_app *app, const char *suspect) {
    if (!app->options.check_sync || app->status != 0 ||
        kwi_world_hash_with_appearance(app->world) == app->play.accepted_hash) {
        return;
    }
    kw_error problem;
    kw_error_set(&problem, KW_ERROR_MISMATCH,
                 "at frame %" PRIu32 ", %s changed the world, which a replay cannot repeat: "
                 "change it only in its own callbacks, by inputs or start data",
                 kw_frame(app->world), suspect);
    kwi_app_fail(app, &problem);
}
