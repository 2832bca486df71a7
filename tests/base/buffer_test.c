#include "support/support.h"

#include <string.h>

static void values_are_packed_little_endian(void **state) {
    (void)state;
    static const uint8_t expected[] = {1, 0x02, 0x03, 0xFE, 0xFF, 0xFF, 0xFF, 0,    0,   0x80, 0x3F,
                                       0, 0,    0,    0,    0,    0,    0,    0xC0, 'a', '-',  '7'};
    kw_buffer buffer = {0};
    kw_buffer_u8(&buffer, 1);
    kw_buffer_u16(&buffer, 0x0302);
    kw_buffer_i32(&buffer, -2);
    kw_buffer_f32(&buffer, 1);
    kw_buffer_f64(&buffer, -2);
    kw_buffer_text(&buffer, "a");
    kw_buffer_printf(&buffer, "%d", -7);
    assert_int_equal(buffer.size, sizeof expected);
    assert_memory_equal(buffer.data, expected, sizeof expected);
    assert_int_equal(buffer.data[buffer.size], 0);
    kw_buffer_free(&buffer);
}

static void growth_is_amortised_and_a_buffer_can_append_itself(void **state) {
    (void)state;
    kw_tracker *tracker = kw_tracker_create(NULL);
    kw_buffer buffer = {.allocator = kw_tracker_allocator(tracker)};
    for (uint32_t i = 0; i < 100000; i++) {
        kw_buffer_u32(&buffer, i);
    }
    assert_in_range(kw_tracker_get_stats(tracker).requests, 1, 16);
    const size_t half = buffer.size;
    kw_buffer_append(&buffer, buffer.data, half);
    assert_memory_equal(buffer.data, buffer.data + half, half);
    kw_buffer_free(&buffer);
    test_close_tracker(tracker);
}

static void a_failure_sticks_and_keeps_what_came_before(void **state) {
    (void)state;
    kw_tracker *tracker = kw_tracker_create(NULL);
    kw_buffer buffer = {.allocator = kw_tracker_allocator(tracker)};
    kw_buffer_text(&buffer, "kept");
    kw_tracker_fail_at(tracker, 1);
    kw_buffer_printf(&buffer, "%1000d", 1);
    kw_buffer_u8(&buffer, 'x');
    assert_true(buffer.failed);
    assert_string_equal(buffer.data, "kept");
    kw_buffer_clear(&buffer);
    assert_false(buffer.failed);
    assert_null(kw_buffer_extend(&buffer, SIZE_MAX));
    kw_buffer_free(&buffer);
    test_close_tracker(tracker);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_are_packed_little_endian),
        cmocka_unit_test(growth_is_amortised_and_a_buffer_can_append_itself),
        cmocka_unit_test(a_failure_sticks_and_keeps_what_came_before),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
