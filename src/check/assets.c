// The files that entities name, and names that differ from a file's in case.
#include "check/run.h"
#include "files/sound_file.h"
#include "game/speakers.h"

void bw_check_case(bw_check_run *run, const char *name, const bw_file *file, const char *user, const bw_file *script,
                   bw_site site)
{
    // The extension may be another, and a folder may have been put in front or normalized away.
    bw_text stored = bw_path_stem(bw_text_of(file->name)), written = bw_text_of(name);
    if (!bw_text_ends(written, bw_run_format(run, "%.*s", BW_TEXT_ARGS(bw_path_base(stored)))))
        written = bw_path_stem(written);
    for (size_t back = 1; back <= BW_MIN(stored.length, written.length); back++) {
        char a = stored.start[stored.length - back], b = written.start[written.length - back];
        if (bw_fold_case(a) != bw_fold_case(b))
            return;
        if (a != b && a != '/') {
            bw_fault fault = {file->loose ? BW_WARNING : BW_NOTE,           "wrong-case", name, site, "",
                              !file->loose || bw_is_stock_file(run, script)};
            bw_report_fault(run, fault, "%s names %s, but the file is %s; on Linux that works only in a pk3", user,
                            name, file->name);
            return;
        }
    }
}

static void check_model(bw_check_run *run, const bw_model_use *use)
{
    const char *user = bw_run_entity_name(run, use->entity);
    bw_site site = {.entity = use->entity};
    if (use->file) {
        bw_check_case(run, use->name, use->file, user, NULL, site);
        bw_check_shipped(run, use->file, user, site);
    } else {
        bw_report_fault(run, (bw_fault){BW_ERROR, "missing-model", use->name, .site = site},
                        "the model %s is missing; it is named by %s", use->name, user);
    }
    if (use->format)
        bw_report_fault(run, (bw_fault){BW_NOTE, "unread-model", use->name, .site = site},
                        "the model %s is in the %s format, which is not drawn or checked; it is named by %s", use->name,
                        use->format, user);
    if (use->failure)
        bw_report_fault(run, (bw_fault){BW_ERROR, "bad-model", use->name, site, NULL, bw_is_stock_file(run, use->file)},
                        "%s; it is named by %s", use->failure, user);
}

static bool is_shipped(const void *run, const bw_file *file)
{
    return bw_is_shipped(run, file);
}

static void check_sound(bw_check_run *run, const bw_entity *entity, bw_text written)
{
    // A star stands for the folder of whichever player hears it.
    if (!written.length || *written.start == '*')
        return;
    const char *name = bw_run_format(run, "%.*s", BW_TEXT_ARGS(written)), *user = bw_run_entity_name(run, entity);
    bw_site site = {.entity = entity};
    const bw_file *file = bw_find_sound_file(run->level->files, written);
    if (file) {
        bw_check_case(run, name, file, user, NULL, site);
        if (!bw_find_sound_file_where(run->level->files, written, is_shipped, run))
            bw_report_outside(run, file, user, site);
    } else {
        bw_report_fault(run, (bw_fault){BW_WARNING, "missing-sound", name, .site = site},
                        "the sound %s is missing; it is named by %s", name, user);
    }
}

static void check_music(bw_check_run *run)
{
    const bw_entity *world = bw_worldspawn(&run->level->entities);
    bw_music music = bw_music_of(&run->level->entities);
    check_sound(run, world, music.intro);
    if (music.loop.start != music.intro.start)
        check_sound(run, world, music.loop);
}

void bw_check_models_and_sounds(bw_check_run *run)
{
    for (uint32_t i = 0; i < run->checker->models.count; i++)
        check_model(run, &run->checker->models.items[i]);
    check_music(run);
    for (uint32_t i = 0; i < run->level->entities.count; i++) {
        const bw_entity *entity = &run->level->entities.items[i];
        const char *noise = bw_entity_value(entity, "noise");
        bool plays = strcmp(entity->class_name, "target_speaker") == 0 || bw_is_mover(&run->defs.entities[i]);
        if (noise && plays)
            check_sound(run, entity, bw_text_of(noise));
    }
}
