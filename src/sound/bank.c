#include "sound/bank.h"

#include "base/limits.h"
#include "base/string_map.h"
#include "base/thread.h"
#include "files/sound_file.h"

#include <SDL.h>

#define VOICE_FOLDER "sound/player/sarge/" // the default player's

struct bw_sound_bank {
    bw_files *files;
    const bw_embedded *fallback;
    bw_notes *notes;
    bw_strings names;
    bw_string_map numbers;

    bw_thread *thread;
    atomic_bool cancel;
    atomic_uint done; ///< the thread owns the clips from this one on
    bw_clip clips[BW_LIMIT_SOUNDS];
};

bw_sound_bank *bw_sound_bank_create(bw_files *files, const bw_embedded *fallback, bw_notes *notes)
{
    bw_sound_bank *bank = BW_NEW(bw_sound_bank, 1);
    bank->files = files;
    bank->fallback = fallback;
    bank->notes = notes;
    return bank;
}

void bw_sound_bank_destroy(bw_sound_bank *bank)
{
    bank->cancel = true;
    bw_sound_bank_wait(bank);
    for (uint32_t i = 0; i < bank->names.count; i++)
        free(bank->clips[i].samples);
    bw_string_map_free(&bank->numbers);
    bw_strings_free(&bank->names);
    free(bank);
}

uint32_t bw_sound_bank_add(bw_sound_bank *bank, bw_text name)
{
    uint32_t number = bw_string_map_find(&bank->numbers, name);
    if (number != BW_NONE)
        return number;
    if (bank->names.count == BW_LIMIT_SOUNDS) {
        bw_notes_add(bank->notes, BW_WARNING, "bad-sound", "sounds",
                     "the map passes the limit of %d sounds; the rest are silent", BW_LIMIT_SOUNDS);
        return BW_NONE;
    }
    number = bank->names.count;
    BW_PUSH(bank->names, bw_text_copy(name));
    return *bw_string_map_slot(&bank->numbers, bw_text_of(bank->names.items[number])) = number;
}

static void load_clip(bw_sound_bank *bank, const bw_file *file, size_t limit, bw_clip *clip)
{
    if (bw_text_ends(bw_text_of(file->name), ".opus") || bw_text_ends(bw_text_of(file->name), ".mp3")) {
        bw_notes_add(bank->notes, BW_WARNING, "bad-sound", "sounds", "Opus and MP3 sounds are not played");
        return;
    }
    bw_error error;
    bw_bytes bytes = {0};
    char *source = bw_file_describe(file);
    bool loaded = bw_files_read(bank->files, file, BW_LIMIT_SOUND_FILE_BYTES, &bytes, &error) &&
                  (bw_clip_decode(bytes, limit, &bank->cancel, clip, &error) || bw_fail_in(&error, "%s", source));
    if (!loaded && !bank->cancel)
        bw_notes_add(bank->notes, BW_WARNING, "bad-sound", file->name, "%s", error.message);
    free(source);
    free(bytes.data);
}

static void load_all(void *context)
{
    bw_sound_bank *bank = context;
    bw_files *fallback = bw_files_create(NULL);
    if (bank->fallback)
        bw_files_add_embedded(fallback, bank->fallback, NULL);
    size_t room = BW_LIMIT_SAMPLE_BYTES;
    for (uint32_t i = 0; i < bank->names.count && !bank->cancel; bank->done = ++i) {
        const char *name = bank->names.items[i];
        char *path = *name == '*' ? bw_format(VOICE_FOLDER "%s", name + 1) : bw_format("%s", name);
        const bw_file *file = bw_find_sound_file(bank->files, bw_text_of(path));
        file = file ? file : bw_find_sound_file(fallback, bw_text_of(path));
        if (file)
            load_clip(bank, file, room, &bank->clips[i]);
        room -= bw_clip_bytes(&bank->clips[i]);
        free(path);
    }
    bw_files_destroy(fallback);
    SDL_TLSCleanup(); // SDL keeps an error message for each thread, and frees it only for threads of its own
}

void bw_sound_bank_load(bw_sound_bank *bank)
{
    bank->thread = bw_thread_start(load_all, bank);
}

void bw_sound_bank_wait(bw_sound_bank *bank)
{
    bw_thread_join(bank->thread);
    bank->thread = NULL;
}

const bw_clip *bw_sound_bank_clip(const bw_sound_bank *bank, uint32_t sound)
{
    return sound < bank->done && bank->clips[sound].frames ? &bank->clips[sound] : NULL;
}
