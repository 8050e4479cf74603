// Finding maps, their details and thumbnails, the stores, and the verbs that list maps.
#include "app/recent_maps.h"
#include "browse/cache.h"
#include "support/app/program.h"
#include "support/builder.h"
#include "support/pk3.h"
#include "support/test.h"

static bw_bytes titled_room(const char *title)
{
    builder *level = plain_room();
    set_worldspawn(level, "message", title);
    add_entity(level, "classname", "team_CTF_redflag", "origin", "64 0 24");
    return level_bytes(level);
}

static const char *downloads(void)
{
    const char *folder = scratch_folder();
    write_pk3(folder, "a.pk3",
              PACKED(BYTES_FILE("maps/dm10.bsp", titled_room("^1Old ^7Keep by Ann")),
                     BYTES_FILE("maps/dm2.bsp", titled_room("Ignored")),
                     TEXT_FILE("scripts/pack.arena",
                               "{ map other longname No }\n{ longname \"The Pit\"\nmap DM2\ntype \"ffa team\" }")));
    write_pk3(folder, "new/b.pk3",
              PACKED(BYTES_FILE("maps/dm10.bsp", titled_room("Ignored")),
                     TEXT_FILE("maps/dm10.mapinfo", "title New Keep\nauthor Bo Li\ngametype dm x=1\ngametype ca\n")));
    write_pk3(folder, "textures.pk3", PACKED(TEXT_FILE("textures/a.txt", "a")));
    return folder;
}

static const char *field(json_t *document, size_t map, const char *name)
{
    return json_string_value(json_object_get(json_array_get(json_object_get(document, "maps"), map), name));
}

TEST(maps_lists_every_version_below_a_folder)
{
    hide_installed_games();
    run_result result = RUN("maps", downloads(), "--json");
    assert_exit(result, 0);
    json_t *document = json_output(result);
    assert_int_equal(json_array_size(json_object_get(document, "maps")), 3);
    assert_string_equal(field(document, 0, "title"), "The Pit");
    assert_string_equal(field(document, 0, "modes"), "ffa team");
    assert_string_equal(field(document, 1, "title"), "Old Keep by Ann");
    assert_string_equal(field(document, 1, "author"), "Ann");
    assert_contains(field(document, 1, "modes"), "ctf");
    assert_string_equal(field(document, 2, "title"), "New Keep");
    assert_string_equal(field(document, 2, "author"), "Bo Li");
    assert_string_equal(field(document, 2, "modes"), "dm ca");
    assert_exit(RUN("info", field(document, 2, "file")), 0);
    json_decref(document);
}

TEST(maps_names_what_it_cannot_read_and_goes_on)
{
    const char *folder = downloads();
    write_text(folder, "cut.pk3", "PK");
    write_text(folder, "junk.bsp", "junk");
    run_result result = RUN("maps", folder, path_in(folder, "absent"));
    assert_exit(result, 3);
    assert_contains(result.err, "cut.pk3");
    assert_contains(result.err, "junk.bsp");
    assert_contains(result.err, "absent: no such");
    assert_contains(result.out, "The Pit");
}

TEST(info_takes_several_maps)
{
    const char *folder = downloads();
    run_result result = RUN("info", path_in(folder, "a.pk3"), path_in(folder, "absent.bsp"), "--json");
    assert_exit(result, 3);
    json_t *document = json_output(result);
    assert_string_equal(field(document, 0, "map"), "dm10");
    assert_string_equal(field(document, 1, "map"), "dm2");
    json_decref(document);
    assert_contains(RUN("info", path_in(folder, "a.pk3")).out, "\n\nmap         dm2\n");
}

static void assert_reads(const char *path, const char *title)
{
    bw_found_map map = {(char[]){"room"}, keep(bw_format("%s", path)), keep(bw_format("%s", path))};
    bw_map_reader reader = bw_map_reader_create(NULL, 0, true);
    bw_map_details details = bw_read_map_details(&reader, &map);
    assert_string_equal(details.title, title);
    bw_image plan = bw_read_map_preview(&reader, &map);
    size_t middle = (size_t)4 * (BW_PREVIEW_HEIGHT / 2 * BW_PREVIEW_WIDTH + BW_PREVIEW_WIDTH / 2);
    assert_true(plan.pixels[middle + 2] > plan.pixels[2] + 50);
    free(plan.pixels);
    assert_true(bw_cache_read_details(reader.cache, &map, &details));
    assert_true(bw_cache_read_plan(reader.cache, &map, &plan));
    free(plan.pixels);
    bw_map_reader_free(&reader);
}

TEST(the_cache_survives_damage_and_follows_its_map)
{
    hide_installed_games();
    const char *folder = scratch_folder(), *path = write_bytes(folder, "room.bsp", titled_room("First"));
    assert_reads(path, "First");
    const char *cache = keep(bw_thumbnail_folder());
    bw_strings names = bw_os_list(cache);
    assert_int_equal(names.count, 2);
    for (uint32_t i = 0; i < names.count; i++) {
        bw_bytes bytes = read_bytes(path_in(cache, names.items[i]));
        bytes.data[9] ^= 0x55;
        write_bytes(cache, names.items[i], bytes);
        assert_reads(path, "First");
        write_bytes(cache, names.items[i], (bw_bytes){bytes.data, 5});
        assert_reads(path, "First");
    }
    bw_strings_free(&names);
    write_bytes(folder, "room.bsp", titled_room("The second build"));
    assert_reads(path, "The second build");
}

TEST(recent_maps_keep_odd_names_and_survive_damage)
{
    const char *home = hide_installed_games(), *odd = "/a b/#1 = \"50%20\" \xc3\xa9.pk3:maps/x.bsp";
    setenv("XDG_CONFIG_HOME", home, 1);
    write_text(home, "bspwalk/recent.txt", "\x01junk\nmaps = /old%\n= =\n");
    assert_true(bw_recent_maps_add(odd, NULL));
    assert_true(bw_recent_maps_add("/b.bsp", NULL));
    assert_true(bw_recent_maps_add(odd, NULL));
    bw_notes *notes = bw_notes_create();
    bw_strings maps = bw_recent_maps_read(notes);
    assert_int_equal(maps.count, 3);
    assert_string_equal(maps.items[0], odd);
    assert_string_equal(maps.items[2], "/old%");
    assert_contains(bw_notes_get(notes, 0).message, "recent.txt:1");
    bw_strings_free(&maps);
    bw_notes_destroy(notes);

    const char *later = write_text(home, "bspwalk/recent.txt", "version = 2\n");
    assert_false(bw_recent_maps_add(odd, NULL));
    assert_int_equal(read_bytes(later).size, strlen("version = 2\n"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(maps_lists_every_version_below_a_folder),
        cmocka_unit_test(maps_names_what_it_cannot_read_and_goes_on),
        cmocka_unit_test(info_takes_several_maps),
        cmocka_unit_test(the_cache_survives_damage_and_follows_its_map),
        cmocka_unit_test(recent_maps_keep_odd_names_and_survive_damage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
