#include "viewer/session.h"

#include "app/report.h"
#include "scene/scene.h"

static void load(void *context)
{
    bw_session *session = context;
    bw_loaded_map *map = &session->map;
    bw_level_request request = {.map = session->map_name,
                                .play_mode = session->play_mode,
                                .with_collision = true,
                                .watch = session->watch,
                                .cancel = &session->cancel};
    if (bw_map_load(map, session->args, NULL, 0, request, session->place)) {
        session->game = bw_game_create(&map->level->bsp, &map->level->entities, map->level->collision, session->rules);
        if (session->first_frame.width && !session->cancel) {
            bw_scene_request_images(map->scene, &session->first_frame);
            bw_textures_help(map->scene->textures);
        }
    }
    session->loaded = true;
}

bw_session *bw_session_start(const char *map, const bw_args *args, bw_rules rules, bw_play_mode play_mode,
                             const char *place, const bw_frame *first_frame)
{
    bw_session *session = BW_NEW(bw_session, 1);
    session->map_name = bw_format("%s", map);
    session->args = args;
    session->rules = rules;
    session->play_mode = play_mode;
    session->place = place;
    session->first_frame = first_frame ? *first_frame : (bw_frame){0};
    session->watch = bw_watch_create();
    if (bw_text_ends(bw_text_of(map), ".map")) {
        session->source_watch = bw_watch_create();
        bw_watch_file(session->source_watch, map, bw_os_stat(map));
    }
    session->thread = bw_thread_start(load, session);
    return session;
}

bool bw_session_wait(bw_session *session, bw_error *error)
{
    bw_thread_join(session->thread);
    session->thread = NULL;
    if (!session->game)
        *error = session->map.error;
    return session->game != NULL;
}

static int compare_messages(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void bw_session_inherit_notes(bw_session *session, const bw_session *earlier)
{
    for (uint32_t i = 0; i < earlier->map.notes_printed; i++)
        BW_PUSH(session->old_notes, bw_format("%s", bw_notes_get(earlier->map.level->notes, i).message));
    bw_sort(session->old_notes.items, session->old_notes.count, sizeof(char *), compare_messages);
}

bool bw_session_note_is_new(const bw_session *session, bw_note note)
{
    return !session->old_notes.count || !bsearch(&note.message, session->old_notes.items, session->old_notes.count,
                                                 sizeof(char *), compare_messages);
}

void bw_session_print_notes(bw_session *session)
{
    while (session->map.notes_printed < bw_notes_count(session->map.level->notes)) {
        bw_note note = bw_notes_get(session->map.level->notes, session->map.notes_printed++);
        session->warnings += note.severity != BW_NOTE;
        if (bw_session_note_is_new(session, note)) {
            session->new_warnings += note.severity != BW_NOTE;
            bw_print_note(note);
        }
    }
}

static void check(void *context)
{
    bw_session *session = context;
    session->findings = bw_checker_run(session->checker);
    session->hotspots = bw_find_hotspots(session->map.scene);
    session->checked = true;
}

void bw_session_start_check(bw_session *session)
{
    if (session->checker)
        return;
    session->checker = bw_checker_create(session->map.level);
    session->check_thread = bw_thread_start(check, session);
}

bool bw_session_poll_check(bw_session *session)
{
    if (!session->check_thread || !session->checked)
        return false;
    bw_thread_join(session->check_thread);
    session->check_thread = NULL;
    return true;
}

void bw_session_close(bw_session *session)
{
    if (!session)
        return;
    session->cancel = true;
    bw_thread_join(session->thread);
    bw_thread_join(session->check_thread);
    bw_thread_join(session->touring.planner);
    bw_tour_destroy(session->touring.tour);
    bw_checker_destroy(session->checker);
    bw_findings_free(&session->findings);
    bw_thumbnails_free(&session->thumbnails);
    bw_game_destroy(session->game);
    bw_map_unload(&session->map);
    bw_watch_destroy(session->watch);
    bw_watch_destroy(session->source_watch);
    bw_strings_free(&session->old_notes);
    free(session->map_name);
    free(session);
}
