#include "rig.h"

#include "base/bits.h"

#include <ogg/ogg.h>

enum { FLAGS_AT = 5, GRANULE_AT = 6, PAGE_HEADER_SIZE = 27, ENDS_STREAM = 4 };

static ogg_page page_at(const kw_buffer *file, size_t at) {
    ogg_page page = {.header = file->data + at};
    page.header_len = PAGE_HEADER_SIZE + page.header[PAGE_HEADER_SIZE - 1];
    page.body = page.header + page.header_len;
    for (long i = PAGE_HEADER_SIZE; i < page.header_len; i++) {
        page.body_len += page.header[i];
    }
    return page;
}

static ogg_page last_page(const kw_buffer *file) {
    ogg_page page = page_at(file, 0);
    while (page.body + page.body_len < file->data + file->size) {
        page = page_at(file, (size_t)(page.body + page.body_len - file->data));
    }
    return page;
}

static kw_buffer make_ogg_that_states(int32_t length, uint64_t stated) {
    const kw_buffer file = make_ogg(&(signal_desc){.length = length, .hertz = 440}, NULL);
    ogg_page page = last_page(&file);
    kwi_store_u64(page.header + GRANULE_AT, stated);
    ogg_page_checksum_set(&page);
    return file;
}

static void an_ogg_sound_is_close_to_what_was_encoded(void **state) {
    rig *r = *state;
    const signal_desc tone = {.length = 9001, .stereo = true, .hertz = 440};
    put_ogg("a.ogg", tone, NULL);
    const kw_sound sound = kw_sound_load(r->f->assets, "a.ogg", NULL, NULL);
    assert_near(kw_sound_duration(r->f->assets, sound) * TEST_RATE, tone.length, 1e-6);
    kw_sound_play(r->audio, sound, NULL);
    const sample *out = render(r, (size_t)tone.length);
    for (int32_t i = 0; i < tone.length; i++) {
        assert_near(out[i].left, signal_at(&tone, i, 0), 0.05);
        assert_near(out[i].right, signal_at(&tone, i, 1), 0.05);
    }
    kw_asset_release(r->f->assets, sound.asset);
}

static void an_ogg_sound_with_a_damaged_page_is_refused(void **state) {
    rig *r = *state;
    kw_buffer file = make_ogg(&(signal_desc){.length = 4 * TEST_RATE, .hertz = 440}, NULL);
    file.data[file.size * 3 / 4] ^= 1;
    put_buffer("a.ogg", &file);
    assert_int_equal(kw_sound_load(r->f->assets, "a.ogg", NULL, &r->error).asset.bits, 0);
    assert_error(&r->error, KW_ERROR_DAMAGED, "a.ogg: the Ogg Vorbis data is damaged");
}

// The first two have the same serial number, and the last another rate and other channels.
static void joined_files_play_one_after_the_other(void **state) {
    enum { PART_LENGTH = 9000, EDGE = 40, START = 2 * PART_LENGTH + 1000 };
    const signal_desc parts[] = {
        {.length = PART_LENGTH, .hertz = 440},
        {.length = PART_LENGTH, .hertz = 660},
        {.rate = TEST_RATE / 2, .length = PART_LENGTH / 2, .stereo = true, .hertz = 550}};
    rig *r = *state;
    kw_buffer joined = {0};
    for (size_t i = 0; i < KW_COUNT(parts); i++) {
        kw_buffer part = make_ogg(&parts[i], NULL);
        kw_buffer_append(&joined, part.data, part.size);
        kw_buffer_append(&joined, (char[128]){"TAG of the first ID3"}, 128);
        kw_buffer_free(&part);
    }
    put_buffer("a.ogg", &joined);
    assert_int_equal(sound_length(r, "a.ogg", TEST_RATE), KW_COUNT(parts) * PART_LENGTH);

    play_music(r, "a.ogg", (kw_music_desc){.start = (double)START / TEST_RATE});
    const sample *out = render(r, 4 * PART_LENGTH);
    for (int32_t i = EDGE; i < 4 * PART_LENGTH; i++) {
        const signal_desc *part = &parts[(START + i) / PART_LENGTH % KW_COUNT(parts)];
        const int32_t within = (START + i) % PART_LENGTH;
        const double place = (double)within * part->length / PART_LENGTH;
        if (within > EDGE && within < PART_LENGTH - EDGE) {
            assert_near(out[i].left, signal_at(part, place, 0), 0.06);
            assert_near(out[i].right, signal_at(part, place, part->stereo), 0.06);
        }
    }
    assert_int_equal(r->f->reports, 0);
}

static void a_stated_length_may_be_a_little_too_long(void **state) {
    enum { LENGTH = 9000, STATED = 20000 };
    rig *r = *state;
    kw_buffer file = make_ogg_that_states(LENGTH, STATED);
    put_buffer("a.ogg", &file);
    assert_int_equal(sound_length(r, "a.ogg", TEST_RATE), STATED);
    play_music(r, "a.ogg", (kw_music_desc){0});
    const sample *out = render(r, 2 * STATED);
    assert_memory_equal(out, out + STATED, STATED * sizeof *out);

    file = make_ogg_that_states(LENGTH, 10 * TEST_RATE);
    put_buffer("a.ogg", &file);
    assert_int_equal(kw_sound_load(r->f->assets, "a.ogg", NULL, &r->error).asset.bits, 0);
    assert_error(&r->error, KW_ERROR_TRUNCATED, "of its 480000 samples");
}

static void a_file_with_no_end_mark_plays_with_a_warning(void **state) {
    rig *r = *state;
    kw_buffer file = make_ogg(&(signal_desc){.length = 9000, .hertz = 440}, NULL);
    ogg_page page = last_page(&file);
    page.header[FLAGS_AT] &= (uint8_t)~ENDS_STREAM;
    ogg_page_checksum_set(&page);
    put_buffer("a.ogg", &file);
    assert_int_equal(sound_length(r, "a.ogg", TEST_RATE), 9000);
    assert_error(&r->f->last_report, KW_ERROR_TRUNCATED, "no end mark");
}

static void a_small_file_cannot_claim_a_huge_sound(void **state) {
    enum { MOST_BYTES = 1 << 20 };
    rig *r = *state;
    kw_buffer file = make_ogg_that_states(9000, 1 << 25);
    put_buffer("a.ogg", &file);
    assert_int_equal(kw_sound_load(r->f->assets, "a.ogg", NULL, &r->error).asset.bits, 0);
    assert_error(&r->error, KW_ERROR_LIMIT, "1024 a byte");
    assert_true(kw_tracker_get_stats(r->f->tracker).peak_bytes < MOST_BYTES);
}

static void a_small_header_cannot_claim_huge_codebooks(void **state) {
    // After the count of codebooks: the sync pattern, 1 dimension, 2^22 entries, and their lengths
    // as one ordered run.
    static const char huge[] = "\5vorbis\0BCV\1\0\0\0\x40\x2B\0\0\x10\0";
    const kw_buffer file = make_ogg(&(signal_desc){.length = 100}, NULL);
    const ogg_page first = page_at(&file, 0);
    ogg_page second = page_at(&file, (size_t)(first.header_len + first.body_len));
    unsigned char *setup = second.body + second.header[PAGE_HEADER_SIZE]; // after the comments
    assert_memory_equal(setup, huge, strlen(huge));
    memcpy(setup, huge, sizeof huge);
    ogg_page_checksum_set(&second);
    expect_refusal(*state, file, KW_ERROR_LIMIT, "codebooks");
}

static void a_damaged_last_page_does_not_shorten_a_sound_in_silence(void **state) {
    const kw_buffer file = make_ogg(&(signal_desc){.length = 90001, .hertz = 440}, NULL);
    file.data[file.size - 1] ^= 1;
    expect_refusal(*state, file, KW_ERROR_DAMAGED, "damaged");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(an_ogg_sound_is_close_to_what_was_encoded),
        RIG_TEST(an_ogg_sound_with_a_damaged_page_is_refused),
        RIG_TEST(a_damaged_last_page_does_not_shorten_a_sound_in_silence),
        RIG_TEST(joined_files_play_one_after_the_other),
        RIG_TEST(a_stated_length_may_be_a_little_too_long),
        RIG_TEST(a_file_with_no_end_mark_plays_with_a_warning),
        RIG_TEST(a_small_file_cannot_claim_a_huge_sound),
        RIG_TEST(a_small_header_cannot_claim_huge_codebooks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
