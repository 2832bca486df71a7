// Every call and allocation of a save fails in turn, and the power goes at every step.
#include "fake_disk.h"
#include "support/support.h"

#include <string.h>

static const kw_key key = {{1}};
static const kw_key other_key = {{2}};

// How the disk got the way it is: a letter for each earlier event. A digit is a save of that digit,
// 'k' a save under another key, 'd' damages the save, 'b' its backup, and 'x' deletes it.
static const char *const histories[] = {"",     "1",   "12", "12d", "12b",
                                        "12db", "12x", "1d", "k",   "1d2d"};

typedef struct trial {
    fake_disk disk;
    kw_save_desc desc;
    fake_file unreadable[FAKE_FILES];
    int unreadable_count;
    char old[2]; // what a read gave beforehand; "" for an error
} trial;

static void ignore_report(void *context, const kw_error *problem) {
    (void)context;
    (void)problem;
}

static bool write_text(fake_disk *disk, const kw_save_desc *desc, const char *text,
                       kw_error *error) {
    const kwi_disk table = fake_disk_table(disk);
    return kwi_save_write(&table, desc, text, strlen(text), error);
}

static bool read_text(fake_disk *disk, const kw_save_desc *desc, char out[2], kw_error *error) {
    const kwi_disk table = fake_disk_table(disk);
    kw_buffer payload = {.allocator = desc->allocator};
    const bool ok = kwi_save_read(&table, desc, &payload, NULL, error);
    assert_int_equal(payload.size, ok ? 1 : 0);
    out[0] = ok ? (char)payload.data[0] : '\0';
    out[1] = '\0';
    kw_buffer_free(&payload);
    return ok;
}

static void replay_event(trial *t, char event) {
    kw_save_desc desc = t->desc;
    desc.key = event == 'k' ? &other_key : &key;
    if (event == 'k' || (event >= '0' && event <= '9')) {
        assert_true(write_text(&t->disk, &desc, (char[]){event, '\0'}, NULL));
    }
    fake_file *file = fake_disk_find(&t->disk, event == 'b' ? "s.bak" : "s");
    assert_non_null(file);
    if (event == 'd' || event == 'b') {
        file->bytes[file->size / 2] ^= 1;
    }
    if (event == 'd' || event == 'b' || event == 'k') {
        t->unreadable[t->unreadable_count++] = *file;
    }
    if (event == 'x') {
        t->disk.names.name[file - t->disk.files][0] = '\0';
        t->disk.synced_names = t->disk.names;
    }
}

static void for_each_start(void (*check)(const trial *start)) {
    for (size_t i = 0; i < 2 * KW_COUNT(histories); i++) {
        trial t = {.desc = {.path = "s", .key = &key, .readable = i % 2, .report = ignore_report}};
        for (const char *event = histories[i / 2]; *event; event++) {
            replay_event(&t, *event);
        }
        read_text(&t.disk, &t.desc, t.old, NULL);
        t.disk.calls = 0;
        check(&t);
    }
}

// What must hold after any attempt to save "N".
static void check_outcome(const trial *start, fake_disk disk, bool succeeded) {
    char found[2];
    disk.failing_call = 0;
    read_text(&disk, &start->desc, found, NULL);
    if (succeeded || strcmp(found, start->old) != 0) {
        assert_string_equal(found, "N");
    }
    assert_true(write_text(&disk, &start->desc, "L", NULL));
    read_text(&disk, &start->desc, found, NULL);
    assert_string_equal(found, "L");
    for (int i = 0; i < start->unreadable_count; i++) {
        assert_int_equal(fake_disk_copies(&disk, &start->unreadable[i]), 1);
    }
}

static void check_every_power_cut(const trial *start, const fake_disk *disk, bool succeeded) {
    for (lost_writes writes = 0; writes < LOST_WRITES_COUNT; writes++) {
        for (uint32_t kept = 0; kept < 1U << disk->unsynced_count; kept++) {
            fake_disk rebooted = *disk;
            fake_disk_cut_power(&rebooted, writes, kept);
            check_outcome(start, rebooted, succeeded);
        }
    }
}

static void fail_each_call(const trial *start, bool stays_dead) {
    for (int call = 1;; call++) {
        fake_disk disk = start->disk;
        disk.failing_call = call;
        disk.stays_dead = stays_dead;
        kw_error error;
        const bool succeeded = write_text(&disk, &start->desc, "N", &error);
        assert_int_equal(succeeded, disk.calls < call);
        assert_int_equal(disk.open_files, 0);
        check_every_power_cut(start, &disk, succeeded);
        if (succeeded) {
            return;
        }
        assert_error(&error, KW_ERROR_IO, "the disk failed");
        for (int i = 0; i < disk.file_count && !stays_dead; i++) {
            assert_null(strstr(disk.names.name[i], KWI_SAVE_TEMPORARY_MARK));
        }
        disk.stays_dead = false;
        check_outcome(start, disk, false);
    }
}

static void fail_once(const trial *start) {
    fail_each_call(start, false);
}

static void fail_for_good(const trial *start) {
    fail_each_call(start, true);
}

static void fail_each_allocation(const trial *start) {
    bool succeeded = false;
    for (uint64_t nth = 1; !succeeded; nth++) {
        kw_tracker *tracker = kw_tracker_create(NULL);
        kw_save_desc desc = start->desc;
        desc.allocator = kw_tracker_allocator(tracker);
        kw_tracker_fail_at(tracker, nth);
        fake_disk disk = start->disk;
        kw_error error;
        succeeded = write_text(&disk, &desc, "N", &error);
        assert_int_equal(succeeded, kw_tracker_get_stats(tracker).requests < nth);
        if (!succeeded) {
            assert_error(&error, KW_ERROR_MEMORY, "out of memory");
        }
        test_close_tracker(tracker);
        check_every_power_cut(start, &disk, succeeded);
    }
}

// A passing fault must not be taken for damage, or an older save would be passed off as the newest.
static void fail_each_step_of_a_read(const trial *start) {
    enum { MORE_THAN_A_READ_TAKES = 8 };
    for (int step = 0; step < 2 * MORE_THAN_A_READ_TAKES; step++) {
        const bool fails_memory = step % 2;
        const int nth = 1 + step / 2;
        kw_tracker *tracker = kw_tracker_create(NULL);
        kw_save_desc desc = start->desc;
        desc.allocator = kw_tracker_allocator(tracker);
        fake_disk disk = start->disk;
        kw_tracker_fail_at(tracker, fails_memory ? (uint64_t)nth : 0);
        disk.failing_call = fails_memory ? 0 : nth;
        char found[2];
        kw_error error = {0};
        read_text(&disk, &desc, found, &error);
        const int steps = fails_memory ? (int)kw_tracker_get_stats(tracker).requests : disk.calls;
        assert_true(steps < MORE_THAN_A_READ_TAKES);
        if (steps >= nth) {
            assert_int_equal(error.code, fails_memory ? KW_ERROR_MEMORY : KW_ERROR_IO);
        } else {
            assert_string_equal(found, start->old);
        }
        assert_int_equal(disk.unsynced_count, 0);
        test_close_tracker(tracker);
    }
}

static void cut_power_while_removing(const trial *start) {
    bool succeeded = false;
    for (int call = 1; !succeeded; call++) {
        fake_disk disk = start->disk;
        disk.failing_call = call;
        disk.stays_dead = true;
        const kwi_disk table = fake_disk_table(&disk);
        succeeded = kwi_save_remove(&table, &start->desc, NULL);
        for (uint32_t kept = 0; kept < 1U << disk.unsynced_count; kept++) {
            fake_disk rebooted = disk;
            fake_disk_cut_power(&rebooted, WRITES_KEPT, kept);
            char found[2];
            if (read_text(&rebooted, &start->desc, found, NULL)) {
                assert_false(succeeded);
                assert_string_equal(found, start->old);
            }
        }
    }
}

static void each_call_may_fail(void **state) {
    (void)state;
    for_each_start(fail_once);
}

static void the_power_may_go_at_each_step(void **state) {
    (void)state;
    for_each_start(fail_for_good);
    for_each_start(cut_power_while_removing);
}

static void each_allocation_may_fail(void **state) {
    (void)state;
    for_each_start(fail_each_allocation);
}

static void a_failed_read_never_gives_an_older_save(void **state) {
    (void)state;
    for_each_start(fail_each_step_of_a_read);
}

static void a_blocked_rename_is_tried_again_for_a_while(void **state) {
    (void)state;
    const kw_save_desc desc = {.path = "s", .key = &key};
    fake_disk disk = {.blocked_renames = 5};
    assert_true(write_text(&disk, &desc, "1", NULL));
    assert_true(disk.waited > 0);

    disk.blocked_renames = INT32_MAX;
    kw_error error;
    assert_false(write_text(&disk, &desc, "2", &error));
    assert_error(&error, KW_ERROR_BUSY, "a scanner holds it");
    assert_near(disk.waited, 2, 0.5);
    char found[2];
    read_text(&disk, &desc, found, NULL);
    assert_string_equal(found, "1");
    assert_int_equal(fake_disk_count(&disk), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_call_may_fail),
        cmocka_unit_test(the_power_may_go_at_each_step),
        cmocka_unit_test(each_allocation_may_fail),
        cmocka_unit_test(a_failed_read_never_gives_an_older_save),
        cmocka_unit_test(a_blocked_rename_is_tried_again_for_a_while),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
